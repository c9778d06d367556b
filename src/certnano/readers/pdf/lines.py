"""Runs of text gathered into lines, each within one column."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from certnano.readers.pdf.document import Run
from certnano.readers.pdf.glyphs import ACCENTS, LOWER, RAISE, compose

LABEL = re.compile(
    r"\[[\w+ ,.-]{1,14}\]|\(?(?:\d{1,4}|[A-Za-z]|[IVXivx]{1,5})(?:\.\d{1,2}){0,3}[.)]?|[•◦▪■●∙·–*\ufffd-]"
)
"""What may hang in front of a reference, a heading or an item of a list."""

# Distances are in ems.
_SPACE = 0.14
_GUTTER = 0.8
_CELL_GAP = 1.1
_LABEL_GAP = 5.0


@dataclass(slots=True, eq=False)
class Line:
    marked: str
    """The text, with ``RAISE`` and ``LOWER`` around superscripts."""
    text: str
    runs: list[Run]
    page: int
    drawn: int
    """Its place in the order in which the page is drawn."""
    left: float
    right: float
    y: float
    size: float
    font: str
    """The name of the font of most of its characters."""
    tabular: bool
    """Whether it has gaps like those between a table's cells."""

    @property
    def width(self) -> float:
        return self.right - self.left


@dataclass(slots=True)
class _Fragment:
    runs: list[Run]
    first: int
    last: int
    y: float
    size: float
    right: float


def plain(marked: str) -> str:
    return marked.replace(RAISE, "").replace(LOWER, "")


def find_lines(runs: Sequence[Run], page: int) -> list[Line]:
    """A page's lines, in the order drawn."""
    fragments = list(_fragments(_with_accents_placed(runs)))
    starts = _column_starts(fragments)
    merged = [line for row in _rows(fragments) for line in _merge_row(row, starts)]
    return [_line(fragment, page) for fragment in sorted(merged, key=lambda fragment: fragment.first)]


def _fragments(runs: Sequence[Run]) -> Iterator[_Fragment]:
    """Runs drawn one after another with no more than a word space between them."""
    current = None
    count = 0
    for run in runs:
        if current:
            em = max(current.size, run.size)
            if _is_drop_cap(current, run):
                cap = current.runs[0]
                current.y, current.size = cap.y, cap.size = run.y, run.size
                cap.right, run.spaced = run.left, False
            if abs(run.y - current.y) < 0.6 * em and -1.5 * em < run.left - current.right < _GUTTER * em:
                current.runs.append(run)
                if run.right > current.right:
                    current.right = run.right
                if run.size > 1.1 * current.size:
                    current.y, current.size = run.y, run.size
                continue
            yield current
        count += 1
        current = _Fragment([run], count, count, run.y, run.size, run.right)
    if current:
        yield current


def _is_drop_cap(fragment: _Fragment, run: Run) -> bool:
    return (
        fragment.size > 1.8 * run.size
        and len(fragment.runs) == len(fragment.runs[0].text) == 1
        and fragment.runs[0].text.isupper()
        and -1 < fragment.y - run.y < fragment.size
        and abs(run.left - fragment.right) < run.size
    )


def _column_starts(fragments: list[_Fragment]) -> list[int]:
    """Where several long fragments begin."""
    starts = Counter(round(f.runs[0].left) for f in fragments if f.right - f.runs[0].left > 10 * f.size)
    return sorted(x for x, count in starts.items() if count + starts.get(x + 1, 0) >= 3)


def _rows(fragments: list[_Fragment]) -> Iterator[list[_Fragment]]:
    row: list[_Fragment] = []
    for fragment in sorted(fragments, key=lambda fragment: fragment.y):
        if row and fragment.y - row[-1].y > 0.2 * min(fragment.size, row[-1].size):
            yield row
            row = []
        row.append(fragment)
    yield row


def _merge_row(row: list[_Fragment], starts: list[int]) -> list[_Fragment]:
    merged: list[_Fragment] = []
    for fragment in sorted(row, key=lambda fragment: fragment.runs[0].left):
        if merged and _continues(merged[-1], fragment, starts):
            line = merged[-1]
            line.runs += fragment.runs
            line.last, line.right = fragment.last, max(line.right, fragment.right)
        else:
            merged.append(fragment)
    return merged


