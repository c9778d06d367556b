"""The Python API: one function for each main command. Each imports its stage when it is first called."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from certnano.errors import InputError, UnreadableError

if TYPE_CHECKING:
    from nanopub import Nanopub

    from certnano.assertions import Statement
    from certnano.folder import Summary
    from certnano.model.paper import Paper
    from certnano.nanopubs.validation import Validation

PathLike = str | os.PathLike[str]


def mine(
    paths: PathLike | Iterable[PathLike],
    out: PathLike,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    model: PathLike | None = None,
    encoder: PathLike | None = None,
    criteria: PathLike | None = None,
    ontologies: PathLike | Iterable[PathLike] = (),
    ner: str | None = None,
    corrections: PathLike | None = None,
    metadata: PathLike | None = None,
    grobid: str | None = None,
    keep_all: bool = False,
) -> "Summary":
    """Make the folder ``out`` hold the nanopublications of exactly these papers. The summary lists skipped files."""
    from certnano.folder import Options
    from certnano.pipeline.progress import Progress
    from certnano.pipeline.run import Resources, mine_corpus

    if jobs is not None and jobs < 1:
        raise InputError("jobs must be at least 1")
    options = Options.of(
        model=model,
        encoder=encoder,
        criteria=criteria,
        ontologies=_paths(ontologies),
        ner=ner,
        corrections=corrections,
        metadata=metadata,
        grobid=grobid,
        keep_all=keep_all,
    )
    return mine_corpus(_paths(paths), Path(out), options, Resources(jobs=jobs, scheduler=scheduler), Progress()).summary


def read(path: PathLike) -> list["Paper"]:
    """The papers in one file or LaTeX folder."""
    from certnano.readers import read_papers

    try:
        return list(read_papers(Path(path)))
    except UnreadableError as error:
        raise UnreadableError(f"cannot read {path}: {error}") from None


def classify(statements: str | Iterable[str], *, model: PathLike | None = None) -> list["Statement"]:
    """Split each statement into clauses and judge them. ``.weakest.certainty`` is that of the whole statement."""
    from certnano.assertions import classify_statements
    from certnano.certainty import CertaintyModel

    texts = [statements] if isinstance(statements, str) else statements
    return list(classify_statements(texts, CertaintyModel.load(Path(model) if model else None)))


def trace(paper: PathLike, claims: str | Iterable[str], *, model: PathLike | None = None) -> list[dict[str, Any]]:
    """A row for each citing sentence: what it restates in the paper, and whether it is put more or less certainly."""
    from certnano.assertions import AssertionFinder
    from certnano.certainty import CertaintyModel
    from certnano.drift import Linker, tracing

    finder = AssertionFinder(CertaintyModel.load(Path(model) if model else None))
    citing = [tracing.Claim(text) for text in ([claims] if isinstance(claims, str) else claims)]
    traces = tracing.trace(tracing.read_cited(Path(paper), finder), citing, finder, Linker(finder))
    return [traced.as_row() for traced in traces]


def export(folder: PathLike, table: str) -> Iterator[dict[str, Any]]:
    """The rows of ``assertions``, ``triples``, ``drift``, ``chains``, ``papers`` or ``rigour``."""
    from certnano.exports import TABLES
    from certnano.folder import OutputFolder

    if table not in TABLES:
        raise InputError(f"there is no table named {table}; choose from {', '.join(TABLES)}")
    return TABLES[table](OutputFolder.open(Path(folder)))


def query(
    target: PathLike, query: str, *, parameters: Mapping[str, str] | None = None, trusted: Sequence[str] = ()
) -> list[dict[str, Any]]:
    """Run a stored query, a file or SPARQL text on a mined folder or the URL of an endpoint."""
    from certnano.store import select

    return select(os.fspath(target), query, parameters, trusted=trusted).rows


def validate(paths: PathLike | Iterable[PathLike]) -> list["Validation"]:
    """Check the structure, hash, signature and shapes of every nanopublication in these files and folders."""
    from certnano.nanopubs.validation import validate_paths

    return list(validate_paths(_paths(paths)))


def to_library(folder: PathLike, nanopub: str) -> "Nanopub":
    """One nanopublication of a folder, by URI or code, as the ``nanopub`` library's object with every quad kept."""
    from certnano.nanopubs import conversion
    from certnano.publishing import find_nanopub

    return conversion.to_library(find_nanopub(Path(folder), nanopub))


def _paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]
