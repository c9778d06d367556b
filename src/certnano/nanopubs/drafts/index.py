"""A list of nanopublications, in pages that registries accept."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

from certnano.nanopubs.drafts.common import describe, pubinfo
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft
from certnano.nanopubs.terms import DCT, NPX, RDF

MEMBERS_PER_PAGE = 1000


def mint_index(
    label: str,
    mint: Callable[[Draft], str],
    *,
    elements: Iterable[str],
    subindexes: Iterable[str] = (),
    work: str | None = None,
    example: bool,
) -> str:
    """Mint every page, each appending the one before. Returns the last, which stands for the whole."""
    members = chain(
        ((NPX.includesSubindex, uri) for uri in subindexes), ((NPX.includesElement, uri) for uri in elements)
    )
    previous = ""
    page = list(islice(members, MEMBERS_PER_PAGE))
    while page:
        following = list(islice(members, MEMBERS_PER_PAGE))
        about = describe(
            THIS,
            (RDF.type, NPX.NanopubIndex),
            (RDF.type, NPX.IncompleteIndex if following else None),
            (DCT.subject, work),
        )
        draft = Draft(
            assertion=describe(THIS, (NPX.appendsIndex, previous or None), *page),
            provenance=[(ASSERTION, RDF.type, NPX.IndexAssertion)],
            pubinfo=pubinfo("index", label, example=example) + about,
        )
        previous, page = mint(draft), following
    return previous
