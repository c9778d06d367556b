"""A loopback HTTP server that records its requests, and Europe PMC and arXiv played on it."""

import json
import re
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    path: str
    query: dict
    headers: dict
    body: bytes
    time: float


@dataclass
class Answer:
    status: int = 200
    body: bytes | str | dict = b""
    headers: dict = field(default_factory=dict)


@dataclass
class Server:
    url: str = ""
    requests: list = field(default_factory=list)
    scripted: dict = field(default_factory=dict)
    """For a path, answers that are given in turn before the usual one."""

    def paths(self, part=""):
        return [request.path for request in self.requests if part in request.path]


@contextmanager
def serving(usual=lambda request: Answer(404)):
    server = Server()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            request = Request(unquote(url.path), dict(parse_qsl(url.query)), dict(self.headers), sent, time.monotonic())
            server.requests.append(request)
            script = server.scripted.get(request.path)
            answer = script.pop(0) if script else usual(request)
            body = json.dumps(answer.body) if isinstance(answer.body, dict) else answer.body
            body = body.encode() if isinstance(body, str) else body
            self.send_response(answer.status)
            for name, value in ({"Content-Length": len(body)} | answer.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, kwargs={"poll_interval": 0.005}, daemon=True).start()
        server.url = f"http://127.0.0.1:{listener.server_port}"
        try:
            yield server
        finally:
            listener.shutdown()


# Paper n has the PMID n, the PMCID PMC100n and the DOI 10.1234/pn.
CITES = {1: [7], 2: [1], 3: [1], 4: [1], 5: [1], 6: [2], 7: [], 8: []}
CLOSED = {4}
PAGE = 2


def article(number):
    claim = "Heat may slow the growth of yeast" if number == 1 else "Heat slows the growth of yeast"
    markers = "".join(f' [<xref ref-type="bibr" rid="r{cited}">{cited}</xref>]' for cited in CITES[number])
    references = "".join(
        f'<ref id="r{cited}"><mixed-citation><pub-id pub-id-type="doi">10.1234/p{cited}</pub-id></mixed-citation></ref>'
        for cited in CITES[number]
    )
    return (
        f'<article><front><article-meta><article-id pub-id-type="pmid">{number}</article-id>'
        f'<article-id pub-id-type="doi">10.1234/p{number}</article-id>'
        f"<title-group><article-title>Paper {number}</article-title></title-group></article-meta></front>"
        f"<body><sec><title>Results</title><p>{claim}{markers}.</p></sec></body>"
        f"<back><ref-list>{references}</ref-list></back></article>"
    )


def _record(number):
    record = {"id": str(number), "source": "MED", "pmid": str(number), "doi": f"10.1234/P{number}"}
    return record | ({"isOpenAccess": "N"} if number in CLOSED else {"pmcid": f"PMC100{number}", "isOpenAccess": "Y"})


def europe_pmc(request):
    """Its pages hold two rows whatever is asked, its counts overstate, and a lone row is not put in a list."""
    if match := re.fullmatch(r"/PMC100(\d)/fullTextXML", request.path):
        return Answer(body=article(int(match[1])))
    if request.query.get("format") != "json":
        return Answer(404)
    if request.path == "/search":
        query, cursor = request.query["query"], request.query["cursorMark"]
        one = re.fullmatch(r'DOI:"10\.1234/p(\d+)"|EXT_ID:(\d+) AND SRC:MED', query)
        hits = [number for number in CITES if query == "yeast" or (one and number == int(one[1] or one[2]))]
        start = 0 if cursor == "*" else int(cursor.removeprefix("c+/="))
        following = f"c+/={start + PAGE}" if start + PAGE < len(hits) else cursor
        rows = [_record(number) for number in hits[start : start + PAGE]]
        return Answer(body={"hitCount": len(hits) + 9, "nextCursorMark": following, "resultList": {"result": rows}})
    if match := re.fullmatch(r"/MED/(\d)/(citation|reference)s", request.path):
        number, kind = int(match[1]), match[2]
        related = CITES[number] if kind == "reference" else [citer for citer in CITES if number in CITES[citer]]
        rows = [{"id": str(other), "source": "MED"} for other in related]
        rows += [{"title": "A book on yeast"}] * (kind == "reference" and number == 1)
        start = (int(request.query["page"]) - 1) * PAGE
        page = rows[start : start + PAGE]
        listed = {f"{kind}List": {kind: page[0] if len(page) == 1 else page}} if page else {}
        return Answer(body={"hitCount": len(rows) + 9, **listed}) if rows else Answer(404)
    return Answer(404)