def _continues(line: _Fragment, fragment: _Fragment, starts: list[int]) -> bool:
    left, em = fragment.runs[0].left, max(line.size, fragment.size)
    gap = left - line.right
    if abs(line.y - fragment.y) > 0.3 * em or gap < -em:
        return False
    if gap < _GUTTER * min(line.size, fragment.size):
        # Two long pieces that were drawn apart are an overfull line and its neighbour in the next column.
        short = min(line.right - line.runs[0].left, fragment.right - left) < 10 * em
        return short or abs(fragment.first - line.last) <= 4
    if gap < _LABEL_GAP * em and len(line.runs) < 5 and LABEL.fullmatch("".join(run.text for run in line.runs)):
        return True
    next_start = bisect_left(starts, line.right)
    drawn_next = 0 < fragment.first - line.last <= (4 if gap < _LABEL_GAP * em else 1)  # A fraction may come between.
    return drawn_next and (next_start == len(starts) or starts[next_start] > left + 1)


def _line(fragment: _Fragment, page: int) -> Line:
    runs = fragment.runs
    weights: dict[tuple[str, float], int] = {}
    for run in runs:
        style = run.font.name, run.size
        weights[style] = weights.get(style, 0) + len(run.text)
    font, size = max(weights, key=weights.__getitem__)
    if len(weights) > 1 and all(run.text == run.text.upper() for run in runs):  # Small capitals, or mere numbers.
        size = max(run.size for run in runs if run.font.name == font)
    y = next(run.y for run in runs if run.size == size)
    marked = compose(_text(runs, y, size))
    return Line(
        marked, plain(marked), runs, page, fragment.first, runs[0].left, fragment.right, y, round(size, 1), font,
        _has_cells(runs, size),
    )  # fmt: skip


def _with_accents_placed(runs: Sequence[Run]) -> list[Run]:
    """PDFium may give an accent after the rest of its line. Move it to just before the letter that it stands over."""
    placed = list(runs)
    for index in reversed([index for index, run in enumerate(runs) if run.text in ACCENTS]):
        accent = runs[index]
        middle = (accent.left + accent.right) / 2
        for run in runs[max(0, index - 40) : index + 3]:
            if run.left <= middle < run.right and abs(run.y - accent.y) < run.size / 2 and run.text not in ACCENTS:
                guess = len(run.text) * (middle - run.left) / (run.right - run.left) - 0.5
                near = sorted(range(len(run.text)), key=lambda place: abs(place - guess))[:3]
                place = next((place for place in near if run.text[place] in ACCENTS[accent.text]), near[0])
                run.text = run.text[:place] + accent.text + run.text[place:]
                del placed[index]
                break
    return placed


def _text(runs: list[Run], y: float, size: float) -> str:
    parts = []
    right = runs[0].left
    was_raised = False
    for before, run in pairwise([runs[0], *runs]):
        raised = run.size < 0.9 * size and y - run.y > 0.15 * size
        gap = (run.left - right) / size
        if was_raised and not raised:
            parts.append(LOWER)
        if parts and (gap > _SPACE or (run.spaced and _is_real_space(before, run, gap))):
            parts.append(" ")
        if raised and not was_raised:
            parts.append(RAISE)
        parts.append(run.text)
        right, was_raised = max(right, run.right), raised
    return "".join(parts) + (LOWER if was_raised else "")


def _is_real_space(before: Run, run: Run, gap: float) -> bool:
    """Ligatures are often followed by a space of no width. An italic f hangs over a real one."""
    return gap > 0.03 or (before.size == run.size and (gap < -0.12 or (before.font.italic and before.text[-1] == "f")))


def _has_cells(runs: list[Run], size: float) -> bool:
    """Justified text may have wide spaces too, but they are all alike."""
    gaps = [gap for before, run in pairwise(runs) if (gap := (run.left - before.right) / size) > _SPACE]
    if LABEL.fullmatch(runs[0].text) or runs[0].text.startswith("["):
        gaps = gaps[1:]
    widest = max(gaps, default=0)
    if widest <= _CELL_GAP:
        return False
    few = len(gaps) < (4 if widest > 2.5 else 2)
    return few or widest > 2.2 * min(gaps) or 3 * sum(map(_is_word, runs)) < len(runs)


def _is_word(run: Run) -> bool:
    return len(run.text) > 3 and run.text[:3].isalpha()
