"""A paper's identifiers and rigour profile."""

from certnano.model.mined import MinedPaper
from certnano.nanopubs.drafts.common import are_examples, criterion_iri, describe, made_by, pubinfo, text
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft, local
from certnano.nanopubs.terms import (
    CN,
    DCT,
    FABIO,
    NPX,
    OA,
    PRISM,
    PROV,
    RDF,
    RDFS,
    Literal,
    Triple,
    boolean,
    decimal,
    integer,
    is_iri,
)

QUOTES_PER_CRITERION = 3
_MAX_QUOTES = 90


def paper_draft(mined: MinedPaper) -> Draft:
    paper, licence = mined.paper, mined.paper.licence or ""
    linked = licence.startswith(("http://", "https://")) and is_iri(licence)
    work = describe(
        mined.work,
        (RDF.type, FABIO.Expression),
        (DCT.title, text(paper.title)),
        (PRISM.doi, text(paper.ids.doi)),
        (FABIO.hasPubMedId, text(paper.ids.pmid)),
        (FABIO.hasPubMedCentralId, text(paper.ids.pmcid)),
        (FABIO.hasArXivId, text(paper.ids.arxiv)),
        (CN.year, integer(paper.year) if paper.year else None),
        (DCT.license, licence) if linked else (DCT.rights, text(licence)),
    )
    source = describe(
        ASSERTION,
        (PROV.wasDerivedFrom, mined.work),
        (CN.sourceChecksum, Literal(paper.origin.sha256)),
        (CN.sourceFormat, Literal(paper.origin.format)),
    )
    label = f"Paper: {paper.title or mined.work}"
    return Draft(
        assertion=work + _rigour(mined) + _quotes(mined),
        provenance=source + made_by(mined.encoder),
        pubinfo=[*pubinfo("paper", label, example=are_examples([mined.work])), (THIS, NPX.describes, mined.work)],
    )


def _rigour(mined: MinedPaper) -> list[Triple]:
    triples: list[Triple] = []
    for number, criterion in enumerate(mined.rigour.criteria, start=1):
        node = local(f"criterion{number}")
        triples.append((mined.work, CN.rigourFinding, node))
        triples += describe(
            node,
            (CN.rigourCriterion, criterion_iri(criterion.name)),
            (RDFS.label, Literal(criterion.name)),
            (CN.sentenceCount, integer(len(criterion.sentences))),
            (CN.similarity, decimal(criterion.similarity)),
            (CN.modelLabelled, boolean(criterion.model_labelled)),
        )
    for number, group in enumerate(mined.rigour.sets, start=1):
        node = local(f"set{number}")
        triples.append((mined.work, CN.criteriaSet, node))
        triples += describe(node, (RDFS.label, Literal(group.name)), (CN.similarity, decimal(group.similarity)))
    return triples


def _quotes(mined: MinedPaper) -> list[Triple]:
    criteria = mined.rigour.criteria
    each = min(QUOTES_PER_CRITERION, _MAX_QUOTES // max(len(criteria), 1))
    quoted = [(criterion.name, sentence) for criterion in criteria for sentence in criterion.sentences[:each]]
    triples: list[Triple] = []
    for number, (name, sentence) in enumerate(quoted, start=1):
        node = local(f"quote{number}")
        triples.append((mined.work, CN.rigourQuote, node))
        triples += describe(
            node, (CN.rigourCriterion, criterion_iri(name)), (OA.exact, Literal(mined.paper.sentences[sentence].text))
        )
    return triples
