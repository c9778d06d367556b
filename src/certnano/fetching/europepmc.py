"""Europe PMC's REST service: search, full text, citations and references."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from certnano.errors import ServiceError
from certnano.fetching.outcome import NotOfferedError
from certnano.fetching.wanted import Scheme, Wanted
from certnano.identifiers import normalise_ids
from certnano.readers.limits import MAX_DOCUMENT_BYTES
from certnano.webclient import PoliteClient, Reply

DEFAULT_URL = "https://www.ebi.ac.uk/europepmc/webservices/rest"
INTERVAL_SECONDS = 0.2
PAGE_SIZE = 500

Relation = Literal["citations", "references"]
_LISTS = {"citations": ("citationList", "citation"), "references": ("referenceList", "reference")}
_PATH_PART = re.compile(r"[A-Za-z0-9][\w.-]{0,40}", re.ASCII)
_ARTICLE = re.compile(rb"<article[\s>]")
_ERROR_MESSAGE = re.compile(rb'errMsg"?\s*[>:]\s*"?([^<"]{1,300})')


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A row of a search or a list. Any field may be missing from one."""

    source: str | None = None
    id: str | None = None
    doi: str | None = None
    pmcid: str | None = None
    title: str | None = None
    closed: bool = False

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Record":
        text = {key: str(value) for key, value in row.items() if isinstance(value, str | int)}
        source, id = text.get("source", ""), text.get("id", "")
        indexed = _PATH_PART.fullmatch(source) and _PATH_PART.fullmatch(id)
        ids = normalise_ids(doi=text.get("doi"), pmcid=text.get("pmcid") or (id if source == "PMC" else None))
        return cls(
            source=source if indexed else None,
            id=id if indexed else None,
            doi=ids.doi,
            pmcid=ids.pmcid,
            title=text.get("title", "")[:200] or None,
            closed=text.get("isOpenAccess") == "N",
        )

    @property
    def name(self) -> str:
        """What a user would look it up by."""
        indexed = self.id and (f"PMID:{self.id}" if self.source == "MED" else f"{self.source}:{self.id}")
        return self.doi or self.pmcid or indexed or self.title or "(an entry with no identifier)"


class EuropePmc:
    def __init__(self, client: PoliteClient, url: str, email: str | None = None) -> None:
        self._client, self._url = client, url
        self._common = {"format": "json"} | ({"email": email} if email else {})

    def look_up(self, wanted: Wanted) -> Record | None:
        if wanted.scheme is not Scheme.DOI:
            return self.complete(Record(source="MED", id=wanted.value))
        quoted = re.sub(r'(["\\])', r"\\\1", wanted.value)
        return _best([record for record in self._first_page(f'DOI:"{quoted}"') if record.doi == wanted.value])

    def complete(self, row: Record) -> Record | None:
        """The full record of a list's row, which does not say whether there is a full text."""
        found = self._first_page(f"EXT_ID:{row.id} AND SRC:{row.source}")
        return _best([record for record in found if (record.source, record.id) == (row.source, row.id)])

    def search(self, query: str) -> Iterator[Record]:
        """Pages are asked for only as they are needed. ``hitCount`` can overstate, so it is not used."""
        cursor, seen = "*", set()
        while cursor and cursor not in seen:
            seen.add(cursor)
            records, cursor = self._page(query, cursor, PAGE_SIZE)
            if not records:
                return
            yield from records

    def related(self, record: Record, relation: Relation) -> Iterator[Record]:
        seen: set[Record] = set()
        arrived = 0
        for page in count(1):
            query = {"format": "json", "page": page, "pageSize": PAGE_SIZE}
            url = f"{self._url}/{record.source}/{record.id}/{relation}"
            reply = self._client.get(url, query, limit=MAX_DOCUMENT_BYTES)
            if reply.status == 404:  # As for a paper that nothing cites.
                return
            answer = _answer(reply)
            rows = _rows(answer, *_LISTS[relation])
            if seen.issuperset(rows):
                return
            seen.update(rows)
            arrived += len(rows)
            yield from rows
            if isinstance(total := answer.get("hitCount"), int) and arrived >= total:
                return

    def full_text(self, pmcid: str) -> bytes:
        reply = self._client.get(f"{self._url}/{pmcid}/fullTextXML", limit=MAX_DOCUMENT_BYTES)
        if reply.status == 404 or (reply.status == 200 and not reply.body.strip()):
            raise NotOfferedError("Europe PMC has no open-access full text")
        if reply.status != 200 or not _ARTICLE.search(reply.body[:10_000]):
            raise _unusable(reply, "an article")
        if b"</article>" not in reply.body[-2_000:]:
            raise ServiceError("Europe PMC's reply was cut off")
        return reply.body

    def _first_page(self, query: str) -> list[Record]:
        return self._page(query, "*", 25)[0]

    def _page(self, query: str, cursor: str, size: int) -> tuple[list[Record], str]:
        parameters = {"query": query, "resultType": "lite", "pageSize": size, "cursorMark": cursor, **self._common}
        answer = _answer(self._client.get(f"{self._url}/search", parameters, limit=MAX_DOCUMENT_BYTES))
        return _rows(answer, "resultList", "result"), str(answer.get("nextCursorMark") or "")


def _best(records: list[Record]) -> Record | None:
    return max(records, key=lambda record: bool(record.pmcid) and not record.closed, default=None)


def _answer(reply: Reply) -> dict[str, Any]:
    """An error may come with status 200, as ``errCode`` or as nothing but ``version``. Neither means no hits."""
    try:
        answer = json.loads(reply.body)
    except (ValueError, RecursionError):
        answer = None
    if reply.status != 200 or not isinstance(answer, dict) or "errCode" in answer:
        raise _unusable(reply, "JSON")
    if not answer.keys() - {"version"}:
        raise ServiceError("Europe PMC rejected the request without saying why")
    return answer


def _unusable(reply: Reply, expected: str) -> ServiceError:
    if message := _ERROR_MESSAGE.search(reply.body[:10_000]):
        return ServiceError(f"Europe PMC reported an error: {message[1].decode(errors='replace')}")
    if reply.status == 200:
        return ServiceError(f"Europe PMC's reply is not {expected}")
    return ServiceError(f"Europe PMC answered HTTP {reply.status}")


def _rows(answer: Mapping[str, Any], outer: str, inner: str) -> list[Record]:
    """The list may be missing, or be a single object."""
    holder = answer.get(outer)
    rows = holder.get(inner) if isinstance(holder, dict) else None
    return [Record.from_row(row) for row in (rows if isinstance(rows, list) else [rows]) if isinstance(row, dict)]
