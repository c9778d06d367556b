"""Our SHACL engine and stock pySHACL must agree, on a conforming and a violating example of every shape."""

from functools import cache

import pyshacl
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from certnano.nanopubs.parsing import read_nanopubs
from certnano.nanopubs.shacl import shape_problems
from certnano.nanopubs.shapes import parse_shapes, shape_files, shipped_shapes
from certnano.nanopubs.terms import RDF, XSD, Literal
from certnano.nanopubs.user_shapes import rdflib_graph
from tests.nanopubs.samples import sample_nanopubs

ODD_VALUES = [
    "https://example.org/odd",
    Literal("odd"),
    Literal("odd", RDF.langString, "en"),
    Literal("-7", XSD.integer),
    Literal("0", XSD.integer),
    Literal("1.001", XSD.decimal),
    Literal("1.000", XSD.decimal),
    Literal("true", XSD.boolean),
]
RULES = [(shape, rule) for shape in shipped_shapes().values() for rule in shape.properties]


@cache
def shapes_graph():
    graph = rdflib.Graph()
    for path in shape_files():
        graph.parse(path)
    return graph


def verdicts(triples):
    return not shape_problems(triples), pyshacl.validate(rdflib_graph(triples), shacl_graph=shapes_graph())[0]


def focus_nodes(triples):
    """Each node with the shape that applies to it."""
    found = [
        (s, shape)
        for s, p, o in triples
        for shape in shipped_shapes().values()
        if p == RDF.type and o in shape.target_classes
    ]
    for node, shape in found:
        for rule in shape.properties:
            if inner := rule.node or rule.qualified:
                values = [o for s, p, o in triples if (s, p) == (node, rule.path)]
                kinds = [r.has_value for r in inner.properties if rule.qualified and r.has_value]
                found += [(v, inner) for v in values if all((v, RDF.type, kind) in triples for kind in kinds)]
    return found


@pytest.mark.parametrize("nanopub", sample_nanopubs(), ids=range(len(sample_nanopubs())))
def test_each_sample_conforms(nanopub):
    assert verdicts(list(nanopub.triples())) == (True, True)


def test_the_union_of_a_mined_folder_conforms(mined_examples):
    nanopubs = [nanopub for file in mined_examples.rglob("*.trig") for nanopub in read_nanopubs(file)]
    assert len(nanopubs) > 50
    assert verdicts([triple for nanopub in nanopubs for triple in nanopub.triples()]) == (True, True)


@pytest.mark.parametrize(("shape", "rule"), RULES, ids=[f"{shape.name}: {rule.name}" for shape, rule in RULES])
def test_each_constraint_can_be_violated(shape, rule):
    triples, node = next(
        (triples, node)
        for triples in (list(nanopub.triples()) for nanopub in sample_nanopubs())
        for node, applied in focus_nodes(triples)
        if applied.iri == shape.iri
    )
    if rule.has_value:
        triples.remove((node, rule.path, rule.has_value))
    else:
        triples = [triple for triple in triples if triple[:2] != (node, rule.path)]
        triples.append((node, rule.path, Literal("odd", RDF.langString, "en")))
    assert verdicts(triples) == (False, False)


@given(st.data())
def test_both_engines_judge_random_changes_alike(draw):
    triples = list(draw.draw(st.sampled_from(sample_nanopubs())).triples())
    subject, predicate, _ = chosen = draw.draw(st.sampled_from(triples))
    if draw.draw(st.booleans()):
        triples.remove(chosen)
    if value := draw.draw(st.sampled_from([None, *ODD_VALUES])):
        triples.append((subject, predicate, value))
    ours, theirs = verdicts(triples)
    assert ours == theirs


@pytest.mark.parametrize("constraint", ["sh:closed true", "sh:property [ sh:path <x:p> ; sh:minLength 1 ]"])
def test_a_constraint_that_the_engine_lacks_is_refused(constraint):
    with pytest.raises(NotImplementedError):
        parse_shapes([f"@prefix sh: <http://www.w3.org/ns/shacl#> . <x:s> a sh:NodeShape ; {constraint} .".encode()])
