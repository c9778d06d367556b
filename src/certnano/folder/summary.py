"""``summary.json``: the format's version, the options of the run, and its denominators."""

from dataclasses import dataclass, field

FORMAT = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """What decides the content of a run. Paths are absolute."""

    model: str | None = None
    encoder: str | None = None
    criteria: str | None = None
    ontologies: tuple[str, ...] = ()
    ner: str | None = None
    corrections: str | None = None
    metadata: str | None = None
    grobid: str | None = None
    keep_all: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class FileNote:
    file: str
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """What a mined folder holds."""

    certnano: str
    """The version that wrote it."""
    format: int = FORMAT
    options: Options = Options()
    files: int = 0
    papers: int = 0
    skipped: tuple[FileNote, ...] = ()
    duplicates: tuple[FileNote, ...] = ()
    """Files whose paper was mined from a better source."""
    sentences: int = 0
    assertions: dict[str, int] = field(default_factory=dict)
    """Assertion nanopublications by category."""
    triples: int = 0
    references: int = 0
    references_resolved: int = 0
    """References to another paper of the corpus."""
    links: dict[str, int] = field(default_factory=dict)
    """Pairs of a citing assertion and a cited paper of the corpus, by verdict."""
    chains: int = 0
    nanopubs: int = 0
    unmatched_corrections: tuple[str, ...] = ()
