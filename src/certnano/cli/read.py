"""``certnano read``: what the readers make of a file."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from certnano.cli.output import Format, FormatOption, emit, say

if TYPE_CHECKING:
    from certnano.model.paper import Paper

app = typer.Typer()
_SENTENCE_COLUMNS = ("file", "doi", "section", "kind", "text", "cites")


@app.command()
def read(
    paths: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Papers, or folders of them; - for standard input.")
    ],
    format: FormatOption = Format.TABLE,
    metadata: Annotated[
        Path | None, typer.Option(metavar="CSV", help="A table of DOI, title, year and licence by file name.")
    ] = None,
    grobid: Annotated[str | None, typer.Option(metavar="URL", help="Send PDFs to your own GROBID server.")] = None,
) -> None:
    """Show a paper's metadata, sentences, citations and references.

    JSON Lines has a row for each paper; the table and CSV have a row for each sentence.
    """
    failures: list[Path] = []
    papers = _papers(paths, metadata, grobid, failures)
    if format is Format.JSONL:
        emit(map(_paper_row, papers), format)
    elif format is Format.CSV:
        emit((row for paper in papers for row in _sentence_rows(paper)), format, columns=_SENTENCE_COLUMNS)
    else:
        for paper in papers:
            _show(paper)
    if failures:
        raise typer.Exit(1)


def _papers(paths: list[Path], metadata: Path | None, grobid: str | None, failures: list[Path]) -> Iterator["Paper"]:
    from certnano.errors import InputError, UnreadableError
    from certnano.readers import MetadataTable, discover, read_papers
    from certnano.readers.single import as_file

    table = MetadataTable.load(metadata) if metadata else None
    with ExitStack() as stack:
        named = {path: stack.enter_context(as_file(path)) for path in dict.fromkeys(paths)}
        piped, files = named.get(Path("-")), list(discover(named.values()))
        if not files:
            raise InputError(f"no papers found in {', '.join(map(str, paths))}")
        for file in files:
            try:
                for paper in read_papers(file, grobid=grobid):
                    yield table.apply(paper) if table else paper
            except UnreadableError as error:
                say(f"error {error.code}: cannot read {'standard input' if file == piped else file}: {error}")
                failures.append(file)


def _paper_row(paper: "Paper") -> dict[str, object]:
    from dataclasses import asdict

    return {
        **asdict(paper.ids),
        "title": paper.title,
        "year": paper.year,
        "licence": paper.licence,
        "authors": paper.authors,
        "file": paper.origin.name,
        "format": paper.origin.format,
        "sections": [asdict(section) for section in paper.sections],
        "sentences": [
            {
                "text": sentence.text,
                "section": paper.sections[sentence.section].title,
                "kind": paper.sections[sentence.section].kind,
                "section_index": sentence.section,
                "start": sentence.start,
                "end": sentence.start + len(sentence.text),
                "cites": list(dict.fromkeys(key for citation in sentence.citations for key in citation.keys)),
                "markers": [asdict(citation) for citation in sentence.citations],
            }
            for sentence in paper.sentences
        ],
        "references": [
            {
                "key": reference.key,
                **asdict(reference.ids),
                "title": reference.title,
                "year": reference.year,
                "authors": reference.authors,
                "text": reference.text,
            }
            for reference in paper.references
        ],
    }


def _sentence_rows(paper: "Paper") -> Iterator[dict[str, object]]:
    for sentence in paper.sentences:
        section = paper.sections[sentence.section]
        cites = list(dict.fromkeys(key for citation in sentence.citations for key in citation.keys))
        cells = (paper.origin.name, paper.ids.doi, section.title, section.kind, sentence.text, cites)
        yield dict(zip(_SENTENCE_COLUMNS, cells, strict=True))


def _show(paper: "Paper") -> None:
    cited = {key for sentence in paper.sentences for citation in sentence.citations for key in citation.keys}
    summary = {
        "title": paper.title,
        "doi": paper.ids.doi,
        "year": paper.year,
        "licence": paper.licence,
        "file": f"{paper.origin.name} ({paper.origin.format})",
        "sentences": len(paper.sentences),
        "references cited": f"{len(cited)} of {len(paper.references)}",
    }
    emit([summary], Format.TABLE)
    print()
    if paper.sentences:
        emit(_sentence_rows(paper), Format.TABLE, table=_SENTENCE_COLUMNS[2:])
        print()
