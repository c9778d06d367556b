"""Blocks cut into chunks: headings, formulas, and paragraphs or the parts of them that lie in one column."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from certnano.readers.pdf.blocks import Block, BodyStyle
from certnano.readers.pdf.floats import is_formula
from certnano.readers.pdf.glyphs import LOWER, RAISE
from certnano.readers.pdf.lines import Line
from certnano.readers.sections import is_reference_heading, numbered_level, section_kind

BULLET = re.compile(r"[•◦▪■●∙‣] ?|[·–*\ufffd] (?=\w)")
_ITEM = re.compile(r"(?:\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|\d{1,2}\.) ")
_MID_SENTENCE = re.compile(r"[a-z]+\b(?!\))")
_FINISHED = re.compile(rf"[.?!:][)\]”’\"']*(?:{RAISE}[^{LOWER}]*{LOWER}| ?\[[\d, –-]+\])?$")


@dataclass(slots=True, eq=False)
class Chunk:
    lines: list[Line]
    block: Block
    emphasised: bool = False
    """Wholly in another font than the text around it."""
    foreign: bool = False
    """Wholly in another font than the paper's running text."""
    formula: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def opens_block(self) -> bool:
        return self.lines[0] is self.block.lines[0]

    @property
    def indented(self) -> bool:
        return len(self.lines) > 1 and self.lines[0].left > self.lines[1].left + 0.5 * self.size


def is_finished(line: Line) -> bool:
    return _FINISHED.search(line.marked[-80:]) is not None


def ends_early(line: Line, following: Line, right: float) -> bool:
    """Whether the first word of the next line would easily have fitted on this one."""
    word = following.text.partition(" ")[0]
    return right - line.right > following.width * len(word) / len(following.text) + 1.5 * line.size


def cut_block(block: Block, body: BodyStyle) -> Iterator[Chunk]:
    if is_formula(block, body):
        yield Chunk(block.lines, block, formula=True)
        return
    fonts = Counter(line.font for line in reversed(block.lines))
    regular = body.font if body.font in fonts or len(block.lines) < 3 else max(fonts, key=fonts.__getitem__)
    lines = block.lines
    start = 0
    while start < len(lines):
        if length := _emphasised_heading(lines, start, block, regular):
            yield Chunk(lines[start : start + length], block, emphasised=True, foreign=True)
            start += length
            continue
        end = start + 1
        while end < len(lines) and not _breaks(lines, end, block, regular):
            end += 1
        yield Chunk(lines[start:end], block, foreign=all(_lacks(line, body.font) for line in lines[start:end]))
        start = end


def _lacks(line: Line, font: str) -> bool:
    return line.font != font and not any(run.font.name == font and run.text[:2].isalpha() for run in line.runs)


def _emphasised_heading(lines: list[Line], start: int, block: Block, regular: str) -> int:
    """How many lines from ``start`` are set apart by their font and followed by a fresh sentence."""
    first = lines[start]
    if not _lacks(first, regular):
        return 0
    bold = first.runs[0].font.bold
    rest = takewhile(
        lambda line: _lacks(line, regular) and line.runs[0].font.bold == bold and not numbered_level(line.text),
        lines[start + 1 : start + 5],
    )
    length = 1 + len(list(rest))
    length = next(
        (n for n in range(1, length) if _starts_afresh(lines[start + n - 1], lines[start + n], block)), length
    )
    if length > 1 and is_named_heading(first.text):
        return 1
    if length > 4 or (start and not (is_finished(lines[start - 1]) or _lacks(lines[start - 1], regular))):
        return 0
    if start + length == len(lines):
        return length
    last, following = lines[start + length - 1], lines[start + length]
    apart = bold or block.right - last.right > 2 * last.size or not last.runs[-1].font.italic
    return length if apart and not _MID_SENTENCE.match(following.text) and not last.text.endswith((",", "-")) else 0


def _starts_afresh(line: Line, following: Line, block: Block) -> bool:
    """Whether a second heading follows a first, which stopped well short of the margin."""
    short = block.right - line.right > 0.4 * (block.right - block.left) or len(block.lines) == 2
    restyled = len(block.lines) > 3 or (line.font != following.font and not following.runs[0].font.italic)
    return (short and restyled and following.text[0].isupper()) or _ITEM.match(following.text) is not None


def is_named_heading(text: str) -> bool:
    """Whether the text is nothing but a usual heading, such as "2. Materials and Methods"."""
    return (
        len(text) < 45
        and not text[0].islower()
        and not text.endswith((",", "-"))
        and (is_reference_heading(text) or (section_kind(text) is not None and len(text.split()) < 5))
    )


def _breaks(lines: list[Line], index: int, block: Block, regular: str) -> bool:
    before, line = lines[index - 1], lines[index]
    if BULLET.match(line.text):
        return True
    short = ends_early(before, line, block.right)
    if _ITEM.match(line.text) and (short or (is_finished(before) and before.text[-1] != ":")):
        return True
    if line.text[0].islower():
        return False
    if not is_finished(before):
        return short and block.right - before.right > 0.25 * (block.right - block.left)
    indented = line.left > before.left + 0.5 * line.size and not (BULLET.match(before.text) or _ITEM.match(before.text))
    return short or indented or line.marked[0] == RAISE or (line.runs[0].font.bold and _lacks(line, regular))
