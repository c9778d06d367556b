import nanopub_sign
import pyoxigraph
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import RdfFormat

from certnano.folder import OutputFolder
from certnano.nanopubs.conversion import serialise, to_library
from certnano.nanopubs.identity import load_identity
from certnano.nanopubs.nanopub import ASSERTION, Draft, local
from certnano.nanopubs.parsing import FORMATS, parse_nanopubs, read_nanopubs
from certnano.nanopubs.signing import sign
from certnano.nanopubs.terms import RDF, XSD, Literal
from certnano.nanopubs.verification import verify

SUFFIXES = {"trig": ".trig", "nquads": ".nq", "jsonld": ".jsonld"}


@pytest.fixture(scope="module")
def awkward():
    identity = load_identity()

    def make(text):
        values = Literal(text), Literal(text, RDF.langString, "en-gb"), Literal("0.500", XSD.decimal)
        triples = [(local(f"n{number}"), RDF.value, value) for number, value in enumerate(values)]
        draft = Draft(assertion=triples, provenance=[(ASSERTION, RDF.value, Literal("007", XSD.integer))])
        return sign(draft, identity, "2024-01-01T00:00:00Z")

    return make


@pytest.mark.parametrize("format", SUFFIXES)
def test_an_independent_verifier_accepts_what_is_shown(cli, mined_examples, format):
    uri = read_nanopubs(next((mined_examples / "drift").rglob("*.trig")))[0].uri
    outcome = cli("show", mined_examples, uri[-45:], "--format", format)
    assert [nanopub.uri for nanopub in parse_nanopubs(outcome.out.encode(), SUFFIXES[format])] == [uri]
    as_trig = pyoxigraph.serialize(pyoxigraph.parse(outcome.out, FORMATS[SUFFIXES[format]]), format=RdfFormat.TRIG)
    assert nanopub_sign.Nanopub(as_trig.decode()).check().info()["signature"]


@given(st.text(), st.sampled_from(list(SUFFIXES)))
def test_any_text_keeps_its_signature(awkward, text, format):
    nanopub = awkward(text)
    (back,) = parse_nanopubs(serialise(nanopub, format).encode(), SUFFIXES[format])
    assert (back.uri, verify(back)) == (nanopub.uri, [])


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_the_librarys_object_has_exactly_the_same_quads(awkward, mined_examples):
    def term(node):
        if not isinstance(node, rdflib.Literal):
            return str(node)
        return Literal(
            str(node), RDF.langString if node.language else str(node.datatype or XSD.string), node.language or ""
        )

    mined = [read_nanopubs(file)[0] for file in OutputFolder.open(mined_examples).trig_files()[::5]]
    for nanopub in awkward('"é"\n\\'), *mined:
        converted = to_library(nanopub)
        quads = {(str(getattr(g, "identifier", g)), *map(term, triple)) for *triple, g in converted.rdf.quads()}
        assert quads == {(graph.name, *triple) for graph in nanopub.graphs for triple in graph.triples}
        assert len(converted.assertion) == len(set(nanopub.assertion.triples))
        assert str(converted.metadata.np_uri) == nanopub.uri


def test_what_was_published_can_be_shown_after_it_is_no_longer_mined(project, registry):
    uris = [row["nanopub"] for row in project.publish(registry, "--yes", "--kind", "paper").rows]
    project.become("shifted")
    for uri in uris[-4:]:
        assert parse_nanopubs(project.cli("show", project.out, uri).out.encode())[0].uri == uri


@pytest.mark.parametrize("name", ["RA" + "x" * 43, "nonsense"])
def test_an_unknown_name_is_an_error(cli, mined_examples, name):
    outcome = cli("show", mined_examples, name)
    assert (outcome.status, outcome.out) == (1, "") and "E100" in outcome.err
