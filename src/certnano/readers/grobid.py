"""Sends a PDF to the user's own GROBID server."""

import re

import httpx

from certnano.errors import ServiceError, UnreadableError
from certnano.readers.limits import MAX_DOCUMENT_BYTES
from certnano.webclient import PoliteClient, service_url

_ROUTE = "/api/processFulltextDocument"
# Consolidation would send the manuscript's metadata on to Crossref, and the header's is on unless it is turned off.
_FIELDS = {"consolidateHeader": "0", "consolidateCitations": "0", "consolidateFunders": "0", "includeRawCitations": "1"}
_TIMEOUT_SECONDS = 180
_BUSY_SECONDS = 5
_CAUSES = {
    "BAD_INPUT_DATA": "it is damaged or encrypted",
    "NO_BLOCKS": "it has no text layer, so it is probably a scan; run OCR on it first",
    "TOO_MANY_BLOCKS": "it is larger than the server allows",
    "TOO_MANY_TOKENS": "it is larger than the server allows",
    "TIMEOUT": "it took longer than the server allows",
    "PDFALTO_CONVERSION_FAILURE": "it is damaged or encrypted",
}


def to_tei(data: bytes, url: str) -> bytes:
    """GROBID's TEI for a PDF. ``url`` is the server's address, such as ``http://localhost:8070``."""
    base = service_url(url, "GROBID").removesuffix(_ROUTE).removesuffix("/api")
    busy = frozenset({httpx.codes.SERVICE_UNAVAILABLE, httpx.codes.TOO_MANY_REQUESTS})
    # The manuscript goes to this address alone: through no proxy, and after no redirect.
    with PoliteClient("GROBID", back_off=_BUSY_SECONDS, retried=busy, timeout=_TIMEOUT_SECONDS, direct=True) as client:
        reply = client.post(
            base + _ROUTE, _FIELDS, {"input": ("paper.pdf", data, "application/pdf")}, limit=MAX_DOCUMENT_BYTES
        )
    if reply.status == httpx.codes.OK:
        return reply.body
    if reply.status == httpx.codes.NO_CONTENT:
        raise UnreadableError("GROBID found no text in the PDF")
    if reply.status == httpx.codes.INTERNAL_SERVER_ERROR:
        code = re.search("|".join(_CAUSES), reply.body[:2000].decode(errors="replace"))
        cause = f"{_CAUSES[code[0]]} ({code[0]})" if code else "the server failed on it (HTTP 500)"
        raise UnreadableError(f"GROBID cannot read the PDF: {cause}")
    raise ServiceError(f"{base} answered HTTP {reply.status}; check that --grobid is the address of a GROBID server")
