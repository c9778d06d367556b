"""The lines of a reference list, and where its entries begin."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from certnano.model.paper import Reference
from certnano.readers.pdf.blocks import FUNCTION_WORD, same_size
from certnano.readers.pdf.chunks import Chunk
from certnano.readers.pdf.joining import Joiner
from certnano.readers.pdf.lines import Line
from certnano.readers.references import parse_reference_list

_NUMBER = re.compile(r"\[(\d{1,4})\]|\((\d{1,3})\) |(\d{1,4})(?:\.(?!\d)|\)| ?(?=[A-Z]))")
_KEY = re.compile(r"\[[^\[\] ]{1,40}\] ")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_INITIALS = re.compile(r"\b[A-Z]\.|[a-z] [A-Z]{1,3}[,.]")


@dataclass(slots=True)
class ReferenceLines:
    lines: list[Line] = field(default_factory=list)
    size: float | None = None
    _block_starts: set[Line] = field(default_factory=set)
    _fonts: set[str] = field(default_factory=set)
    _last_number: int = 0

    def add(self, chunk: Chunk) -> None:
        self.size = self.size or chunk.size
        self.lines += chunk.lines
        self._block_starts.add(chunk.block.lines[0])
        for line in chunk.lines:
            self._fonts.update(run.font.name for run in line.runs)
            if _number(line) == self._last_number + 1:
                self._last_number += 1

    def takes(self, chunk: Chunk) -> bool:
        """Whether a chunk under the list's heading is part of it, and not of a figure or a footnote."""
        if self.size is None:
            return True
        familiar = any(run.font.name in self._fonts for line in chunk.block.lines[:5] for run in line.runs)
        return same_size(chunk.size, self.size) and familiar

    def resumes_at(self, chunk: Chunk, *, may_start: bool) -> bool:
        """Whether a numbered list starts here without a heading, or carries on, as it does after Nature's Methods."""
        if _number(chunk.lines[0]) != self._last_number + 1:
            return False
        if not (same_size(chunk.size, self.size) if self.size and self._last_number else may_start):
            return False
        text = chunk.block.text[:2000]
        density = len(FUNCTION_WORD.findall(text)) / len(text)
        return bool(_YEAR.search(text) and _INITIALS.search(chunk.lines[0].text)) and density < 1 / 60

    def parse(self, joiner: Joiner) -> tuple[Reference, ...]:
        if not self.lines:
            return ()
        starts = self._starts()
        if starts is None:
            return parse_reference_list(line.text for line in self.lines)
        entries: list[list[str]] = []
        for line, opens in zip(self.lines, starts, strict=True):
            if opens or not entries:
                entries.append([])
            entries[-1].append(line.text)
        return parse_reference_list(text for entry in entries for text in (joiner.join(entry), ""))

    def _starts(self) -> list[bool] | None:
        """For each line, whether it opens an entry. None if the layout does not show it."""
        indents = list(_indents(self.lines))
        if self._last_number > 1 or (self._last_number and len(self.lines) < 5):
            return list(_numbered_starts(self.lines, indents))
        if _KEY.match(self.lines[0].text):
            return [_KEY.match(line.text) is not None for line in self.lines]
        indented = [indent > 0.4 for indent in indents]
        if 0.15 < sum(indented) / len(indented) < 0.9:
            return [flag == indented[0] for flag in indented]
        if 8 * len(self._block_starts) > len(self.lines):
            before = [self.lines[0], *self.lines]
            return [
                line in self._block_starts and _may_end(last, line)
                for last, line in zip(before, self.lines, strict=False)
            ]
        return None


def _number(line: Line) -> int | None:
    match = _NUMBER.match(line.text)
    return int(match[match.lastindex or 0]) if match else None


def _numbered_starts(lines: Sequence[Line], indents: Sequence[float]) -> Iterator[bool]:
    """A number opens an entry if it counts on from the last, unlike a volume or page at the start of a line."""
    last, last_indent = 0, indents[0]
    for line, indent in zip(lines, indents, strict=True):
        number = _number(line)
        opens = number is not None and last < number <= last + 3 and (indent < last_indent + 0.8 or line.text[0] == "[")
        if opens and number:
            last, last_indent = number, indent
        yield opens


def _indents(lines: Sequence[Line]) -> Iterator[float]:
    """In ems, from the edge of each line's column. Facing pages may have different margins."""
    lefts: defaultdict[int, set[int]] = defaultdict(set)
    for line in lines:
        lefts[line.page % 2].add(round(line.left))
    for line in lines:
        near = range(round(line.left - 4.5 * min(line.size, 20)), round(line.left) + 1)
        yield (line.left - next(x for x in near if x in lefts[line.page % 2])) / line.size


def _may_end(last: Line, line: Line) -> bool:
    """At the top of a column, the space between entries cannot be seen."""
    same_column = line.page == last.page and line.y > last.y
    return same_column or (not line.text[0].islower() and not last.text.endswith((",", "-", "and", "&")))
