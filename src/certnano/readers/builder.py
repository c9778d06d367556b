"""Paragraphs in, Paper out. Every reader ends here, so that all formats give the same sections and sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from certnano.errors import UnreadableError
from certnano.model.paper import Citation, Identifiers, Origin, Paper, Reference, Section, SectionKind, Sentence
from certnano.readers.author_year import with_authors
from certnano.readers.grouping import CitationGrouper
from certnano.readers.limits import MAX_PAPER_CHARACTERS
from certnano.readers.markers import find_markers, find_unlisted_markers, keys_in_order
from certnano.readers.paragraph import Paragraph, tidy
from certnano.readers.sections import is_appendix, numbered_level, section_kind
from certnano.readers.splitter import split_sentences

_NO_IDS = Identifiers()
_LONGEST_FRONT = 2000
_LONGEST_ABSTRACT = 5000
_OPENING = (SectionKind.INTRODUCTION, SectionKind.RESULTS)
_CLOSING = (SectionKind.CONCLUSION, SectionKind.BACK)
_SUBDIVIDED = (SectionKind.METHODS, SectionKind.RESULTS, SectionKind.DISCUSSION, SectionKind.CAPTION)


@dataclass(slots=True)
class _Draft:
    title: str
    kind: SectionKind
    level: int = 0
    paragraphs: list[Paragraph] = field(default_factory=list)
    opens_with_heading: bool = False


class PaperBuilder:
    def __init__(self, origin: Origin) -> None:
        self._origin = origin
        self._current = _Draft("", SectionKind.OTHER)
        self._drafts = [self._current]
        self._open: list[_Draft] = []
        self._characters = 0

    def heading(self, title: str, level: int | None = 1, kind: SectionKind | None = None) -> None:
        """Start a section. Without a ``level``, its number gives one, or else what it says."""
        title = tidy(title)
        named = section_kind(title)
        at_front = self._characters < _LONGEST_FRONT and all(draft.kind is SectionKind.OTHER for draft in self._open)
        if at_front and title.lower() == "summary":
            named = SectionKind.ABSTRACT
        if level is None:
            level = numbered_level(title) or self._guess_level(title, kind or named)
        while self._open and self._open[-1].level >= level:
            self._open.pop()
        inherited = self._open[-1].kind if self._open else SectionKind.OTHER
        self._current = _Draft(title, kind or _settle(named, inherited), level)
        self._open.append(self._current)
        self._drafts.append(self._current)

    def guessed_heading(self, line: str, kind: SectionKind | None = None) -> None:
        """Start a section at a line that only looks like a heading, and keep the line as its first paragraph."""
        self.heading(line, None, kind)
        self.paragraph(line)
        self._current.opens_with_heading = True

    def resume(self, level: int) -> None:
        """Go back to the section that is open at ``level``, for text that follows its subsections."""
        while self._open and self._open[-1].level > level:
            self._open.pop()
        parent = self._open[-1] if self._open else _Draft("", SectionKind.OTHER)
        if parent is not self._current:
            self._current = _Draft(parent.title, parent.kind, parent.level)
            self._drafts.append(self._current)

    def paragraph(self, paragraph: Paragraph | str) -> None:
        self._add(self._current, paragraph)

    def aside(self, kind: SectionKind, title: str, paragraphs: Iterable[Paragraph | str]) -> None:
        """Add a caption, table or note as a section of its own, after the running one and without ending it."""
        draft = _Draft(tidy(title), kind)
        self._drafts.append(draft)
        for paragraph in paragraphs:
            self._add(draft, paragraph)

    def build(
        self,
        *,
        ids: Identifiers = _NO_IDS,
        title: str | None = None,
        year: int | None = None,
        licence: str | None = None,
        authors: Iterable[str] = (),
        references: Iterable[Reference] = (),
        find_citations: bool = False,
        allow_empty: bool = False,
    ) -> Paper:
        """With ``find_citations``, markers are looked for in the text, for formats that do not tag them."""
        _gather_abstract(self._drafts)
        drafts = [draft for draft in self._drafts if draft.paragraphs]
        if not drafts and not allow_empty:
            raise UnreadableError("it has no abstract and no body text")
        _name_introduction(drafts)
        by_key: dict[str, Reference] = {}
        for reference in references:
            by_key.setdefault(reference.key, reference)
        paragraphs = [paragraph for draft in drafts for paragraph in draft.paragraphs]
        markers: list[list[Citation]] = [[] for _ in paragraphs]
        if find_citations and by_key:
            markers = find_markers(paragraphs, list(by_key.values()))
        elif find_citations:
            markers = find_unlisted_markers(paragraphs)
            by_key = {key: Reference(key=key) for key in keys_in_order(markers)}
        found = iter(markers)
        grouper = CitationGrouper(list(by_key))
        sentences: list[Sentence] = []
        for section, draft in enumerate(drafts):
            offset = 0
            for paragraph in draft.paragraphs:
                tagged = [with_authors(paragraph.text, citation) for citation in paragraph.citations]
                citations = grouper.group(paragraph.text, tagged + next(found))
                heading = draft.opens_with_heading and offset == 0
                sentences.extend(_sentences(paragraph.text, citations, section, offset, heading))
                offset += len(paragraph.text) + 2
        return Paper(
            origin=self._origin,
            ids=ids,
            title=tidy(title or "") or None,
            year=year,
            licence=tidy(licence or "") or None,
            authors=tuple(filter(None, map(tidy, authors))),
            sections=tuple(
                Section(title=draft.title, kind=draft.kind, text="\n\n".join(part.text for part in draft.paragraphs))
                for draft in drafts
            ),
            sentences=tuple(sentences),
            references=tuple(by_key.values()),
        )

    def _add(self, draft: _Draft, paragraph: Paragraph | str) -> None:
        paragraph = Paragraph(paragraph) if isinstance(paragraph, str) else paragraph
        if not paragraph.text or paragraph.text.isspace():
            return
        paragraph = paragraph.tidied()
        self._characters += len(paragraph.text)
        if self._characters > MAX_PAPER_CHARACTERS:
            raise UnreadableError(f"its text is longer than the limit of {MAX_PAPER_CHARACTERS:,} characters")
        if paragraph.text:
            draft.paragraphs.append(paragraph)

    def _guess_level(self, title: str, named: SectionKind | None) -> int:
        """The level of a heading that has neither a number nor markup."""
        if not self._open or named in _CLOSING or is_appendix(title):
            return 1
        top, last = self._open[0], self._open[-1]
        if numbered_level(top.title) and top.kind not in (*_CLOSING, SectionKind.INTRODUCTION):
            return last.level + 1 if numbered_level(last.title) else last.level
        return 2 if named is None and top.kind in _SUBDIVIDED else 1


def _gather_abstract(drafts: Sequence[_Draft]) -> None:
    """Without levels, the parts of a structured abstract look like sections. The body repeats them."""
    kinds = [draft.kind for draft in drafts]
    if SectionKind.ABSTRACT not in kinds or SectionKind.CONCLUSION not in kinds:
        return
    end = kinds.index(SectionKind.CONCLUSION) + 1
    parts = drafts[kinds.index(SectionKind.ABSTRACT) : end]
    afresh = any(kind in kinds[:end] and kind in kinds[end:] for kind in _OPENING)
    if afresh and sum(len(paragraph.text) for part in parts for paragraph in part.paragraphs) < _LONGEST_ABSTRACT:
        for part in parts:
            part.kind = SectionKind.ABSTRACT


def _name_introduction(drafts: Sequence[_Draft]) -> None:
    """Some journals print no heading over the introduction: it is the untitled text between abstract and results."""
    kinds = [draft.kind for draft in drafts]
    if SectionKind.INTRODUCTION not in kinds and SectionKind.RESULTS in kinds:
        for previous, draft in pairwise(drafts[: kinds.index(SectionKind.RESULTS)]):
            if draft.kind is SectionKind.OTHER and not draft.title and previous.kind is SectionKind.ABSTRACT:
                draft.kind = SectionKind.INTRODUCTION


def _settle(named: SectionKind | None, inherited: SectionKind) -> SectionKind:
    """A subsection is of its parent's kind, so "Results" in a structured abstract is still the abstract."""
    if inherited is SectionKind.OTHER:
        return named or inherited
    closing = named in (SectionKind.CONCLUSION, SectionKind.DISCUSSION) and inherited in (
        SectionKind.RESULTS,
        SectionKind.DISCUSSION,
    )
    return named if named and (closing or named is SectionKind.BACK) else inherited


def _sentences(
    text: str, citations: Sequence[Citation], section: int, offset: int, heading: bool
) -> Iterator[Sentence]:
    position = 0
    for start, end in split_sentences(text, citations):
        inside = []
        while position < len(citations) and citations[position].start < end:
            citation = citations[position]
            inside.append(Citation(start=citation.start - start, end=citation.end - start, keys=citation.keys))
            position += 1
        yield Sentence(
            text=text[start:end], section=section, start=offset + start, citations=tuple(inside), heading=heading
        )
