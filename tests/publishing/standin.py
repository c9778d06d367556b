"""A registry on loopback that answers as Nanopub Registry does, and can fail. It shares no code with certnano."""

import random
import re
import threading
from collections import Counter
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import nanopub_sign
import pyoxigraph
from pyoxigraph import RdfFormat

NPX = "http://purl.org/nanopub/x/"
FAULTS = "drop", "error", "internal", "cut", "cut after storing", "hang", "hang after storing"


class StandIn(ThreadingHTTPServer):
    """``fault(method, code)`` names what goes wrong with a request: one of FAULTS, a cause of refusal, or None."""

    request_queue_size = 128

    def __init__(self, *, test=True):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.test = test
        self.elsewhere = self.url + "/elsewhere"
        self.stored = {}
        self.posts = Counter()
        self.posted_again = []
        self.requests = []
        self.faults = Counter()
        self.fault = lambda method, code: None
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients are killed in mid-request."""

    @property
    def uris(self):
        return {"https://w3id.org/np/" + code for code in self.stored}

    def fail_at_random(self, share, faults=FAULTS):
        chance = random.Random(8)
        self.fault = lambda method, code: chance.choice(faults) if chance.random() < share else None

    def objects(self, uri, predicate):
        quads = pyoxigraph.parse(self.stored[uri[-45:]], RdfFormat.TRIG)
        return [quad.object.value for quad in quads if quad.predicate.value == predicate]

    def having(self, predicate):
        return {uri: objects for uri in self.uris if (objects := self.objects(uri, predicate))}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(("POST", self.path))
        quads, code = _parse(body)
        if self.path not in ("/", "/np/"):
            return self._reply(404)
        if code is None:
            return self._reply(201)
        self.server.posts[code] += 1
        if code in self.server.stored:
            self.server.posted_again.append(code)
        fault = self._fault(code)
        if cause := _refusal(body, quads) or (fault if fault not in FAULTS else None):
            return self._reply(400, reason=f"Error processing nanopub: {cause}")
        if fault is None or fault.endswith("after storing"):
            self.server.stored.setdefault(code, pyoxigraph.serialize(reversed(quads), format=RdfFormat.TRIG))
        if fault == "internal":
            return self._reply(400, reason="Error processing nanopub: Timed out waiting for the database")
        return self._reply(201) if fault in (None, "drop") else self._fail(fault)

    def do_GET(self):
        self.server.requests.append(("GET", self.path))
        match = re.fullmatch(r"/np/(RA[\w-]{43})\.trig", self.path)
        code = match and match[1]
        if (fault := self._fault(code)) in FAULTS:
            return self._fail(fault)
        if self.path == "/":
            status = {"Status": "ready", "Nanopub-Count": len(self.server.stored), "Test-Instance": self.server.test}
            declared = {f"Nanopub-Registry-{k}": str(v).lower() for k, v in status.items() if v is not None}
            return self._reply(200, headers=declared)
        if code in self.server.stored:
            return self._reply(200, self.server.stored[code], headers={"Content-Type": "application/trig"})
        if code and not self.server.test:
            return self._reply(307, headers={"Location": f"{self.server.elsewhere}/np/{code}.trig"})
        return self._reply(404 if code else 400)

    def _fault(self, code):
        fault = self.server.fault(self.command, code)
        self.server.faults[fault] += 1
        return fault

    def _fail(self, fault):
        if fault in ("error", "internal"):
            return self._reply(503)
        if fault.startswith("hang"):
            self.server.closing.wait(20)
        self.close_connection = True
        return None

    def _reply(self, status, body=b"", *, reason=None, headers=None):
        self.send_response(status, reason)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)


def _parse(body):
    try:
        quads = list(pyoxigraph.parse(body, RdfFormat.TRIG))
    except SyntaxError:
        return [], None
    heads = [quad.subject.value for quad in quads if quad.predicate.value.endswith("nschema#hasAssertion")]
    return quads, heads[0][-45:] if len(heads) == 1 else None


def _refusal(body, quads):
    values = {quad.predicate.value: quad.object.value for quad in quads}
    created = datetime.fromisoformat(values.get("http://purl.org/dc/terms/created", "2000-01-01T00:00:00Z"))
    if NPX + "hasSignature" not in values or len(quads) > 1200 or created > datetime.now(UTC) + timedelta(seconds=60):
        return "Nanopublication not supported"
    try:
        nanopub_sign.Nanopub(body.decode()).check()
    except Exception:
        return "Nanopublication not supported"
    return None
