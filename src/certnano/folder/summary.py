"""``summary.json``: the format's version, the options of the run, and its denominators."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

FORMAT = 1

PathLike = str | os.PathLike[str]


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

    @classmethod
    def of(
        cls,
        *,
        model: PathLike | None,
        encoder: PathLike | None,
        criteria: PathLike | None,
        ontologies: Iterable[PathLike],
        ner: str | None,
        corrections: PathLike | None,
        metadata: PathLike | None,
        grobid: str | None,
        keep_all: bool,
    ) -> Self:
        """From values as a user gives them. Workers and later commands may run in another folder."""

        def absolute(path: PathLike | None) -> str | None:
            return None if path is None else os.path.abspath(path)

        def named(name: PathLike | None) -> str | None:
            return None if name is None else absolute(name) if os.path.isdir(name) else os.fspath(name)

        return cls(
            model=absolute(model),
            encoder=named(encoder),
            criteria=absolute(criteria),
            ontologies=tuple(map(os.path.abspath, ontologies)),
            ner=named(ner),
            corrections=absolute(corrections),
            metadata=absolute(metadata),
            grobid=grobid,
            keep_all=keep_all,
        )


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
