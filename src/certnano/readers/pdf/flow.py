"""Chunks in reading order, gathered into headings, whole paragraphs, notes and the reference list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from certnano.model.paper import SectionKind
from certnano.readers.pdf.bibliography import ReferenceLines
from certnano.readers.pdf.blocks import FUNCTION_WORD, BodyStyle, same_size
from certnano.readers.pdf.chunks import BULLET, Chunk, cut_block, ends_early, is_finished, is_named_heading
from certnano.readers.pdf.floats import Float, SortedPage, add_cells
from certnano.readers.pdf.headings import Prominence, is_heading, run_in_heading, title_of
from certnano.readers.pdf.lines import RAISE, Line
from certnano.readers.pdf.order import reading_order
from certnano.readers.sections import is_reference_heading, numbered_level, section_kind

FORMULA = "[formula]"
_NOTICE = re.compile(
    r"^\W{0,3}(?i:key ?words?\b|index terms|ccs concepts|acm reference format|categories and subject desc|general terms"
    r"|citation:|cite this|how to cite|to cite this|copyright\b|correspond(?:ence|ing author)|address correspond|e-?mail"
    r"|(?:manuscript )?received:? (?:on )?(?:\d|[a-z]+\.? \d)|(?:academic |handling )?editor:|edited by|reviewed by"
    r"|permission to make|publisher.s note|open access this|electronic supplementary material the|abbreviations:)"
    r"|^©|^c ?○|(?i:(?:article|work) is (?:an open.access|distributed under|licensed under|licenced under)"
    r"|this is an open.access|contributed equally|whom correspondence)"
)
_MAX_ABSTRACT = 4000
"""Characters, after which a new paragraph belongs to an introduction that has no heading."""


@dataclass(slots=True)
class Heading:
    title: str
    chunk: Chunk | None = None
    """None for one that runs into its paragraph, or that the paper only implies."""
    kind: SectionKind | None = None


@dataclass(slots=True)
class Passage:
    """A paragraph, as the marked text of its lines."""

    last: Chunk
    lines: list[str]
    aside: SectionKind | None = None
    """The kind of a note, which stands outside the running text."""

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
    follower = _Follower(body, chunks)
    following = iter([*chunks[1:], None])
    for page, on_page in zip(pages, ordered, strict=True):
        for chunk in on_page:
            follower.take(chunk, next(following), page.floats)
        follower.flow.items += page.floats
    return follower.flow


class _Follower:
    """Text of each size is a stream of its own, so a sentence carries on past a footnote, a sidebar or a box."""

    def __init__(self, body: BodyStyle, chunks: Sequence[Chunk]) -> None:
        self.flow = Flow()
        self._body = body
        self._margins = {round(c.block.left) for c in chunks if c.block.right - c.block.left > 0.8 * body.width}
        self._has_reference_heading = any(len(c.lines) == 1 and is_reference_heading(c.text) for c in chunks)
        self._streams: list[Passage] = []
        self._running: Passage | None = None
        """The last paragraph under the current heading."""
        self._started = self._in_references = False
        self._abstract_length: int | None = None
        self._heading_styles: set[Prominence] = set()

    def take(self, chunk: Chunk, following: Chunk | None, floats: Sequence[Float]) -> None:
        if self._is_heading(chunk, following):
            self._heading_styles.add(Prominence.of(chunk))
            self._open(Heading(title_of(chunk.text), chunk))
        elif self._is_notice(chunk):
            self._add_notice(chunk)
        elif self._is_reference(chunk):
            self._in_references = True
            self.flow.references.add(chunk)
        elif not self._started and not self._opens_paper(chunk):
            self.flow.front.append(chunk)
        elif chunk.formula:
            self._add_formula(chunk)
        elif not self._add_text(chunk):
            add_cells(floats, chunk.lines)

    def _is_heading(self, chunk: Chunk, following: Chunk | None) -> bool:
        interrupts = self._running is not None and not self._running.finished and not self._stopped_short(chunk)
        if not is_heading(chunk, following, self._body, interrupts=interrupts):
            return False
        text = title_of(chunk.text)
        named = is_named_heading(text)
        if chunk.lines[0].page == 0 and (_NOTICE.match(text) or (named and section_kind(text) is SectionKind.BACK)):
            return is_reference_heading(text) or self._started and self._abstract_length is None and not _NOTICE.match(text)
        if not self._started:
            return named or (numbered_level(text) == 1 and text[0] in "1I" and "," not in text)
        if self._in_references and self.flow.references.size:
            larger = chunk.size > 1.06 * self.flow.references.size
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
            self._abstract_length = 0
        elif heading.kind or (heading.chunk and (kind is SectionKind.INTRODUCTION or numbered_level(heading.title))):
            self._abstract_length = None
        self._started, self._running = True, None
        self._in_references = is_reference_heading(heading.title)
        self.flow.items.append(heading)

    def _is_notice(self, chunk: Chunk) -> bool:
        """The publisher's words on the first pages, or after the last reference."""
        if chunk.lines[0].page > 1 and not self._in_references:
            return False
        text = chunk.text
        notice = _NOTICE.search(text[:300])
        if notice and not text[0].islower():
            return True
        label = run_in_heading(chunk)
        return label is not None and section_kind(label) is SectionKind.BACK and not is_reference_heading(label)

    def _add_notice(self, chunk: Chunk) -> None:
        if chunk.lines[0].page < 2:
            self.flow.front.append(chunk)
        self._in_references = self._in_references and chunk.lines[0].page < 2
        self.flow.items.append(Passage(chunk, [line.marked for line in chunk.lines], SectionKind.BACK))

    def _is_reference(self, chunk: Chunk) -> bool:
        references = self.flow.references
        if self._in_references:
            return references.size is None or same_size(chunk.size, references.size)
        return self._started and references.resumes_at(chunk, may_start=not self._has_reference_heading)

    def _opens_paper(self, chunk: Chunk) -> bool:
        """Whether this is an abstract without a heading of its own, which is then opened."""
        label = run_in_heading(chunk)
        text = chunk.block.text
        wide = chunk.block.right - chunk.block.left > 0.7 * self._body.width
        prose = len(FUNCTION_WORD.findall(text)) >= max(3, len(text) / 110) and len(text) > 150 and "@" not in text
        if (label and section_kind(label.rstrip("—–- "))) or (wide and prose and chunk.size < 1.45 * self._body.size):
            self._open(Heading("Abstract", kind=SectionKind.ABSTRACT))
        return self._started

    def _add_formula(self, chunk: Chunk) -> None:
        if passage := self._running:
            stop = re.search(r"([.,]) ?(?:\(\w+\))?$", chunk.lines[-1].text)
            if passage.lines[-1].startswith(FORMULA):
                passage.lines.pop()
            passage.lines.append(FORMULA + (stop[1] if stop else ""))

    def _add_text(self, chunk: Chunk) -> bool:
        """False for a scrap that is no part of any paragraph."""
        lines = [line.marked for line in chunk.lines]
        stream = next((passage for passage in self._streams if same_size(passage.last.size, chunk.size)), None)
        scrap = self._is_scrap(chunk)
        if stream and self._continues(stream, chunk) and (not scrap or self._is_flush(chunk)):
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
            lines[0] = re.sub(f"^{RAISE}.{{1,4}}?[\ue001] ?", "", lines[0])
        self._streams = [passage, *(other for other in self._streams[:8] if other is not stream)]
        self.flow.items.append(passage)
        return True

    def _start_paragraph(self, passage: Passage) -> None:
        chunk = passage.last
        if self._abstract_length is not None:
            before = self._running.last if self._running else None
            restyled = before and (not same_size(before.size, chunk.size) or before.emphasised > chunk.emphasised)
            if self._abstract_length > _MAX_ABSTRACT or (restyled and self._abstract_length > 300):
                self._open(Heading("", kind=SectionKind.INTRODUCTION))
            else:
                self._abstract_length += len(chunk.text)
        if (label := run_in_heading(chunk)) and passage.lines[0].startswith(label):
            self._open(Heading(label.rstrip(".:—–- ")))
            passage.lines[0] = passage.lines[0].removeprefix(label)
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
        wordy = sum(word[:2].isalpha() for word in block.text.split())
        narrow = block.right - block.left < 0.5 * self._body.width
        return wordy < 5 or (narrow and len(FUNCTION_WORD.findall(block.text)) < 4)

    def _is_flush(self, chunk: Chunk) -> bool:
        left = round(chunk.lines[0].left)
        return any(left - shift in self._margins for shift in range(-1, 2 + round(2 * chunk.size)))

    def _continues(self, passage: Passage, chunk: Chunk) -> bool:
        line = chunk.lines[0]
        if not chunk.opens_block or BULLET.match(line.text) or line.page > passage.last.lines[0].page + 4:
            return False
        if passage.lines[-1].startswith(FORMULA):
            return line.text[0].islower() and passage is self._running
        if passage.last.emphasised != chunk.emphasised and min(len(chunk.lines), len(passage.last.lines)) > 1:
            return False
        if line.text[0].islower() and not passage.finished:
            return True
        if passage is not self._running or self._ends_early(passage, line) or run_in_heading(chunk):
            return False
        before = passage.last.lines[-1]
        next_column = line.page > before.page or line.y < before.y
        return not passage.finished or (next_column and not chunk.indented)
