"""Lines stacked into blocks, and the style of the running text that the blocks are judged against."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from certnano.readers.pdf.lines import Line

FUNCTION_WORD = re.compile(r"\b(?:the|that|is|are|was|were|we|to|this|which|be|with|by|as)\b")
"""Frequent in prose, and rare in references, tables, addresses and figures."""


@dataclass(frozen=True, slots=True)
class BodyStyle:
    font: str
    size: float
    width: float
    """Of a full line."""


@dataclass(slots=True, eq=False)
class Block:
    """Evenly spaced lines of one size, one below another."""

    lines: list[Line]
    left: float
    right: float
    top: float
    bottom: float
    text: str

    @classmethod
    def of(cls, lines: list[Line]) -> "Block":
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        top, bottom = lines[0].y - 0.7 * lines[0].size, lines[-1].y + 0.1 * lines[-1].size
        return cls(lines, left, right, top, bottom, " ".join(line.text for line in lines))

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def page(self) -> int:
        return self.lines[0].page


def same_size(one: float, other: float) -> bool:
    return abs(one - other) < 0.035 * max(one, other)


def body_style(pages: Sequence[list[Line]]) -> BodyStyle:
    """The style that most of the prose is in, even where the references are longer than the paper."""
    weights: defaultdict[tuple[str, float], float] = defaultdict(float)
    for lines in pages:
        for line in lines:
            weights[line.font, line.size] += len(FUNCTION_WORD.findall(line.text)) + len(line.text) / 1000
    font, size = max(weights, key=weights.__getitem__)
    widths = sorted(line.width for lines in pages for line in lines if (line.font, line.size) == (font, size))
    return BodyStyle(font, size, widths[len(widths) * 2 // 3])


def find_blocks(pages: Sequence[list[Line]]) -> list[list[Block]]:
    neighbours = [list(_with_line_above(lines)) for lines in pages]
    drops: defaultdict[int, Counter[float]] = defaultdict(Counter)
    for pairs in neighbours:
        for line, above in pairs:
            if above and min(line.width, above.width) > 12 * line.size and not line.tabular:
                drops[round(line.size)][round((line.y - above.y) / line.size, 1)] += 1
    leading = {size: median(counts.elements()) for size, counts in drops.items() if counts.total() >= 3}
    # A size with few lines, such as a title's, is spaced like the rest: doubly, in a manuscript.
    usual = leading.get(max(drops, key=lambda size: drops[size].total(), default=0), 0)
    return [_stack(pairs, leading, max(usual, 1.3)) for pairs in neighbours]


def _with_line_above(lines: list[Line]) -> Iterator[tuple[Line, Line | None]]:
    """Each line, from the top of the page, with the nearest of its size that stands over it."""
    ordered = sorted(lines, key=lambda line: (line.y, line.left))
    for index, line in enumerate(ordered):
        found = None
        for above in reversed(ordered[max(0, index - 40) : index]):
            drop = line.y - above.y
            if drop > 3.2 * line.size:
                break
            reach = max(line.right, line.left + 4 * line.size)  # A last word may end before the indent above it.
            overlap = min(reach, above.right) - max(line.left, above.left)
            if drop > 0.7 * line.size and overlap > 0.2 * min(line.width, above.width):
                if same_size(above.size, line.size):
                    found = above
                    break
                if above.width > 4 * above.size:
                    break
        yield line, found


def _stack(pairs: list[tuple[Line, Line | None]], leading: dict[int, float], usual: float) -> list[Block]:
    stacks: list[list[Line]] = []
    ending_at: dict[Line | None, list[Line]] = {}
    for line, above in pairs:
        limit = max(1.35, 1.2 * leading.get(round(line.size), usual)) * line.size
        stack = ending_at.pop(above, None) if above and line.y - above.y <= limit else None
        if stack is None:
            stacks.append(stack := [])
        stack.append(line)
        ending_at[line] = stack
    return [Block.of(stack) for stack in stacks]
