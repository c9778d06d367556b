"""The folder that is being filled. A file appears whole or not at all, so an interrupted run can be run again."""

import json
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, BinaryIO

from certnano.atomic import replacing
from certnano.errors import OutputError

REMEMBERED_SECONDS = 24 * 3600
_JOURNAL = ".certnano-fetch.jsonl"


class DownloadFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"cannot make the folder {path}: {error.strerror}") from None
        self._answers = dict(_journal(path / _JOURNAL))

    def holds(self, name: str) -> bool:
        file = self.path / name
        return file.is_file() and file.stat().st_size > 0

    def writing(self, name: str) -> AbstractContextManager[BinaryIO]:
        return replacing(self.path / name)

    def write(self, name: str, data: bytes) -> None:
        with self.writing(name) as file:
            file.write(data)

    def recall(self, question: str) -> dict[str, Any] | None:
        """What a service answered within the last day, so that a resumed run does not ask it again."""
        return self._answers.get(question)

    def remember(self, question: str, answer: dict[str, Any]) -> None:
        self._answers[question] = answer
        with (self.path / _JOURNAL).open("a", encoding="ascii") as journal:
            journal.write("\n" + json.dumps([question, int(time.time()), answer]))


def _journal(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        try:
            question, when, answer = json.loads(line)
            if time.time() - when < REMEMBERED_SECONDS and isinstance(answer, dict):
                yield str(question), answer
        except (ValueError, TypeError):  # The last line of a run that was killed.
            continue
