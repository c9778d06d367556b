"""The report and a read-only SPARQL-protocol endpoint, for this machine alone."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from pyoxigraph import NamedNode, QueryResultsFormat, QueryTriples, RdfFormat

from certnano.errors import CertnanoError, ServiceError
from certnano.folder import OutputFolder
from certnano.nanopubs.terms import PREFIXES
from certnano.store import open_store, refuse_federation

MAX_QUERY_BYTES = 2**16

_STACK_BYTES = 512 * 2**20
_ENDPOINTS = "/sparql", "/query"
_FORM, _QUERY, _UPDATE = "application/x-www-form-urlencoded", "application/sparql-query", "application/sparql-update"
_SOLUTIONS = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
}
_GRAPHS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
    "application/ld+json": RdfFormat.JSON_LD,
}


class FolderServer(ThreadingHTTPServer):
    """Queries see the folder as it was when the server started."""

    request_queue_size = 64

    def __init__(self, folder: Path, port: int) -> None:
        self.report = OutputFolder.open(folder).layout.report
        self.store = open_store(folder)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise ServiceError(f"cannot listen on port {port}: {error.strerror}; choose another with --port") from None

    def process_request(self, request: Any, client_address: Any) -> None:
        """Oxigraph recurses along a chain of operators, and a full stack would end the whole server."""
        usual = threading.stack_size(_STACK_BYTES)
        try:
            super().process_request(request, client_address)
        finally:
            threading.stack_size(usual)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"


class _RequestError(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class _Handler(BaseHTTPRequestHandler):
    server: FolderServer
    timeout = 30

    def do_GET(self) -> None:
        try:
            status, (media_type, body) = HTTPStatus.OK, self._answer()
        except _RequestError as error:
            status, media_type, body = error.status, "text/plain", f"{error}\n".encode(errors="replace")
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"{media_type}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

    do_HEAD = do_POST = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Requests hold whole queries, which would flood the terminal."""

    def _answer(self) -> tuple[str, bytes]:
        body = self._body()
        # Another name for this address, or another site's page, is a web page reaching in through the browser.
        host, origin = self.headers.get("Host", "").lower(), self.headers.get("Origin")
        if host.partition(":")[0] not in ("127.0.0.1", "localhost") or origin not in (None, f"http://{host}"):
            raise _RequestError(HTTPStatus.FORBIDDEN, f"use {self.server.url}")
        path, _, query_string = self.path.partition("?")
        if path in _ENDPOINTS:
            if self.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
                raise _RequestError(HTTPStatus.FORBIDDEN, "other sites may not query this endpoint")
            return self._query(self._fields(query_string, body))
        if path in ("/", "/report.html") and self.command != "POST":
            with suppress(FileNotFoundError):
                return "text/html", self.server.report.read_bytes()
            raise _RequestError(HTTPStatus.NOT_FOUND, "the folder has no report; `certnano report DIR` writes it")
        raise _RequestError(HTTPStatus.NOT_FOUND, "the report is at /, and the endpoint at /sparql")

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "" if self.command == "POST" else "0")
        if not length.isdecimal():
            raise _RequestError(HTTPStatus.LENGTH_REQUIRED, "send a Content-Length")
        if float(length) > MAX_QUERY_BYTES:
            raise _RequestError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the limit is {MAX_QUERY_BYTES:,} bytes")
        return self.rfile.read(int(length))

    def _fields(self, query_string: str, body: bytes) -> dict[str, list[str]]:
        media_type = self.headers.get_content_type() if self.command == "POST" else _FORM
        if media_type not in (_FORM, _QUERY, _UPDATE):
            raise _RequestError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, f"send {_QUERY} or {_FORM}")
        try:
            fields = parse_qs(f"{query_string}&{body.decode() if media_type == _FORM else ''}", errors="strict")
            if media_type == _QUERY:
                fields.setdefault("query", []).append(body.decode())
        except UnicodeDecodeError:
            raise _RequestError(HTTPStatus.BAD_REQUEST, "the query must be UTF-8") from None
        if media_type == _UPDATE or "update" in fields:
            raise _RequestError(HTTPStatus.FORBIDDEN, "this endpoint is read-only")
        if len(fields.get("query", ())) != 1:
            raise _RequestError(HTTPStatus.BAD_REQUEST, "send exactly one query")
        return fields

    def _query(self, fields: Mapping[str, Sequence[str]]) -> tuple[str, bytes]:
        text, accept = fields["query"][0], self.headers.get("Accept", "")
        try:
            refuse_federation(text)
            dataset: dict[str, Any] = {
                "default_graph": [NamedNode(iri) for iri in fields.get("default-graph-uri", ())],
                "named_graphs": [NamedNode(iri) for iri in fields.get("named-graph-uri", ())],
            }
            if not any(dataset.values()):
                dataset = {"use_default_graph_as_union": True}
            results = self.server.store.query(text, prefixes=PREFIXES, **dataset)
            if isinstance(results, QueryTriples):
                media_type = _negotiate(accept, list(_GRAPHS))
                return media_type, results.serialize(format=_GRAPHS[media_type]) or b""
            media_type = _negotiate(accept, list(_SOLUTIONS))
            return media_type, results.serialize(format=_SOLUTIONS[media_type]) or b""
        except (CertnanoError, SyntaxError, ValueError) as error:
            raise _RequestError(HTTPStatus.BAD_REQUEST, str(error)) from None
        except (OSError, RuntimeError) as error:
            raise _RequestError(HTTPStatus.INTERNAL_SERVER_ERROR, str(error)) from None


def _negotiate(accept: str, offered: Sequence[str]) -> str:
    """The offer that the client likes best, else the first."""
    liking = {}
    for position, entry in enumerate(accept.lower().replace(" ", "").split(",")):
        with suppress(ValueError):
            liking[entry.partition(";")[0]] = float(entry.partition(";q=")[2] or 1), -position
    return max(offered, key=lambda media_type: liking.get(media_type) or liking.get("*/*", (0.0, 0)))
