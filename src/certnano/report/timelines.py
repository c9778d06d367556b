"""A chain as a small chart: time runs to the right and certainty upwards."""

from dataclasses import dataclass

from certnano.model.certainty import Category
from certnano.model.drift import Chain, Quote, Step, Verdict

MAX_STEPS = 11
LANES = {Category.A: 26, Category.B: 70, Category.C: 114}
WIDTH = 760
_LEFT, _RIGHT, _WIDEST_GAP = 170, 40, 190


@dataclass(frozen=True, slots=True, kw_only=True)
class Point:
    number: int
    x: int
    y: int
    quote: Quote
    step: Step | None
    """``None`` for the origin."""
    parent: "Point | None"
    """The statement that this one cites, if it is drawn."""
    inflection: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Timeline:
    points: tuple[Point, ...]
    restatements: int
    papers: int
    depth: int
    escalations: int
    softenings: int

    @property
    def left_out(self) -> int:
        return self.restatements + 1 - len(self.points)


def interest(chain: Chain) -> tuple[bool, bool, int, int, int]:
    """Claims that hardened into facts come first, then those that travelled furthest."""
    escalations = _count(chain, Verdict.ESCALATED)
    depth = max((step.depth for step in chain.steps), default=0)
    return escalations > 0, escalations > 0 and chain.inflection is not None, depth, escalations, len(chain.steps)


def timeline(chain: Chain, *, focus: str | None = None) -> Timeline:
    """Lay out a chain. One that is too long keeps the steps of the work ``focus``, its inflection and its changes."""
    kept = _steps_to_draw(chain, focus)
    gap = min(_WIDEST_GAP, (WIDTH - _LEFT - _RIGHT) // max(1, len(kept)))
    origin = Point(
        number=1,
        x=_LEFT,
        y=LANES[chain.origin.certainty.category],
        quote=chain.origin,
        step=None,
        parent=None,
        inflection=False,
    )
    numbers = {index: number for number, index in enumerate(kept, start=2)}
    points, by_claim = [origin], {chain.origin.claim: origin}
    # By depth, because a paper can cite one that was printed after it.
    for index in sorted(kept, key=lambda index: chain.steps[index].depth):
        step = chain.steps[index]
        point = Point(
            number=numbers[index],
            x=_LEFT + gap * (numbers[index] - 1),
            y=LANES[step.quote.certainty.category],
            quote=step.quote,
            step=step,
            parent=by_claim.get(step.restates),
            inflection=index == chain.inflection,
        )
        points.append(point)
        by_claim.setdefault(step.quote.claim, point)
    return Timeline(
        points=tuple(sorted(points, key=lambda point: point.number)),
        restatements=len(chain.steps),
        papers=len({chain.origin.work, *(step.quote.work for step in chain.steps)}),
        depth=max((step.depth for step in chain.steps), default=0),
        escalations=_count(chain, Verdict.ESCALATED),
        softenings=_count(chain, Verdict.SOFTENED),
    )


def edge(cited: Point, citing: Point) -> str:
    """An SVG path. One that passes other points keeps between the lanes, so as not to seem to touch them."""
    if abs(citing.number - cited.number) == 1:
        return f"M{cited.x} {cited.y}L{citing.x} {citing.y}"
    between = citing.y + (34 if citing.y == cited.y else 22 if citing.y < cited.y else -22)
    return f"M{cited.x} {cited.y}C{cited.x + 24} {between} {citing.x - 24} {between} {citing.x} {citing.y}"


def _count(chain: Chain, verdict: Verdict) -> int:
    return sum(step.verdict is verdict for step in chain.steps)


def _steps_to_draw(chain: Chain, focus: str | None) -> list[int]:
    """Indexes of the most telling steps, each with the steps that lead to it."""
    steps = chain.steps
    by_claim = {step.quote.claim: index for index, step in enumerate(steps)}

    def dullness(index: int) -> tuple[bool, bool, bool, int]:
        step = steps[index]
        return step.quote.work != focus, index != chain.inflection, step.verdict is Verdict.PRESERVED, -step.depth

    kept: set[int] = set()
    for wanted in sorted(range(len(steps)), key=dullness):
        index: int | None = wanted
        while index is not None and index not in kept and len(kept) < MAX_STEPS:
            kept.add(index)
            index = by_claim.get(steps[index].restates)
    return sorted(kept)
