"""What is printed around the text: line numbers, running heads and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from certnano.readers.pdf.document import Page, Run
from certnano.readers.pdf.lines import Line

_DIGITS = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"(?:page )?[-–]? ?(?:\d{1,5}|[ivx]{1,5}) ?[-–]?(?: ?(?:of|/) ?\d{1,4})?", re.IGNORECASE)
_MARGIN = 0.16
"""The share of the page's height, at its top and its foot, where running heads can be."""


def without_line_numbers(pages: Sequence[Page]) -> list[list[Run]]:
    """Each page's runs. Stacks of numbers count only if many pages have them, unlike lists and tables."""
    numbers = [{id(run) for stack in _number_stacks(page.runs) for run in stack} for page in pages]
    if 2 * sum(map(bool, numbers)) < sum(len(page.runs) > 100 for page in pages):
        return [page.runs for page in pages]
    return [[run for run in page.runs if id(run) not in found] for page, found in zip(pages, numbers, strict=True)]


def _number_stacks(runs: list[Run]) -> Iterator[list[Run]]:
    """Evenly rising numbers, one above another, in a strip of the page that little else enters."""
    numbers = sorted((run for run in runs if run.text.isdecimal() and len(run.text) < 6), key=lambda run: run.left)
    stacks: list[list[Run]] = []
    for run in numbers:
        if stacks and run.left < stacks[-1][0].right + 0.7 * run.size and run.left - stacks[-1][-1].left < run.size:
            stacks[-1].append(run)
        else:
            stacks.append([run])
    for stack in stacks:
        if len(stack) < 3:
            continue
        stack.sort(key=lambda run: run.y)
        steps = [(int(b.text) - int(a.text), b.y - a.y) for a, b in pairwise(stack)]
        rising = sum(step == 5 or (step == 1 and drop < 4 * stack[0].size) for step, drop in steps)
        if rising < 0.75 * len(steps):
            continue
        left, right = min(run.left for run in stack), max(run.right for run in stack)
        top, bottom = stack[0].y - 1, stack[-1].y + 1
        inside = sum(run.left < right and run.right > left and top < run.y < bottom for run in runs)
        if inside <= 1.25 * len(stack):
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
        for line in on_edge:
            pattern, height = _pattern(line), _height(line, page)
            repeats = len(set().union(*(heights[pattern].get(height + shift, ()) for shift in (-1, 0, 1))))
            if (repeats >= needed and not _is_caption_label(pattern)) or (
                _PAGE_NUMBER.fullmatch(line.text) and _is_outermost(line, on_page)
            ):
                furniture.append(line)
    unwanted = set(furniture)
    return [[line for line in on_page if line not in unwanted] for on_page in lines], furniture


def _edge_lines(page: Page, lines: list[Line]) -> list[Line]:
    """Those in the margins, and those of the first and last rows, wherever these are."""
    margin = _MARGIN * (page.bottom - page.top)
    rows = sorted(Counter(round(line.y) for line in lines)) or [0]
    top = max(min(page.top + margin, rows[:5][-1]), rows[0]) + 1
    bottom = min(max(page.bottom - margin, rows[-5:][0]), rows[-1]) - 1
    return [line for line in lines if line.y < top or line.y > bottom]


def _pattern(line: Line) -> str:
    """The same for facing pages, which swap the parts of their heads, and whatever the page's number."""
    return " ".join(sorted(_DIGITS.sub(" ", line.text).split()))


def _height(line: Line, page: Page) -> int:
    return round(min(line.y - page.top, line.y - page.bottom, key=abs) / 3)


def _is_caption_label(pattern: str) -> bool:
    return pattern.lower().strip(".: ") in {"table", "figure", "fig"}


def _is_outermost(line: Line, lines: list[Line]) -> bool:
    return all(other.y < line.y + 1 for other in lines) or all(other.y > line.y - 1 for other in lines)
