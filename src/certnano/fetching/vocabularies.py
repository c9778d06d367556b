"""Downloads a starter set of vocabularies from their makers."""

import re
from collections.abc import Iterator

from certnano.errors import ServiceError
from certnano.fetching.folder import DownloadFolder
from certnano.fetching.outcome import Outcome, Status
from certnano.grounding.starter import STARTER_SETS
from certnano.webclient import PoliteClient

MAX_VOCABULARY_BYTES = 2**30
INTERVAL_SECONDS = 0.2
_WEB_PAGE = re.compile(rb"\s*<(?:!doctype html|html)\b", re.IGNORECASE)


def fetch_vocabularies(
    name: str, folder: DownloadFolder, *, mirror: str | None, contact: str | None
) -> Iterator[Outcome]:
    """``mirror`` is the URL of a folder that holds the same files under their own names."""
    for vocabulary in STARTER_SETS[name]:
        file = vocabulary.file_name
        url = f"{mirror}/{file}" if mirror else vocabulary.url
        status = Status.PRESENT
        if not folder.holds(file):
            try:
                _download(url, folder, file, contact)
            except ServiceError as error:
                yield Outcome(id=url, status=Status.FAILED, via=name, note=str(error))
                continue
            status = Status.FETCHED
        yield Outcome(id=url, status=status, file=file, via=name, note=f"licence: {vocabulary.licence}")


def _download(url: str, folder: DownloadFolder, name: str, contact: str | None) -> None:
    # Each has its own maker, so one server that is down must not stop the others.
    with PoliteClient("the server", interval=INTERVAL_SECONDS, contact=contact) as client, folder.writing(name) as file:
        status = client.download(url, file, limit=MAX_VOCABULARY_BYTES)
        if status != 200:
            raise ServiceError(f"the server answered HTTP {status}")
        file.flush()
        with open(file.name, "rb") as written:
            head = written.read(1000)
        if not head or _WEB_PAGE.match(head):
            raise ServiceError("the server sent a web page or nothing in place of the vocabulary")
