"""A paper as every reader returns it."""

from dataclasses import dataclass
from enum import StrEnum


class SectionKind(StrEnum):
    ABSTRACT = "abstract"
    INTRODUCTION = "introduction"
    RELATED_WORK = "related_work"
    METHODS = "methods"
    RESULTS = "results"
    DISCUSSION = "discussion"
    CONCLUSION = "conclusion"
    CAPTION = "caption"
    TABLE = "table"
    BACK = "back"
    """Acknowledgements, funding, author contributions, competing interests and the like."""
    OTHER = "other"


@dataclass(frozen=True, slots=True, kw_only=True)
class Identifiers:
    """In the normal forms of ``certnano.identifiers.normalise_ids``."""

    doi: str | None = None
    pmid: str | None = None
    pmcid: str | None = None
    arxiv: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Citation:
    """A citation marker: its span in the sentence, and the keys of the references that it names."""

    start: int
    end: int
    keys: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    """A run of paragraphs under one heading, joined by blank lines. A subsection inherits its parent's kind."""

    title: str
    kind: SectionKind
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence:
    text: str
    section: int
    """Index into ``Paper.sections``."""
    start: int
    """Where ``text`` starts in its section's text."""
    citations: tuple[Citation, ...] = ()
    heading: bool = False
    """A line of plain text that was taken for a title or heading. That is a guess, so the line is kept as text too."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    key: str
    ids: Identifiers = Identifiers()
    title: str | None = None
    year: int | None = None
    authors: tuple[str, ...] = ()
    """Each as ``Surname, Given``, or the surname alone."""
    text: str = ""
    """The entry as printed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """The file that a paper was read from."""

    name: str
    """Without its folder, so that results do not depend on where the corpus lies."""
    format: str
    """One of jats, tei, latex, s2orc, bioc, pdf, text and pubmed."""
    sha256: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    origin: Origin
    ids: Identifiers = Identifiers()
    title: str | None = None
    year: int | None = None
    licence: str | None = None
    """The licence's URL where one is known, else its name as stated."""
    authors: tuple[str, ...] = ()
    """Each as ``Surname, Given``, or the surname alone."""
    sections: tuple[Section, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    references: tuple[Reference, ...] = ()
