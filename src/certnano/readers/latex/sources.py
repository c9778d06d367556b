"""A paper's source files, by their paths within it. Nothing outside the paper can be reached through this."""

import lzma
import os
import posixpath
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO

import webencodings

from certnano.errors import UnreadableError
from certnano.readers.latex.folders import TEX_SUFFIXES, is_companion, is_main_file
from certnano.readers.limits import MAX_FILE_BYTES
from certnano.readers.streams import PieceFile, pieces, too_large, whole

MAX_FILES = 20_000
MAX_SOURCE_BYTES = 100 * 2**20
"""All sources together. Shared bibliographies of 50 MB are common."""
_SUFFIXES = (*TEX_SUFFIXES, ".bbl", ".bib", ".sty")
_DECLARED_ENCODING = re.compile(rb"^[^%\n]{0,200}\\usepackage\[(latin[129]|cp125\d|ansinew|applemac)\]\{inputenc", re.M)
_ENCODING_LABELS = {"ansinew": "cp1252", "applemac": "macintosh", "latin9": "l9"}


class Sources:
    """``load`` gives the bytes of a path, or None if the paper has no such file."""

    def __init__(self, main: str, load: Callable[[str], bytes | None]) -> None:
        self.main = main
        self._load = load
        self._loaded = 0
        declared = _DECLARED_ENCODING.search((load(main) or b"")[: 2**17])
        label = declared[1].decode() if declared else "utf-8"
        self._encoding = _ENCODING_LABELS.get(label, label)

    def path(self, name: str) -> str | None:
        """Where a name in the source leads, or None if that is outside the paper."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.main), name))
        return None if _escapes(path) or _escapes(name.lstrip("./") if name.startswith(".") else name) else path

    def read(self, path: str | None) -> str | None:
        """A byte that is not of the declared encoding comes back as a lone surrogate."""
        data = self._load(path) if path and path.lower().endswith(_SUFFIXES) else None
        if data is None:
            return None
        self._loaded += len(data)
        if self._loaded > MAX_SOURCE_BYTES:
            raise _too_much_source()
        return _decode(data, self._encoding)


def open_sources(path: Path) -> Sources:
    if path.is_dir():
        load = partial(_load_within, path.resolve())
        names = sorted(entry.name for entry in path.iterdir() if entry.suffix.lower() in TEX_SUFFIXES)
        heads = {name: load(name) or b"" for name in names[:MAX_FILES] if not (path / name).is_symlink()}
        return Sources(_main_file(heads, lambda name: (path / name).exists()), load)
    rest = pieces(path)
    head = next(rest, b"")
    if head.startswith(b"PK\x03\x04") or head[257:262] == b"ustar":
        files = _unpack(_zip_members(path) if head.startswith(b"PK") else _tar_members(chain([head], rest)))
        return Sources(_main_file(files, files.__contains__), files.get)
    data = whole(chain([head], rest), MAX_SOURCE_BYTES)
    if path.suffix.lower() not in TEX_SUFFIXES:
        return Sources("main.tex", {"main.tex": data}.get)
    beside = partial(_load_within, path.parent.resolve())
    return Sources(path.name, lambda name: data if name == path.name else beside(name))


def outside(name: str) -> UnreadableError:
    return UnreadableError(f"it asks for {name[:200]}, which is outside the paper; copy that file into its folder")


def _decode(data: bytes, encoding: str) -> str:
    try:
        text: str = webencodings.decode(data, encoding, errors="surrogateescape")[0]
    except UnicodeDecodeError:
        raise UnreadableError("its UTF-16 text is cut off or damaged") from None
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _escapes(path: str) -> bool:
    return path.startswith(("/", "\\", "~", "|")) or path[1:2] == ":" or ".." in re.split(r"[/\\]", path)[:1]


def _load_within(root: Path, name: str) -> bytes | None:
    if "\0" in name or len(name) > 250:
        return None
    file = Path(os.path.realpath(root / name))
    if not file.is_relative_to(root):
        raise outside(name)
    if not file.is_file():
        return None
    if file.stat().st_size > MAX_SOURCE_BYTES:
        raise _too_much_source()
    return file.read_bytes()


def _main_file(files: Mapping[str, bytes], exists: Callable[[str], bool]) -> str:
    """Of the files that declare a document class, the one that looks most like the paper itself."""

    def rank(name: str) -> tuple[bool, int, bool, bool, int]:
        path = PurePosixPath(name)
        return (
            not is_companion(path.name),
            -len(path.parts),
            exists(str(path.with_suffix(".bbl"))),
            path.stem.lower() in ("main", "ms", "paper", "manuscript"),
            len(files[name]) + 5_000 * files[name].count(b"\n\\input"),
        )

    tex = sorted(name for name in files if name.lower().endswith(TEX_SUFFIXES) and "/." not in f"/{name}")
    mains = [name for name in tex if is_main_file(_decode(files[name][: 2**20], "utf-8"))]
    if mains:
        return max(mains, key=rank)
    if tex:
        raise UnreadableError("none of its .tex files has a \\documentclass; only LaTeX is read, not plain TeX")
    raise UnreadableError("it holds no .tex file; if it is an archive of other papers, unpack it")


_Member = tuple[str, int, Callable[[], IO[bytes] | None]]


def _unpack(members: Iterator[_Member]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    total = source = 0
    try:
        for count, (name, size, open_member) in enumerate(members):
            if _escapes(name) or ".." in re.split(r"[/\\]", name):
                raise UnreadableError(f"the archive holds a path that leads out of it: {name[:200]}")
            if count >= MAX_FILES:
                raise UnreadableError(f"the archive holds more than the limit of {MAX_FILES:,} files")
            if (total := total + size) > MAX_FILE_BYTES:
                raise too_large(MAX_FILE_BYTES)
            if name.lower().endswith(_SUFFIXES):
                if (source := source + size) > MAX_SOURCE_BYTES:
                    raise _too_much_source()
                if file := open_member():
                    files[posixpath.normpath(name)] = file.read(size)
    except UnreadableError:
        raise
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError):
        raise UnreadableError("the archive is damaged or cut off; download it again") from None
    except RuntimeError:
        raise UnreadableError("the archive is encrypted, or compressed in a way that is not read; unpack it") from None
    return files


def _zip_members(path: Path) -> Iterator[_Member]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotImplementedError  # zipfile unpacks the other kinds without any bound.
            yield member.filename, member.file_size, partial(archive.open, member)


def _tar_members(stream: Iterator[bytes]) -> Iterator[_Member]:
    with tarfile.open(fileobj=PieceFile(stream), mode="r|") as archive:
        for member in archive:
            yield member.name, member.size, partial(archive.extractfile, member) if member.isfile() else lambda: None
    for _ in stream:  # A cut between two members shows only at the end of the compressed stream.
        pass


def _too_much_source() -> UnreadableError:
    return UnreadableError(f"its sources are larger than the limit of {MAX_SOURCE_BYTES >> 20} MB")
