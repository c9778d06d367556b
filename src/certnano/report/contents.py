"""One pass over a corpus: count everything, and keep as much as a page can hold."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from certnano.model.certainty import Category
from certnano.model.drift import Chain, Link, Verdict
from certnano.report.outline import Outline
from certnano.report.profiles import Label, Profile, label, profile
from certnano.report.timelines import Timeline, interest, timeline

MAX_LINKS = {Verdict.ESCALATED: 1000, Verdict.SOFTENED: 400, Verdict.PRESERVED: 400, Verdict.UNALIGNED: 400}
MAX_CHAINS = 200
MAX_PROFILES = 1200

T = TypeVar("T")


class Best(Generic[T]):
    """The highest-ranked items of a stream, and how many went by. Of equals, the earlier wins."""

    def __init__(self, limit: int) -> None:
        self.total = 0
        self._limit = limit
        self._heap: list[tuple[tuple[Any, ...], int, T]] = []

    def offer(self, item: T, rank: tuple[Any, ...]) -> None:
        self.total += 1
        push = heapq.heappush if len(self._heap) < self._limit else heapq.heappushpop
        push(self._heap, (rank, -self.total, item))

    def __len__(self) -> int:
        return len(self._heap)

    def ranked(self) -> list[T]:
        return [item for _, _, item in sorted(self._heap, reverse=True)]


@dataclass
class Contents:
    """Add links before papers: where not every profile fits, those of the most linked papers stay."""

    focus: str | None = None
    """The work under review, if the page is about one manuscript."""
    links: dict[Verdict, Best[Link]] = field(
        default_factory=lambda: {verdict: Best(limit) for verdict, limit in MAX_LINKS.items()}
    )
    timelines: Best[Timeline] = field(default_factory=lambda: Best(MAX_CHAINS))
    profiles: Best[Profile] = field(default_factory=lambda: Best(MAX_PROFILES))
    labels: dict[str, Label] = field(default_factory=dict)
    claims: Counter[Category] = field(default_factory=Counter)
    made: defaultdict[str, Counter[Verdict]] = field(default_factory=lambda: defaultdict(Counter))
    """Verdicts on the citations that each work makes."""
    received: defaultdict[str, Counter[Verdict]] = field(default_factory=lambda: defaultdict(Counter))
    erosions: int = 0
    hardened_chains: int = 0
    models: set[tuple[str, str, str]] = field(default_factory=set)
    """Job, name and hash."""

    def add_links(self, links: Iterable[Link]) -> None:
        for link in links:
            self.links[link.verdict].offer(link, (link.strength, link.confidence))
            self.made[link.citing.work][link.verdict] += 1
            self.received[link.cited_work][link.verdict] += 1
            self.erosions += link.erosion

    def add_chains(self, chains: Iterable[Chain]) -> None:
        for chain in chains:
            drawn = timeline(chain, focus=self.focus)
            self.timelines.offer(drawn, interest(chain))
            self.hardened_chains += drawn.escalations > 0

    def add_papers(self, papers: Iterable[Outline]) -> None:
        for mined in papers:
            self.labels[mined.work] = label(mined)
            described = profile(mined, examples=3 if self.focus else 1)
            self.profiles.offer(described, (self.made[mined.work].total() + self.received[mined.work].total(),))
            self.claims += described.claims
            self.models.add(("Certainty", mined.certainty_model.name, mined.certainty_model.sha256))
            self.models.add(("Rigour encoder", mined.encoder.name, mined.encoder.sha256))

    @property
    def verdicts(self) -> Counter[Verdict]:
        return Counter({verdict: best.total for verdict, best in self.links.items()})

    @property
    def aligned(self) -> int:
        return self.verdicts.total() - self.verdicts[Verdict.UNALIGNED]

    def label(self, work: str) -> Label:
        return self.labels.get(work) or Label(title=work, byline="", identifier=work, url=None)

    def profiles_by_title(self) -> list[Profile]:
        return sorted(self.profiles.ranked(), key=lambda each: (self.labels[each.work].title.casefold(), each.work))
