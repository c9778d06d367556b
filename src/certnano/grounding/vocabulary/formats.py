"""One reader for every format. Importing the parsers is slow, so only compiling does it."""

from collections.abc import Iterator
from pathlib import Path

from certnano.errors import InputError
from certnano.grounding.vocabulary.files import read_vocabulary
from certnano.grounding.vocabulary.mirbase import read_fasta
from certnano.grounding.vocabulary.obo import read_obo
from certnano.grounding.vocabulary.rdf import read_rdf
from certnano.grounding.vocabulary.tables import read_table
from certnano.grounding.vocabulary.terms import Name

_READERS = {"obo": read_obo, "rdf": read_rdf, "table": read_table, "fasta": read_fasta}


def read_names(path: Path) -> Iterator[Name]:
    """Every name in a vocabulary file. A broken file raises InputError with its name and the cause."""
    try:
        format, text = read_vocabulary(path)
        if not text.strip():
            raise InputError("it is empty")
        names = _READERS[format](text)
        first = next(names, None)
        if first is None:
            raise InputError("it holds no term with a name")
        yield first
        yield from names
    except InputError as error:
        raise InputError(f"cannot use the vocabulary {path}: {error}") from None
