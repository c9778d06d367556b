"""What is printed around the text: line numbers, running heads and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from certnano.readers.pdf.document import Page, Run
from certnano.readers.pdf.lines import Line

_Place = tuple[str, float, str, int]

_DIGITS = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"(?:page )?[-–]? ?(?:\d{1,5}|[ivx]{1,5}) ?[-–]?(?: ?(?:of|/) ?\d{1,4})?", re.IGNORECASE)
_MARGIN = 0.16
"""The share of the page's height, at its top and its foot, where running heads can be."""


def without_line_numbers(pages: Sequence[Page]) -> list[list[Run]]:
    """Each page's runs. Line numbers stand in the same place on many pages, unlike those of lists and tables."""
    pages_at = Counter(
        place for page in pages for place in {p for stack in _number_stacks(page.runs) for p in _places(stack[-1])}
    )
    needed = 1 if len(pages) < 3 else max(2, len(pages) / 10)
    places = {place for place, count in pages_at.items() if count >= needed}
    return [_without_numbers_at(places, page.runs) if places else page.runs for page in pages]


def _is_number(run: Run) -> bool:
    return run.text.isdecimal() and len(run.text) < 6


def _places(run: Run) -> tuple[_Place, _Place]:
    """Numbers may be flush left or flush right."""
    return (run.font.name, run.size, "left", round(run.left)), (run.font.name, run.size, "right", round(run.right))


def _without_numbers_at(places: set[_Place], runs: list[Run]) -> list[Run]:
    return [run for run in runs if not _is_number(run) or places.isdisjoint(_places(run))]


def _number_stacks(runs: list[Run]) -> Iterator[list[Run]]:
    """Evenly spaced numbers that count upwards, in a strip of the page that no text of their style enters."""
    stacks: defaultdict[_Place, list[Run]] = defaultdict(list)
    for run in filter(_is_number, runs):
        for place in _places(run):
            stacks[place].append(run)
    for stack in sorted(stacks.values(), key=len)[-12:]:
        stack.sort(key=lambda run: run.y)
        steps = [(int(b.text) - int(a.text), round(b.y - a.y)) for a, b in pairwise(stack)]
        step, drop = max(steps, key=Counter(steps).__getitem__, default=(0, 0))
        if len(steps) < (6 if step == 1 else 2) or step not in (1, 5, 10) or drop > 4 * step * max(stack[0].size, 10):
            continue
        even = sum(rise == step and abs(fall - drop) <= 1 for rise, fall in steps)
        first, style = stack[0], (stack[0].font.name, stack[0].size)
        beside = [run for run in runs if run.left < first.right and run.right > first.left and not _is_number(run)]
        crossing = sum((run.font.name, run.size) == style for run in beside)
        if even >= (0.6 if step == 1 else 0.3) * len(steps) and crossing < 3:
            yield stack


def split_furniture(pages: Sequence[Page], lines: Sequence[list[Line]]) -> tuple[list[list[Line]], list[Line]]:
    """The lines of each page that are its content, and all the others."""
    edges = [_edge_lines(page, on_page) for page, on_page in zip(pages, lines, strict=True)]
    heights: defaultdict[str, defaultdict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for page, on_edge in zip(pages, edges, strict=True):
        for line in on_edge:
            heights[_pattern(line)][_height(line, page)].add(page.number)
    needed = 2 if len(pages) < 7 else 3
    furniture = []
    for page, on_page, on_edge in zip(pages, lines, edges, strict=True):
        found = []
        for line in on_edge:
            pattern, height = _pattern(line), _height(line, page)
            repeats = len(set().union(*(heights[pattern].get(height + shift, ()) for shift in (-1, 0, 1))))
            if (repeats >= needed and not _is_caption_label(pattern)) or (
                _PAGE_NUMBER.fullmatch(line.text) and _is_outermost(line, on_page)
            ):
                found.append(line)
        furniture += _set_apart(found, on_page)
    unwanted = set(furniture)
    return [[line for line in on_page if line not in unwanted] for on_page in lines], furniture


def _set_apart(repeated: list[Line], lines: list[Line]) -> list[Line]:
    """Text may repeat by chance, but a running head is never the next line of a paragraph."""
    apart = dict.fromkeys(repeated)
    text = [line for line in lines if line not in apart]
    while text and apart:
        line = text.pop()
        for other in [other for other in apart if _is_next_line(line, other)]:
            del apart[other]
            text.append(other)
    return list(apart)


def _is_next_line(line: Line, other: Line) -> bool:
    close = 0 < abs(line.y - other.y) < 1.55 * line.size and abs(line.left - other.left) < 3 * line.size
    return close and (line.font, line.size) == (other.font, other.size) and not other.text.isdecimal()


def _edge_lines(page: Page, lines: list[Line]) -> list[Line]:
    """Those in the margins, and those of the first and last rows, wherever these are."""
    margin = _MARGIN * (page.bottom - page.top)
    rows = sorted(Counter(round(line.y) for line in lines)) or [0]
    top = max(min(page.top + margin, rows[:5][-1]), rows[0]) + 1
    bottom = min(max(page.bottom - margin, rows[-5:][0]), rows[-1]) - 1
    return [line for line in lines if line.y < top or line.y > bottom][:60]


def _pattern(line: Line) -> str:
    """The same for facing pages, which swap the parts of their heads, and whatever the page's number."""
    return " ".join(sorted(_DIGITS.sub(" ", line.text).split()))


def _height(line: Line, page: Page) -> int:
    return round(min(line.y - page.top, line.y - page.bottom, key=abs) / 3)


def _is_caption_label(pattern: str) -> bool:
    return pattern.lower().strip(".: ") in {"table", "figure", "fig"}


def _is_outermost(line: Line, lines: list[Line]) -> bool:
    return all(other.y < line.y + 1 for other in lines) or all(other.y > line.y - 1 for other in lines)
