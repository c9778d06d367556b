"""The append-only record of all that was released for sending.

Each command that releases something adds one batch: ``NNNNNN.jsonl`` with every signed text, which outlives the mined
file that it came from, and ``NNNNNN.trig`` with those that the command minted itself, for the store. A batch is whole
on disk before any of it is sent.
"""

import shutil
import tempfile
import threading
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Self

import msgspec

from certnano.atomic import replacing
from certnano.errors import OutputError
from certnano.nanopubs import trig
from certnano.nanopubs.nanopub import Nanopub
from certnano.publishing.inventory import Signer
from certnano.publishing.ledger import Ledger

FORMAT = 1


class Entry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One released nanopublication. The fields that it shares with ``Item`` mean the same."""

    uri: str
    kind: str
    """A mined kind, or definition, introduction, selection (an index of what was sent) or retraction."""
    subject: str
    signer: Signer
    label: str = ""
    result: str = ""
    finding: str = ""
    refers: tuple[str, ...] = ()
    works: tuple[str, ...] = ()
    example: bool = False
    supersedes: tuple[str, ...] = ()
    retracts: str | None = None
    bars: bool = False
    """Whether the retracted finding is to stay unpublished."""


class _Line(msgspec.Struct):
    entry: Entry
    trig: str


class _Format(msgspec.Struct):
    format: int


class Archive:
    """What is added stays in an unnamed temporary file until ``commit``, so a dry run leaves no trace."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.entries: dict[str, Entry] = {}
        """By URI, in the order of release."""
        self.retractions: dict[str, Entry] = {}
        """By the URI that they retract."""
        self._versions: dict[str, list[Entry]] = {}
        self._places: dict[str, tuple[Path | None, int]] = {}
        self._lock = threading.Lock()
        self._check_format()
        batches = sorted(folder.glob("[0-9]*.jsonl"))
        for batch in batches:
            self._read(batch)
        self._batch = folder / f"{len(batches) + 1:06}.jsonl"
        if self._batch.exists():
            raise OutputError(f"a numbered file is missing from {folder}; restore it from a backup")
        self.ledgers = [Ledger.read(path) for path in sorted(folder.glob("ledgers/*.log"))]
        self._files = ExitStack()
        self._lines, self._minted = (self._files.enter_context(tempfile.TemporaryFile()) for _ in range(2))  # noqa: SIM115

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()
        for ledger in self.ledgers:
            ledger.close()

    def versions(self, subject: str, key: str | None = None) -> list[Entry]:
        """Oldest first."""
        return [entry for entry in self._versions.get(subject, ()) if key in (None, entry.signer.key)]

    def ledger(self, server: str, *, test: bool) -> Ledger:
        for ledger in self.ledgers:
            if (ledger.server, ledger.test) == (server, test):
                return ledger
        path = self._folder / "ledgers" / Ledger.file_name(server, test=test)
        self.ledgers.append(Ledger(server, test=test, path=path))
        return self.ledgers[-1]

    def in_force(self, ledger: Ledger) -> list[Entry]:
        """What the server may hold, and is not known to hold a successor or retraction of."""
        held = [entry for uri, entry in self.entries.items() if uri in ledger.sent]
        confirmed = (entry for entry in held if entry.uri in ledger.confirmed)
        withdrawn = {uri for entry in confirmed for uri in (*entry.supersedes, entry.retracts)}
        return [entry for entry in held if entry.uri not in withdrawn]

    def with_references(self, uris: Iterable[str]) -> list[Entry]:
        """These and all that they refer to, each after its references."""
        wanted = set(uris)
        for entry in reversed(self.entries.values()):
            if entry.uri in wanted:
                wanted.update(entry.refers)
        return [entry for uri, entry in self.entries.items() if uri in wanted]

    def add(self, entry: Entry, nanopub: Nanopub, *, minted: bool) -> None:
        if entry.uri in self.entries:
            return
        text = trig.to_trig(nanopub)
        self._note(entry, None, self._lines.seek(0, 2))
        self._lines.write(msgspec.json.encode(_Line(entry, text)) + b"\n")
        if minted:
            self._minted.write((text.removeprefix(trig.HEADER) if self._minted.tell() else text).encode())

    def text(self, uri: str) -> bytes:
        """A TriG document."""
        batch, offset = self._places[uri]
        with self._lock, ExitStack() as stack:
            file: IO[bytes] = stack.enter_context(batch.open("rb")) if batch else self._lines
            file.seek(offset)
            return msgspec.json.decode(file.readline(), type=_Line).trig.encode()

    def commit(self) -> None:
        """Write what was added as a new batch. Call it once."""
        if not self._lines.seek(0, 2):
            return
        if not (marker := self._folder / "format.json").exists():
            with replacing(marker) as file:
                file.write(msgspec.json.encode(_Format(FORMAT)) + b"\n")
        # A TriG file without its batch was left by a crash, and nothing of it was sent.
        self._batch.with_suffix(".trig").unlink(missing_ok=True)
        for source, path in (self._minted, self._batch.with_suffix(".trig")), (self._lines, self._batch):
            if source.seek(0, 2):
                source.seek(0)
                with replacing(path) as file:
                    shutil.copyfileobj(source, file)

    def _check_format(self) -> None:
        marker = self._folder / "format.json"
        try:
            if marker.exists() and msgspec.json.decode(marker.read_bytes(), type=_Format).format > FORMAT:
                raise OutputError(f"{self._folder} was written by a newer certnano; upgrade to use it")
        except msgspec.DecodeError:
            raise OutputError(f"{marker} is damaged; restore it from a backup") from None

    def _read(self, batch: Path) -> None:
        offset = 0
        with batch.open("rb") as file:
            for number, line in enumerate(file, start=1):
                try:
                    self._note(msgspec.json.decode(line, type=_Line).entry, batch, offset)
                except msgspec.DecodeError:
                    raise OutputError(f"line {number} of {batch} is damaged; restore the file from a backup") from None
                offset += len(line)

    def _note(self, entry: Entry, batch: Path | None, offset: int) -> None:
        self.entries[entry.uri] = entry
        self._places[entry.uri] = batch, offset
        self._versions.setdefault(entry.subject, []).append(entry)
        if entry.retracts:
            self.retractions[entry.retracts] = entry
