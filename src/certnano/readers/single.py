"""Reading for commands that take a paper by name or on standard input."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from certnano.errors import InputError, UnreadableError
from certnano.model.paper import Paper
from certnano.readers.dispatch import read_papers
from certnano.userfiles import read_bytes


@contextmanager
def as_file(path: Path) -> Iterator[Path]:
    """The path itself, or for ``-`` a temporary copy of standard input."""
    if str(path) != "-":
        yield path
        return
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, "stdin")
        copy.write_bytes(read_bytes(path))
        yield copy


def read_one(path: Path) -> Paper:
    with as_file(path) as file:
        try:
            papers = list(islice(read_papers(file), 2))
        except UnreadableError as error:
            raise UnreadableError(f"cannot read {path}: {error}") from None
    if len(papers) != 1:
        raise InputError(f"{path} holds {'several papers' if papers else 'no paper'}; give a file with just one")
    return papers[0]
