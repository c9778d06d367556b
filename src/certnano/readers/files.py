"""Finding the papers under a path. Imports nothing heavy, because a rerun with no changes needs only this."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from certnano.errors import InputError, UnreadableError
from certnano.readers.limits import MAX_COLLECTION_BYTES
from certnano.readers.values import word_set

_COMPRESSED = (".gz", ".bz2", ".xz")
_NOT_PAPERS = word_set("""
    png jpg jpeg gif tif tiff bmp svg eps webp ico heic psd ai mp3 mp4 avi mov wav mkv csv tsv xls xlsx ods ppt pptx
    odp parquet feather npy npz pkl h5 db sqlite ini cfg toml yaml yml log lock tmp bak part crdownload lnk url py pyc
    r rmd ipynb sh js css bib bbl bst blg aux sty cls out toc fls ris enw nbib trig ttl nq nt owl obo rdf rq dtd ent
    xsd xsl fasta fa fastq md5 sha256 onnx
""")
_HOUSEKEEPING = re.compile(r"(?:readme|licen[cs]e|copying|changelog|sources|makefile)(?:\.(?:md|txt|rst))?|~\$.*|.*~")
_LATEX_SOURCES = (".tex", ".ltx", ".bib", ".bbl", ".sty", ".cls")


def discover(paths: Iterable[Path]) -> Iterator[Path]:
    """The files and LaTeX folders to read, sorted and each once. A file that is named outright is never passed over."""
    found: dict[str, Path] = {}
    seen: set[str] = set()
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist")
        for paper in _walk(path, seen) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(paper), paper)
    return iter(sorted(found.values()))


def fingerprint(path: Path) -> str:
    """The SHA-256 of a file, or of the names and contents of a LaTeX folder's sources."""
    try:
        if not path.is_dir():
            return _file_digest(path)
        digest = hashlib.sha256()
        for source in sorted(path.rglob("*")):
            if source.suffix.lower() in _LATEX_SOURCES and source.is_file():
                digest.update(os.fsencode(f"{source.relative_to(path).as_posix()}\0{_file_digest(source)}\n"))
        return digest.hexdigest()
    except OSError as error:
        raise UnreadableError(f"it cannot be opened: {error.strerror}") from None


def inner_suffix(name: str) -> str:
    """The lower-case extension under any compression: ``.nxml`` for ``a.NXML.gz``."""
    stem, suffix = os.path.splitext(name.lower())
    return os.path.splitext(stem)[1] if suffix in _COMPRESSED else suffix


def _file_digest(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise UnreadableError("it is not a regular file")
    if path.stat().st_size > MAX_COLLECTION_BYTES:
        raise UnreadableError(f"it is larger than the limit of {MAX_COLLECTION_BYTES >> 20:,} MB")
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _walk(top: Path, seen: set[str]) -> Iterator[Path]:
    pending = [top]
    while pending:
        folder = pending.pop()
        if (real := os.path.realpath(folder)) in seen or _is_output_folder(folder):
            continue
        seen.add(real)
        try:
            entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "__")))
        except OSError:
            yield folder  # Reading it names the cause.
            continue
        if _is_latex_folder(folder):
            yield folder
            continue
        for entry in entries:
            if entry.is_dir():
                pending.append(entry)
            elif inner_suffix(entry.name)[1:] not in _NOT_PAPERS and not _HOUSEKEEPING.fullmatch(entry.name.lower()):
                yield entry


def _is_latex_folder(folder: Path) -> bool:
    if not any(name.lower().endswith((".tex", ".ltx")) for name in os.listdir(folder)):
        return False
    from certnano.readers.latex import is_latex_folder

    return is_latex_folder(folder)


def _is_output_folder(folder: Path) -> bool:
    try:
        summary = json.loads((folder / "summary.json").read_bytes())
    except (OSError, ValueError, RecursionError):
        return False
    return isinstance(summary, dict) and "certnano" in summary
