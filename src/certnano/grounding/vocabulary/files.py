"""Finding, fingerprinting and opening vocabulary files."""

import gzip
import hashlib
import zipfile
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from certnano.errors import InputError
from certnano.userfiles import decode

MAX_BYTES = 2**30
FORMATS = {
    ".obo": "obo",
    **dict.fromkeys((".owl", ".rdf", ".ttl", ".nt"), "rdf"),
    **dict.fromkeys((".tsv", ".csv", ".txt"), "table"),
    **dict.fromkeys((".fa", ".fasta"), "fasta"),
}
_ARCHIVES = (".gz", ".zip")
_NOT_VOCABULARIES = (".", "~$", "readme", "licen", "__macosx")


def vocabulary_files(vocabularies: Sequence[Path]) -> list[Path]:
    """The files in the order given, each once; a folder stands for the vocabularies in and below it, by name."""
    files: dict[Path, Path] = {}
    for path in vocabularies:
        if not path.exists():
            raise InputError(f"the vocabulary {path} does not exist")
        found = [path]
        if path.is_dir():
            found = sorted(file for file in path.rglob("*") if file.is_file() and _is_wanted(file.relative_to(path)))
            if not found:
                raise InputError(f"the folder {path} holds no vocabulary: no file ends in {', '.join(FORMATS)}")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def vocabulary_digest(vocabularies: Sequence[Path], ner: str | None = None) -> str:
    """Changes whenever grounding could: with the files, their order, the NER model or certnano's own rules."""
    parts = [_rules_digest(), *map(file_digest, vocabulary_files(vocabularies))]
    if ner:
        model = Path(model_and_linker(ner)[0])
        saved = sorted(file for file in model.rglob("*") if file.is_file())
        parts += [Path(ner).name, *map(_sha256, saved)]
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()


def model_and_linker(ner: str) -> tuple[str, str]:
    """Split ``MODEL+LINKER``. A folder may have a plus sign in its own name."""
    model, plus, linker = ner.rpartition("+")
    return (model, linker) if plus and not Path(ner).is_dir() else (ner, "")


def file_digest(path: Path) -> str:
    """Names the compiled form of one file."""
    return hashlib.sha256(f"{_rules_digest()} {_suffix(path)} {_sha256(path)}".encode(errors="replace")).hexdigest()


def read_vocabulary(path: Path) -> tuple[str, str]:
    """The file's format and its text, out of its archive if it has one."""
    try:
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                members = [member for member in archive.namelist() if _is_wanted(Path(member))]
                if len(members) != 1:
                    raise InputError(f"the archive holds {len(members)} vocabularies; it must hold exactly one")
                with archive.open(members[0]) as member:
                    return _format(Path(members[0])), _text(member.read(MAX_BYTES + 1))
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return _format(path), _text(file.read(MAX_BYTES + 1))
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"it is damaged or cannot be opened ({error})") from None


def _text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"it holds more than {MAX_BYTES >> 30} GB of text; use a subset")
    text = decode(data)
    if text[:500].lstrip().lower().startswith(("<!doctype html", "<html")):
        raise InputError("it is a web page; download the file itself")
    return text


def _format(path: Path) -> str:
    if _suffix(path) not in FORMATS:
        raise InputError(f"its name must end in one of {', '.join(FORMATS)}, with or without .gz or .zip")
    return FORMATS[_suffix(path)]


def _suffix(path: Path) -> str:
    return (Path(path.stem) if path.suffix.lower() in _ARCHIVES else path).suffix.lower()


def _is_wanted(path: Path) -> bool:
    named_as_one = _suffix(path) in FORMATS or path.suffix.lower() == ".zip"
    return named_as_one and not any(part.lower().startswith(_NOT_VOCABULARIES) for part in path.parts)


def _sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read the vocabulary {path}: {error.strerror}") from None


@cache
def _rules_digest() -> str:
    package = Path(__file__).parents[1]
    sources = sorted([*package.rglob("*.py"), *package.rglob("*.txt")])
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
