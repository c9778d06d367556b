"""The verdict on one aligned citation."""

from certnano.identifiers import link_iri
from certnano.model.drift import Link
from certnano.model.stamp import Stamp
from certnano.nanopubs.drafts.common import are_examples, category_iri, corrected_by, describe, made_by, pubinfo
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft, local
from certnano.nanopubs.terms import CN, NPX, RDF, Triple, boolean, decimal, integer


def drift_draft(link: Link, *, citing_nanopub: str, cited_nanopub: str, method: Stamp) -> Draft:
    citing, cited = link.citing, link.cited
    assert cited is not None, "only aligned links become nanopublications"
    node = link_iri(citing.claim, link.cited_work)
    verdict = describe(
        node,
        (RDF.type, CN.CitationLink),
        (CN.citingClaim, citing.claim),
        (CN.citedClaim, cited.claim),
        (CN.citingWork, citing.work),
        (CN.citedWork, link.cited_work),
        (CN.verdict, CN[link.verdict.title()]),
        (CN.citingCategory, category_iri(citing.certainty.category)),
        (CN.citedCategory, category_iri(cited.certainty.category)),
        (CN.scoreChange, decimal(citing.certainty.score - cited.certainty.score)),
        (CN.hedgingErosion, boolean(link.erosion)),
        (CN.ownData, boolean(link.support.own_data)),
        (CN.coCited, integer(link.support.co_cited)),
        (CN.coCitedInCorpus, integer(link.support.co_cited_in_corpus)),
        (CN.selfCitation, boolean(link.self_citation)),
        (CN.oppositePolarity, boolean(link.opposite_polarity)),
    )
    evidence = describe(
        ASSERTION,
        (CN.citingNanopub, citing_nanopub),
        (CN.citedNanopub, cited_nanopub),
        (CN.alignmentConfidence, decimal(link.confidence)),
        (CN.strength, decimal(link.strength)),
    )
    label = f"{link.verdict.title()}, {cited.certainty.category} to {citing.certainty.category}: {citing.text}"
    return Draft(
        assertion=verdict,
        provenance=evidence + _candidates(link) + made_by(method) + corrected_by(link.corrected_by),
        pubinfo=[
            *pubinfo("drift", label, example=are_examples([citing.work, link.cited_work])),
            (THIS, NPX.introduces, node),
        ],
    )


def _candidates(link: Link) -> list[Triple]:
    triples: list[Triple] = []
    for rank, candidate in enumerate(link.candidates, start=1):
        node = local(f"candidate{rank}")
        triples.append((ASSERTION, CN.candidate, node))
        triples += describe(
            node,
            (CN.claim, candidate.quote.claim),
            (CN.category, category_iri(candidate.quote.certainty.category)),
            (CN.similarity, decimal(candidate.similarity)),
            (CN.closeRestatement, boolean(candidate.close)),
        )
    return triples
