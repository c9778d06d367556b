"""Tells a folder that is one LaTeX paper from a corpus that has some ``.tex`` files in it."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

TEX_SUFFIXES = (".tex", ".ltx")
_HEAD_BYTES = 2**20
_MAX_ENTRIES = 5_000
_COMMENT = re.compile(r"(?<!\\)%.*")
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\]]{0,2000}\])?\s*\{(?!standalone|subfiles|beamer|letter)")
_INPUT = re.compile(r"\\(?:input|include|subfile|import|subimport)\b")
_COMPANION = re.compile(r"supp|appendi|rebuttal|response|cover|letter|template|sample|instruction|_old|^si\b", re.I)
_OTHER_PAPER = re.compile(r".*(?<!\.run)\.(?:n?xml|tei|tgz|tar)(?:\.gz)?|[\d.v]+\.gz", re.IGNORECASE)


def is_main_file(source: str) -> bool:
    return _CLASS.search(_COMMENT.sub("", source)) is not None


def is_companion(name: str) -> bool:
    """Whether a file's name says that it goes with a paper, as a supplement does."""
    return _COMPANION.search(name) is not None


def is_latex_folder(path: Path) -> bool:
    """True if a main file lies directly in the folder, and nothing in it looks like another paper."""
    try:
        files = list(islice(_files(path), _MAX_ENTRIES))
        sources = {file: _head(file) for file in files if file.suffix.lower() in TEX_SUFFIXES}
    except OSError:
        return False
    mains = [file for file, source in sources.items() if file.parent == path and is_main_file(source)]
    if not mains or any(_OTHER_PAPER.fullmatch(file.name) for file in files):
        return False
    in_parts = any(_INPUT.search(sources[main]) for main in mains)
    papers = [file for file, source in sources.items() if is_main_file(source) and not is_companion(file.name)]
    if len(papers) > 1 and not in_parts:
        return False
    text = "".join(sources.values())
    own = {file.stem for file in sources} | {"README", "00README", "readme", "LICENSE"}
    unexplained = [
        file
        for file in files
        if file.suffix.lower() in (".pdf", ".txt", ".md", ".json")
        and file.stem not in own
        and file.stem.removesuffix("-eps-converted-to") not in text
    ]
    # Authors leave unused figures about, so a real project may have some files that its source does not name.
    return in_parts or len(unexplained) <= text.count("\\includegraphics")


def _files(path: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith((".", "__")))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))


def _head(file: Path) -> str:
    if not file.is_file():
        return ""
    with file.open("rb") as stream:
        return _COMMENT.sub("", stream.read(_HEAD_BYTES).replace(b"\0", b"").replace(b"\r", b"\n").decode("latin-1"))
