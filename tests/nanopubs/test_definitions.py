"""The vocabulary, the templates, the shapes and the output must tell one story."""

import pytest

import certnano
from certnano.grounding import RELATIONS
from certnano.nanopubs.definitions import definition_files, vocabulary_uri
from certnano.nanopubs.parsing import read_nanopubs
from certnano.nanopubs.shapes import shipped_shapes
from certnano.nanopubs.terms import CN, DCT, NP, NPX, NT, RDF, XSD, Literal
from scripts import sign_definitions
from tests.nanopubs.samples import sample_nanopubs

DEFINITIONS = {nanopub.uri: nanopub for path in definition_files() for nanopub in read_nanopubs(path)}
PARTS = {
    "assertion": NT.wasCreatedFromTemplate,
    "provenance": NT.wasCreatedFromProvenanceTemplate,
    "pubinfo": NT.wasCreatedFromPubinfoTemplate,
}
WRITTEN_BY_NANODASH = {DCT.created, NPX.introduces, *PARTS.values()}


def statements(template, parent=None, optional=False):
    """Each statement's pattern, and whether it may be left out."""
    for node in template.objects(parent or template.name, NT.hasStatement):
        kinds = template.objects(node, RDF.type)
        skippable = optional or NT.OptionalStatement in kinds
        if NT.GroupedStatement in kinds:
            yield from statements(template, node, skippable)
        else:
            yield [template.objects(node, part)[0] for part in (RDF.subject, RDF.predicate, RDF.object)], skippable


def fits(slot, term, template, nanopub):
    fixed = {NT.ASSERTION: nanopub.assertion.name, NT.NANOPUB: nanopub.uri, NT.CREATOR: nanopub.info(DCT.creator)[0]}
    kinds = template.objects(slot, RDF.type)
    if not kinds:
        return fixed.get(slot, slot) == term
    if NT.RestrictedChoicePlaceholder in kinds:
        return term in template.objects(slot, NT.possibleValue)
    if NT.LiteralPlaceholder in kinds or NT.LongLiteralPlaceholder in kinds:
        return isinstance(term, Literal) and [term.datatype] == (template.objects(slot, NT.hasDatatype) or [XSD.string])
    return isinstance(term, str) and term.startswith(nanopub.uri) == (NT.LocalResource in kinds)


def assert_made_from_its_templates(nanopub):
    for part, naming in PARTS.items():
        template = DEFINITIONS[nanopub.info(naming)[0]].assertion
        triples = [
            triple
            for triple in getattr(nanopub, part).triples
            if triple[1] not in WRITTEN_BY_NANODASH and not triple[0].endswith("/sig")
        ]
        explained = set()
        for pattern, optional in statements(template):
            matches = {
                t for t in triples if all(fits(*pair, template, nanopub) for pair in zip(pattern, t, strict=True))
            }
            assert matches or optional, pattern
            explained |= matches
        assert set(triples) - explained == set()


@pytest.mark.parametrize("nanopub", sample_nanopubs(), ids=range(len(sample_nanopubs())))
def test_samples_follow_the_templates_that_they_name(nanopub):
    assert_made_from_its_templates(nanopub)


def test_mined_nanopubs_follow_the_templates_that_they_name(mined_examples):
    for file in mined_examples.rglob("*.trig"):
        for nanopub in read_nanopubs(file)[:3]:
            assert_made_from_its_templates(nanopub)


def test_the_definitions_are_signed_and_valid():
    assert [(result.signed, result.problems) for result in certnano.validate(definition_files())] == [(True, ())] * 12


def test_the_signed_templates_are_those_of_the_present_shapes():
    def spelt(triples, uri):
        return {
            tuple(t.replace(uri, sign_definitions.THIS) if isinstance(t, str) else t for t in row) for row in triples
        }

    signed = [spelt(nanopub.assertion.triples, uri) for uri, nanopub in DEFINITIONS.items()]
    assert set(sign_definitions.vocabulary()) in signed
    for template in sign_definitions.templates().values():
        assert set(template.triples) in signed, template.label


def test_every_term_of_ours_is_defined():
    used = {term for nanopub in sample_nanopubs() for triple in nanopub.triples() for term in triple} | set(RELATIONS)
    for shape in shipped_shapes().values():
        used.update(term for rule in shape.properties for term in (rule.path, *(rule.choices or ())))
    defined = {subject for subject, _, _ in DEFINITIONS[vocabulary_uri()].assertion.triples}
    assert NP.hasAssertion in used
    assert {term for term in used if isinstance(term, str) and term.startswith(CN[""])} - defined == set()
