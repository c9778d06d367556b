"""Articles in a tar or zip archive, such as PubMed Central's packages. Nothing is unpacked to disk."""

import io
import re
import tarfile
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from certnano.errors import UnreadableError
from certnano.readers import limits
from certnano.readers.streams import PieceFile, check_unpacked, pieces, too_large

_SUFFIXES = (".xml", ".nxml")
_ARTICLE = re.compile(rb"<(?:article|TEI|PubmedArticleSet|pmc-articleset)[\s>]")


def articles_in(path: Path, *, zipped: bool) -> Iterator[tuple[str, bytes]]:
    """The name and content of each XML file that holds papers. An archive of LaTeX sources has none."""
    try:
        for name, data in _zipped(path) if zipped else _tarred(path):
            if _ARTICLE.search(data, 0, 2**16):
                yield name, data
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        raise UnreadableError(f"the archive is damaged or encrypted ({error})") from None


def _tarred(path: Path) -> Iterator[tuple[str, bytes]]:
    stream = pieces(path)
    with tarfile.open(fileobj=io.BufferedReader(PieceFile(stream)), mode="r|") as archive:
        for count, member in enumerate(archive):
            _check_count(count)
            if member.isfile() and _wanted(member.name) and (file := archive.extractfile(member)):
                yield member.name, _content(file)
    deque(stream, maxlen=0)  # A cut between two members shows only at the end of the compressed stream.


def _zipped(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        _check_count(len(archive.infolist()))
        members = [member for member in archive.infolist() if _wanted(member.filename)]
        check_unpacked(sum(member.file_size for member in members), path.stat().st_size)
        for member in members:
            with archive.open(member) as file:
                yield member.filename, _content(file)


def _wanted(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES) and not name.rpartition("/")[2].startswith(".")


def _check_count(count: int) -> None:
    if count > limits.MAX_ARCHIVE_MEMBERS:
        raise UnreadableError(f"it holds more than the limit of {limits.MAX_ARCHIVE_MEMBERS:,} files; unpack it")


def _content(file: IO[bytes]) -> bytes:
    data = file.read(limits.MAX_DOCUMENT_BYTES + 1)
    if len(data) > limits.MAX_DOCUMENT_BYTES:
        raise too_large(limits.MAX_DOCUMENT_BYTES)
    return data
