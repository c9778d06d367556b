"""What one server was sent and what it was seen to hold: a header line, then one line per event."""

import hashlib
import os
import re
import threading
from pathlib import Path
from typing import BinaryIO, Self

import msgspec

from certnano.atomic import replacing
from certnano.errors import OutputError

_EVENT = re.compile(rb"(sent|confirmed) (\S+/RA[A-Za-z0-9_-]{43})\n")


class _Header(msgspec.Struct):
    server: str
    test: bool


class Ledger:
    """A ledger without a path is kept in memory."""

    def __init__(self, server: str, *, test: bool, path: Path | None = None) -> None:
        self.server, self.test = server, test
        self.sent: set[str] = set()
        """All that the server may hold, the confirmed included."""
        self.confirmed: set[str] = set()
        self._path = path
        self._file: BinaryIO | None = None
        self._lock = threading.Lock()

    @classmethod
    def read(cls, path: Path) -> Self:
        with path.open("rb") as file:
            try:
                header = msgspec.json.decode(file.readline(), type=_Header)
            except msgspec.DecodeError:
                raise OutputError(f"the first line of {path} is damaged; restore the file from a backup") from None
            ledger = cls(header.server, test=header.test, path=path)
            # A line that a crash cut short is ignored: the server is asked again.
            for event in filter(None, map(_EVENT.fullmatch, file)):
                ledger._apply(event[1].decode(), event[2].decode())
        return ledger

    @staticmethod
    def file_name(server: str, *, test: bool) -> str:
        readable = re.sub(r"[^a-z0-9.]+", "-", server.partition("://")[2].lower())[:80]
        return f"{readable}-{hashlib.sha256(f'{server} {test}'.encode()).hexdigest()[:8]}.log"

    def record(self, event: str, uri: str) -> None:
        """``sent`` is recorded before the request leaves, and ``confirmed`` after the hashes were compared."""
        with self._lock:
            if self._path:
                self._file = self._file or self._open(self._path)
                self._file.write(f"{event} {uri}\n".encode())
            self._apply(event, uri)

    def close(self) -> None:
        with self._lock:
            if self._file:
                os.fsync(self._file.fileno())
                self._file.close()
                self._file = None

    def _open(self, path: Path) -> BinaryIO:
        if not path.exists():
            with replacing(path) as new:
                new.write(msgspec.json.encode(_Header(self.server, self.test)) + b"\n")
        file = path.open("a+b", buffering=0)
        file.seek(-1, os.SEEK_END)
        if file.read() != b"\n":
            file.write(b"\n")
        return file

    def _apply(self, event: str, uri: str) -> None:
        self.sent.add(uri)
        if event == "confirmed":
            self.confirmed.add(uri)
        else:
            self.confirmed.discard(uri)
