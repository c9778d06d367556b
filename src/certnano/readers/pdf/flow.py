"""Chunks in reading order, gathered into headings, whole paragraphs, notes and the reference list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from certnano.model.paper import SectionKind
from certnano.readers.pdf.bibliography import ReferenceLines
from certnano.readers.pdf.blocks import FUNCTION_WORD, BodyStyle, same_size
from certnano.readers.pdf.chunks import BULLET, Chunk, cut_block, ends_early, is_finished, is_named_heading
from certnano.readers.pdf.floats import Float, SortedPage, add_cells
from certnano.readers.pdf.glyphs import RAISE
from certnano.readers.pdf.headings import Prominence, is_heading, run_in_heading, title_of
from certnano.readers.pdf.lines import Line
from certnano.readers.pdf.notes import FootnoteCalls, is_notice, without_own_mark
from certnano.readers.pdf.order import reading_order
from certnano.readers.sections import is_reference_heading, numbered_level, section_kind

FORMULA = "[formula]"
_MAX_ABSTRACT = 4000
"""Characters, after which a new paragraph belongs to an introduction that has no heading."""


@dataclass(slots=True)
class Heading:
    title: str
    chunk: Chunk | None = None
    """None for one that runs into its paragraph, or that the paper only implies."""
    kind: SectionKind | None = None
    top: bool = False
    """Whether it starts a main section, however it looks."""


@dataclass(slots=True)
class Passage:
    """A paragraph, as the marked text of its lines."""

    last: Chunk
    lines: list[str]
    aside: SectionKind | None = None
    """The kind of a note, which stands outside the running text."""
    in_abstract: bool = False

    @property
    def finished(self) -> bool:
        return self.lines[-1].startswith(FORMULA) or is_finished(self.last.lines[-1])


@dataclass(slots=True)
class Flow:
    items: list[Heading | Passage | Float] = field(default_factory=list)
    references: ReferenceLines = field(default_factory=ReferenceLines)
    front: list[Chunk] = field(default_factory=list)
    """What stands before the abstract, and the notices of the first pages."""


def follow(pages: Sequence[SortedPage], body: BodyStyle) -> Flow:
    ordered = [[chunk for block in reading_order(page.text) for chunk in cut_block(block, body)] for page in pages]
    chunks = [chunk for on_page in ordered for chunk in on_page]
    # Text that has neither an abstract nor a usual heading has no title page to pass over.
    for started in (False, True):
        follower = _Follower(body, chunks, started=started)
        following = iter([*chunks[1:], None])
        for page, on_page in zip(pages, ordered, strict=True):
            for chunk in on_page:
                follower.take(chunk, next(following), page.floats)
            follower.flow.items += page.floats
        if any(isinstance(item, Passage) and not item.aside for item in follower.flow.items):
            break
    return follower.flow


class _Follower:
    """Text of each size is a stream of its own, so a sentence carries on past a footnote, a sidebar or a box."""

    def __init__(self, body: BodyStyle, chunks: Sequence[Chunk], *, started: bool) -> None:
        self.flow = Flow()
        self._body = body
        self._margins = {round(c.block.left) for c in chunks if c.block.right - c.block.left > 0.8 * body.width}
        self._has_reference_heading = any(_heads_references(chunk) for chunk in chunks)
        self._streams: list[Passage] = []
        self._running: Passage | None = None
        """The last paragraph under the current heading."""
        self._started, self._in_references = started, False
        self._abstract: Heading | None = None
        """Its heading, while the abstract is being read."""
        self._abstract_length = 0
        self._calls = FootnoteCalls(chunks, body)
        self._heading_styles: set[Prominence] = set()

    def take(self, chunk: Chunk, following: Chunk | None, floats: Sequence[Float]) -> None:
        if self._is_heading(chunk, following):
            if is_named_heading(chunk.text) and (chunk.emphasised or chunk.text.isupper()):
                self._heading_styles.add(Prominence.of(chunk))
            self._open(Heading(title_of(chunk.text), chunk))
        elif (chunk.lines[0].page < 2 or self._in_references) and is_notice(chunk):
            self._add_notice(chunk)
        elif self._is_reference(chunk):
            self._in_references = True
            self.flow.references.add(chunk)
        elif not self._started and not self._opens_paper(chunk):
            self.flow.front.append(chunk)
        elif chunk.formula:
            self._add_formula(chunk)
        elif not self._add_text(chunk, floats):
            add_cells(floats, chunk.lines)

    def _is_heading(self, chunk: Chunk, following: Chunk | None) -> bool:
        interrupts = self._running is not None and not self._running.finished and not self._stopped_short(chunk)
        if not is_heading(chunk, following, self._body, interrupts=interrupts):
            return False
        text = title_of(chunk.text)
        named = is_named_heading(text)
        if chunk.lines[0].page < 2 and is_notice(chunk):
            return False
        back_matter = named and section_kind(text) is SectionKind.BACK and not is_reference_heading(text)
        small = chunk.size < 1.06 * self._body.size and not numbered_level(text)
        if back_matter and (not self._started or (self._abstract and small)):  # In a sidebar, such as "Open Access".
            return False
        if not self._started:
            return named or (numbered_level(text) == 1 and text[0] in "1I" and "," not in text)
        if self._in_references:
            larger = chunk.size > max(1.06 * (self.flow.references.size or chunk.size), 0.96 * self._body.size)
            return (named and chunk.emphasised) or larger or Prominence.of(chunk) in self._heading_styles
        return True

    def _stopped_short(self, chunk: Chunk) -> bool:
        return self._running is not None and self._ends_early(self._running, chunk.lines[0])

    def _ends_early(self, passage: Passage, following: Line) -> bool:
        block, line = passage.last.block, passage.last.lines[-1]
        right = block.right if len(block.lines) > 1 else block.left + 0.85 * self._body.width
        return ends_early(line, following, right)

    def _open(self, heading: Heading) -> None:
        kind = heading.kind or section_kind(heading.title)
        if not self._started and heading.title.lower().strip(".: ") == "summary":
            kind = heading.kind = SectionKind.ABSTRACT
        if kind is SectionKind.ABSTRACT:
            self._abstract, self._abstract_length, heading.top = heading, 0, True
        elif self._abstract and (heading.kind or self._ends_abstract(heading, self._abstract)):
            self._abstract, heading.top = None, True
        self._started, self._running = True, None
        self._in_references = is_reference_heading(heading.title)
        self.flow.items.append(heading)

    def _ends_abstract(self, heading: Heading, abstract: Heading) -> bool:
        """The parts of a structured abstract have smaller headings than its own, and no numbers."""
        if heading.chunk is None:
            return False
        if abstract.chunk is None or numbered_level(heading.title) or self._abstract_length > _MAX_ABSTRACT:
            return True
        if section_kind(heading.title) is SectionKind.INTRODUCTION and self._abstract_length:
            return True
        return self._abstract_length > 0 and Prominence.of(heading.chunk) >= Prominence.of(abstract.chunk)

    def _add_notice(self, chunk: Chunk) -> None:
        if chunk.lines[0].page < 2:
            self.flow.front.append(chunk)
        self._in_references = self._in_references and chunk.lines[0].page < 2
        self.flow.items.append(Passage(chunk, [line.marked for line in chunk.lines], SectionKind.BACK))

    def _is_reference(self, chunk: Chunk) -> bool:
        references = self.flow.references
        if self._in_references:
            return references.takes(chunk)
        return self._started and references.resumes_at(chunk, may_start=not self._has_reference_heading)

    def _opens_paper(self, chunk: Chunk) -> bool:
        """Whether this is an abstract without a heading of its own, which is then opened."""
        label = run_in_heading(chunk)
        text = chunk.block.text[:2000]
        wide = chunk.block.right - chunk.block.left > 0.7 * self._body.width
        words = text.split()
        prose = len(words) > 15 and sum(word[0].islower() for word in words) > 0.6 * len(words) and "@" not in text
        prose = prose and (". " in text or text.endswith(".") or len(chunk.block.lines) > 3)
        if (label and section_kind(label.rstrip("—–- "))) or (wide and prose and chunk.size < 1.45 * self._body.size):
            self._open(Heading("Abstract", kind=SectionKind.ABSTRACT))
        return self._started

    def _add_formula(self, chunk: Chunk) -> None:
        if passage := self._running:
            stop = re.search(r"([.,]) ?(?:\(\w+\))?$", chunk.lines[-1].text)
            if passage.lines[-1].startswith(FORMULA):
                passage.lines.pop()
            passage.lines.append(FORMULA + (stop[1] if stop else ""))

    def _add_text(self, chunk: Chunk, floats: Sequence[Float]) -> bool:
        """False for a scrap that is no part of any paragraph."""
        lines = self._calls.removed(chunk)
        stream = next((passage for passage in self._streams if _same_stream(passage.last, chunk)), None)
        scrap = self._is_scrap(chunk)
        if (
            stream
            and self._continues(stream, chunk)
            and (not scrap or (self._is_flush(chunk) and len(chunk.block.lines) < 3))
        ):
            stream.lines += lines
            stream.last = chunk
            return True
        running = self._is_running(chunk)
        if scrap and not (running and self._is_flush(chunk) and is_finished(chunk.lines[-1])):
            return False
        lines[0] = BULLET.sub("", lines[0], count=1) if BULLET.match(lines[0]) else lines[0]
        passage = Passage(chunk, lines)
        if running:
            self._start_paragraph(passage)
        else:
            passage.aside = SectionKind.BACK if chunk.lines[0].page == 0 else SectionKind.OTHER
            if _is_cell(chunk, floats, self._body):
                return False
            lines[0] = without_own_mark(lines[0])
        self._streams = [passage, *(other for other in self._streams[:8] if other is not stream)]
        self.flow.items.append(passage)
        return True

    def _start_paragraph(self, passage: Passage) -> None:
        chunk = passage.last
        if self._abstract:
            before = self._running.last if self._running else None
            restyled = before and (not same_size(before.size, chunk.size) or before.foreign > chunk.foreign)
            if self._abstract_length > _MAX_ABSTRACT or (restyled and self._abstract_length > 200):
                self._open(Heading("", kind=SectionKind.INTRODUCTION))
            else:
                self._abstract_length += len(chunk.text)
        if (label := run_in_heading(chunk)) and passage.lines[0].startswith(label):
            self._open(Heading(label.rstrip(".:—–- ")))
            passage.lines[0] = passage.lines[0].removeprefix(label)
        passage.in_abstract = self._abstract is not None
        self._running = passage

    def _is_running(self, chunk: Chunk) -> bool:
        if same_size(chunk.size, self._body.size):
            return not self._in_references or chunk.lines[0].font == self._body.font
        if self._in_references or chunk.lines[0].marked[0] == RAISE:
            return False
        return self._running is None or same_size(chunk.size, self._running.last.size)

    def _is_scrap(self, chunk: Chunk) -> bool:
        """Too short or too narrow for prose, like the words in a figure."""
        if BULLET.match(chunk.text) and same_size(chunk.size, self._body.size):
            return False
        block = chunk.block
        text = block.text[:2000]
        wordy = sum(word[:2].isalpha() for word in text.split())
        narrow = block.right - block.left < 0.5 * self._body.width
        return wordy < 5 or (narrow and len(FUNCTION_WORD.findall(text)) < 4)

    def _is_flush(self, chunk: Chunk) -> bool:
        left = round(chunk.lines[0].left)
        return any(left - shift in self._margins for shift in range(-1, 2 + round(2 * chunk.size)))

    def _continues(self, passage: Passage, chunk: Chunk) -> bool:
        line = chunk.lines[0]
        if not chunk.opens_block or BULLET.match(line.text) or line.page > passage.last.lines[0].page + 4:
            return False
        if passage.lines[-1].startswith(FORMULA):
            return line.text[0].islower() and passage is self._running
        if line.text[0].islower() and not passage.finished:
            return True
        if passage is not self._running or self._ends_early(passage, line) or run_in_heading(chunk):
            return False
        before = passage.last.lines[-1]
        next_column = line.page > before.page or line.y < before.y
        return not passage.finished or (next_column and not chunk.indented)


def _heads_references(chunk: Chunk) -> bool:
    line = chunk.lines[0]
    return len(chunk.lines) == 1 and not line.text[0].islower() and is_reference_heading(line.text)


def _same_stream(one: Chunk, other: Chunk) -> bool:
    """One line alone may be all in italics, so its font says nothing."""
    same_font = one.foreign == other.foreign or min(len(one.lines), len(other.lines)) == 1
    return same_font and same_size(one.size, other.size)


def _is_cell(chunk: Chunk, floats: Sequence[Float], body: BodyStyle) -> bool:
    """Whether small print is in the style of a table on its page, and is no footnote."""
    first = chunk.block.lines[0]
    sizes = {cell[0].size for table in floats for cell in table.cells[:20]}
    return first.size in sizes and first.marked[0] != RAISE and chunk.block.right - chunk.block.left < 0.95 * body.width
