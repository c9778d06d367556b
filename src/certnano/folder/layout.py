"""Where each part of an output folder lies, and how its records are stored."""

import gzip
import hashlib
import re
import zlib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

import msgspec

from certnano.atomic import replacing
from certnano.errors import OutputError

T = TypeVar("T")


class Stage(StrEnum):
    """Each stage leaves one TriG file and one analysis file per work."""

    PAPERS = "papers"
    DRIFT = "drift"
    """The links to the work."""
    CHAINS = "chains"
    """The chains that start in the work."""


@dataclass(frozen=True, slots=True)
class Layout:
    root: Path

    @property
    def summary(self) -> Path:
        return self.root / "summary.json"

    @property
    def report(self) -> Path:
        return self.root / "report.html"

    @property
    def index(self) -> Path:
        return self.root / "index.trig"

    @property
    def catalogue(self) -> Path:
        return self.root / "analysis" / "catalogue.sqlite"

    @property
    def archive(self) -> Path:
        """Written by ``publish`` and ``retract`` alone."""
        return self.root / "published"

    @property
    def derived(self) -> Path:
        """Can be deleted whenever no command is running."""
        return self.root / ".certnano"

    @property
    def scratch(self) -> Path:
        """Half-written files and papers that wait to be mined."""
        return self.derived / "scratch"

    def trig(self, stage: Stage, work: str) -> Path:
        return self.root / stage / f"{_file_stem(work)}.trig"

    def analysis(self, stage: Stage, work: str) -> Path:
        return self.root / "analysis" / stage / f"{_file_stem(work)}.json.gz"

    def sizes(self, stage: Stage, work: str) -> tuple[int, int]:
        """Of the TriG and analysis files; 0 for one that is absent."""
        return _size(self.trig(stage, work)), _size(self.analysis(stage, work))

    def write(self, path: Path, data: bytes) -> None:
        with replacing(path, scratch=self.scratch) as file:
            file.write(data)

    def save(self, stage: Stage, work: str, record: object) -> None:
        self.write(self.analysis(stage, work), gzip.compress(msgspec.json.encode(record), compresslevel=3, mtime=0))

    def load(self, stage: Stage, work: str, kind: type[T]) -> T:
        """Read an analysis file, or only the fields that ``kind`` names."""
        path = self.analysis(stage, work)
        try:
            return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=kind)
        except (OSError, EOFError, zlib.error, msgspec.DecodeError):
            raise OutputError(f"{path} is missing or damaged; run `certnano mine` again to restore it") from None


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _file_stem(work: str) -> str:
    """Readable, unique, and spread over 256 folders so that none grows huge."""
    digest = hashlib.sha256(work.encode()).hexdigest()
    readable = re.sub(r"[^a-z0-9.]+", "-", work.split("/", 3)[-1].lower())[:80]
    return f"{digest[:2]}/{readable}-{digest[2:16]}"
