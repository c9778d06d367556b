"""A paper as its source gives it, before citations and cross-references can be printed."""

from dataclasses import dataclass, field
from typing import TypeAlias

from certnano.model.paper import SectionKind
from certnano.readers.latex.tokens import Node


@dataclass(frozen=True, slots=True)
class Cite:
    command: str
    """Without its backslash, in lower case."""
    keys: tuple[str, ...]
    before: str = ""
    after: str = ""


@dataclass(frozen=True, slots=True)
class CrossReference:
    command: str
    labels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Raised:
    text: str


@dataclass(frozen=True, slots=True)
class SoftSpace:
    """``\\xspace``: a space unless punctuation follows."""


Piece: TypeAlias = str | Cite | CrossReference | Raised | SoftSpace


@dataclass(frozen=True, slots=True)
class Heading:
    title: list[Piece]
    level: int
    kind: SectionKind | None = None


@dataclass(slots=True)
class Aside:
    kind: SectionKind
    title: str
    paragraphs: list[list[Piece]]


@dataclass(slots=True)
class Draft:
    items: list[Heading | Aside | list[Piece]] = field(default_factory=list)
    """A list is a paragraph of the running text."""
    labels: dict[str, tuple[str, str]] = field(default_factory=dict)
    """What each label names, and its number: ``("Figure", "2")``."""
    cited: dict[str, None] = field(default_factory=dict)
    """The keys in the order of their first citation."""
    declared: dict[str, list[list[Node]]] = field(default_factory=dict)
    """The arguments of commands such as ``\\title``, and the body of ``thebibliography``."""
    settings: list[str] = field(default_factory=list)
    """The class, packages and styles with their options, which decide how citations look."""
    began: bool = False
