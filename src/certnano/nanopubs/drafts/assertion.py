"""One statement of a paper, with its certainty in the provenance."""

from collections.abc import Iterator, Mapping, Sequence

from certnano.identifiers import claim_iri, reference_iri
from certnano.model import grounding
from certnano.model.assertion import Assertion, Role
from certnano.model.mined import MinedPaper
from certnano.nanopubs.drafts.common import (
    are_examples,
    category_iri,
    corrected_by,
    criterion_iri,
    describe,
    made_by,
    pubinfo,
    text,
)
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft, local
from certnano.nanopubs.terms import (
    CITO,
    CN,
    DCT,
    NPX,
    OA,
    ORCA,
    PROV,
    RDF,
    RDFS,
    XSD,
    Literal,
    Triple,
    decimal,
    integer,
)

# These keep the worst sentence under the registries' 1,200 triples. The analysis file holds everything.
_MAX_CITED = 300
_MAX_ENTITIES = 100
_MAX_RELATIONS = 40
_MAX_CUES = 30
_MAX_CONTEXT = 500


def statements(mined: MinedPaper, *, keep_all: bool) -> dict[str, Assertion]:
    """The assertions that become nanopublications, by claim IRI. Words that a paper repeats count once."""
    chosen: dict[str, Assertion] = {}
    for assertion in mined.assertions:
        if keep_all or assertion.role is Role.CLAIM:
            claim = claim_iri(mined.work, assertion.text)
            if claim not in chosen or (assertion.role is Role.CLAIM and chosen[claim].role is not Role.CLAIM):
                chosen[claim] = assertion
    return chosen


def assertion_drafts(mined: MinedPaper, chosen: Mapping[str, Assertion]) -> Iterator[tuple[str, Draft]]:
    """Each claim's IRI and draft."""
    references = {reference.key: iri for reference in mined.paper.references if (iri := reference_iri(reference))}
    criteria: dict[int, list[str]] = {}
    for criterion in mined.rigour.criteria:
        for sentence in criterion.sentences:
            criteria.setdefault(sentence, []).append(criterion.name)
    example = are_examples([mined.work])
    for claim, assertion in chosen.items():
        draft = Draft(
            assertion=_claim(claim, assertion),
            provenance=[
                *_judgement(assertion, criteria.get(assertion.sentence, ())),
                *_source(mined, assertion, references),
                *made_by(mined.certainty_model),
                *corrected_by(assertion.certainty.corrected_by),
            ],
            pubinfo=[*pubinfo("assertion", assertion.text, example=example), (THIS, NPX.introduces, claim)],
        )
        yield claim, draft


def _claim(claim: str, assertion: Assertion) -> list[Triple]:
    triples = describe(
        claim,
        (RDF.type, CN.Statement),
        (RDF.value, Literal(assertion.text)),
        (CN.role, CN[assertion.role.title()]),
        (CN.polarity, CN[assertion.polarity.title()]),
    )
    entities = {mention.iri: mention.label for mention in assertion.mentions}
    for entity, label in list(entities.items())[:_MAX_ENTITIES]:
        triples += [(claim, DCT.subject, entity), (entity, RDFS.label, Literal(label))]
    affirmed = assertion.triples[:_MAX_RELATIONS]
    triples += [(triple.subject, triple.predicate, triple.object) for triple in affirmed]
    return triples + _reified(claim, "affirms", affirmed) + _reified(claim, "denies", assertion.denied[:_MAX_RELATIONS])


def _reified(claim: str, stance: str, relations: Sequence[grounding.Triple]) -> list[Triple]:
    triples: list[Triple] = []
    for number, relation in enumerate(relations, start=1):
        node = local(f"{stance}{number}")
        triples.append((claim, CN[stance], node))
        triples += describe(
            node, (RDF.subject, relation.subject), (RDF.predicate, relation.predicate), (RDF.object, relation.object)
        )
    return triples


def _judgement(assertion: Assertion, criteria: Sequence[str]) -> list[Triple]:
    triples = describe(
        ASSERTION,
        (ORCA.hasConfidenceLevel, category_iri(assertion.certainty.category)),
        (ORCA.hasBasis, ORCA[assertion.basis]),
        (ORCA.hasSource, ORCA[assertion.source]),
        (CN.certaintyScore, decimal(assertion.certainty.score)),
        *((CN.certainAspect if a.certain else CN.uncertainAspect, CN[a.aspect.title()]) for a in assertion.aspects),
        *((CN.rigourCriterion, criterion_iri(name)) for name in criteria),
    )
    # Verifiers sort several literals under one subject and predicate differently, so each cue is a node.
    for number, cue in enumerate(assertion.cues[:_MAX_CUES], start=1):
        node = local(f"cue{number}")
        triples += [(ASSERTION, CN.cue, node), (node, RDF.value, Literal(cue.text))]
    return triples


def _source(mined: MinedPaper, assertion: Assertion, references: Mapping[str, str]) -> list[Triple]:
    sentence = mined.paper.sentences[assertion.sentence]
    section = mined.paper.sections[sentence.section]
    cited = [references[key] for key in assertion.cites if key in references][:_MAX_CITED]
    quote, words, position = local("quote"), local("words"), local("position")
    return [
        *describe(
            ASSERTION,
            (PROV.wasDerivedFrom, mined.work),
            (CN.year, integer(mined.paper.year) if mined.paper.year else None),
            (PROV.wasQuotedFrom, quote),
            *((CITO.cites, work) for work in cited),
        ),
        *describe(
            quote,
            (RDF.type, OA.SpecificResource),
            (OA.hasSource, mined.work),
            (CN.section, Literal(str(section.kind))),
            (CN.sectionTitle, text(section.title[:_MAX_CONTEXT])),
            (CN.sectionNumber, integer(sentence.section + 1)),
            (OA.hasSelector, words),
            (OA.hasSelector, position),
        ),
        *describe(
            words,
            (RDF.type, OA.TextQuoteSelector),
            (OA.prefix, text(sentence.text[: assertion.start][-_MAX_CONTEXT:])),
            (OA.exact, Literal(assertion.text)),
            (OA.suffix, text(sentence.text[assertion.end :][:_MAX_CONTEXT])),
        ),
        *describe(
            position,
            (RDF.type, OA.TextPositionSelector),
            (OA.start, Literal(str(sentence.start + assertion.start), XSD.nonNegativeInteger)),
            (OA.end, Literal(str(sentence.start + assertion.end), XSD.nonNegativeInteger)),
        ),
    ]
