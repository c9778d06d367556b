"""Gather every restatement of a claim, direct or through other papers."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache

from certnano.drift.verdict import TOO_SMALL, clearly_surer
from certnano.model.certainty import Category
from certnano.model.drift import Chain, Link, Quote, Step, Verdict

_UNDATED = 10_000


def build_chains(
    origin_work: str, links_to: Callable[[str], Sequence[Link]], restating: Container[str] = ()
) -> list[Chain]:
    """The chains that start in one paper.

    ``links_to(work)`` gives the links whose cited paper is ``work``. ``restating`` holds the IRIs of claims that are
    the citing side of an aligned link: those continue another paper's chain and start none. Each chain visits a claim
    once, so the work is linear in the links that it reaches.
    """

    @cache
    def restatements(work: str) -> dict[str, list[Link]]:
        by_claim = defaultdict(list)
        for link in sorted(links_to(work), key=lambda link: _order(link.citing)):
            if link.cited:
                by_claim[link.cited.claim].append(link)
        return by_claim

    def follow(quote: Quote) -> Sequence[Link]:
        return restatements(quote.work).get(quote.claim, ())

    direct = [
        link
        for links in restatements(origin_work).values()
        for link in links
        if link.cited and (link.cited.claim not in restating or _opens_cycle(link.cited, follow))
    ]
    return [chain for origin, links in _by_origin(direct) if (chain := _chain(origin, links, follow)).steps]


def _order(quote: Quote) -> tuple[int, str, str]:
    return quote.year or _UNDATED, quote.work, quote.claim


def _opens_cycle(quote: Quote, follow: Callable[[Quote], Sequence[Link]]) -> bool:
    """Whether the claim is the earliest of some that cite each other, none of which would otherwise be an origin."""
    seen, queue, closed = {quote.claim}, [quote], False
    while queue:
        for link in follow(queue.pop()):
            if _order(link.citing) < _order(quote):
                return False
            closed |= link.citing.claim == quote.claim
            # Papers that cite each other appear at about the same time.
            if link.citing.claim not in seen and _order(link.citing)[0] <= _order(quote)[0] + 2:
                seen.add(link.citing.claim)
                queue.append(link.citing)
    return closed


def _by_origin(links: Sequence[Link]) -> Iterator[tuple[Quote, list[Link]]]:
    """Group links by claim. A paper words one claim several ways, and the wording that most citers match names it."""
    origins = {link.cited.claim: link.cited for link in links if link.cited}

    def wordings(link: Link) -> set[str]:
        quotes = [link.cited, *(candidate.quote for candidate in link.candidates if candidate.close)]
        return {quote.claim for quote in quotes if quote and quote.claim in origins}

    votes = Counter(claim for link in links for claim in wordings(link))
    groups = defaultdict(list)
    for link in links:
        groups[max(wordings(link), key=lambda claim: (votes[claim], origins[claim].certainty.score, claim))].append(
            link
        )
    for claim in sorted(groups):
        yield origins[claim], groups[claim]


def _chain(origin: Quote, direct: Sequence[Link], follow: Callable[[Quote], Sequence[Link]]) -> Chain:
    reached: dict[str, tuple[Step, Link]] = {}
    years = {origin.claim: 0}
    queue = deque((link, origin.claim, 1) for link in direct)
    while queue:
        link, restates, depth = queue.popleft()
        quote = link.citing
        if quote.claim in reached or quote.work == origin.work:
            continue
        step = Step(
            quote=quote,
            restates=restates,
            depth=depth,
            verdict=link.verdict,
            evidence_added=link.support.own_data or link.support.co_cited > 0,
            cited_work=link.cited_work,
        )
        reached[quote.claim] = step, link
        # A step never precedes the one that it cites, even if that was printed later or has no date.
        years[quote.claim] = max(quote.year or _UNDATED, years[restates])
        queue.extend((onward, quote.claim, depth + 1) for onward in follow(quote))
    ordered = sorted(
        reached.values(), key=lambda pair: (years[pair[0].quote.claim], pair[0].depth, _order(pair[0].quote))
    )
    inflection = next((index for index, (step, link) in enumerate(ordered) if _hardens(origin, step, link)), None)
    return Chain(origin=origin, steps=tuple(step for step, _ in ordered), inflection=inflection)


def _hardens(origin: Quote, step: Step, link: Link) -> bool:
    """Whether the step turns a hedged origin into a fact: in one flagged move, or in several too small to flag."""
    if origin.certainty.category is Category.A or step.quote.certainty.category is not Category.A:
        return False
    gradual = link.reason == TOO_SMALL and clearly_surer(step.quote.certainty, origin.certainty)
    return step.verdict is Verdict.ESCALATED or (step.depth > 1 and gradual)
