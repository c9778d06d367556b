"""A claim's origin and its restatements in order, in pages that registries accept."""

from collections.abc import Callable

from certnano.identifiers import chain_iri
from certnano.model.drift import Chain, Step
from certnano.nanopubs.drafts.common import are_examples, category_iri, describe, pubinfo
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft, local
from certnano.nanopubs.terms import CN, NPX, PROV, RDF, Triple, boolean, integer

STEPS_PER_PAGE = 100


def mint_chain(chain: Chain, drift_nanopub: Callable[[Step], str], mint: Callable[[Draft], str]) -> str:
    """Mint every page, each naming the one before. Returns the last."""
    origin = chain.origin
    example = are_examples([origin.work, *(step.quote.work for step in chain.steps)])
    inflection = None if chain.inflection is None else chain.steps[chain.inflection].quote.claim
    previous = ""
    for page, first in enumerate(range(0, len(chain.steps), STEPS_PER_PAGE), start=1):
        node, steps = chain_iri(origin.claim, page), chain.steps[first : first + STEPS_PER_PAGE]
        triples = describe(
            node,
            (RDF.type, CN.Chain),
            (CN.originClaim, origin.claim),
            (CN.originWork, origin.work),
            (CN.originCategory, category_iri(origin.certainty.category)),
            (CN.inflectionClaim, inflection),
            (CN.stepCount, integer(len(chain.steps))),
            (CN.page, integer(page)),
        )
        for position, step in enumerate(steps, start=first + 1):
            triples += _step(node, position, step)
        provenance = describe(
            ASSERTION,
            (CN.previousPage, previous or None),
            *((PROV.wasDerivedFrom, drift_nanopub(step)) for step in steps),
        )
        info = [*pubinfo("chain", f"Chain: {origin.text}", example=example), (THIS, NPX.introduces, node)]
        previous = mint(Draft(assertion=triples, provenance=provenance, pubinfo=info))
    return previous


def _step(chain: str, position: int, step: Step) -> list[Triple]:
    node = local(f"step{position}")
    return [
        (chain, CN.step, node),
        *describe(
            node,
            (CN.position, integer(position)),
            (CN.claim, step.quote.claim),
            (CN.work, step.quote.work),
            (CN.category, category_iri(step.quote.certainty.category)),
            (CN.restates, step.restates),
            (CN.depth, integer(step.depth)),
            (CN.verdict, CN[step.verdict.title()]),
            (CN.evidenceAdded, boolean(step.evidence_added)),
        ),
    ]
