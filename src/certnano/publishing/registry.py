"""Single requests to a Nanopub Registry. No redirect is followed: it would lead to another server's copy."""

import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import httpx
from urllib3 import BaseHTTPResponse, PoolManager, ProxyManager, make_headers
from urllib3.exceptions import HTTPError
from urllib3.util import parse_url

from certnano._version import __version__
from certnano.errors import InputError, InvalidNanopubError, ServiceError
from certnano.nanopubs.nanopub import artifact_code
from certnano.nanopubs.parsing import parse_nanopubs
from certnano.nanopubs.verification import computed_code
from certnano.webclient import service_url

TEST_REGISTRY = "https://test.registry.knowledgepixels.com"
PRODUCTION_REGISTRIES = (
    "https://registry.knowledgepixels.com",
    "https://registry.petapico.org",
    "https://registry.nanodash.net",
)
MAX_REPLY_BYTES = 16 * 2**20
MAX_PAUSE_SECONDS = 120

_SETTLING_SECONDS = 5
_TRIG = "application/trig"
_OF_THE_KEY = "Pubkey not authorized", "Quota exceeded"
_OF_THE_NANOPUB = "Nanopublication not supported", "Nanopub types not covered", "Nanopub is protected"


class AttemptError(ServiceError):
    """A request failed in a way that may pass. ``pause`` is the least wait before the next, in seconds."""

    def __init__(self, reason: str, *, pause: float = 0) -> None:
        super().__init__(reason)
        self.pause = pause


class UnexplainedRefusalError(AttemptError):
    """Registries answer 400 to their own internal errors too."""


class RefusalError(ServiceError):
    """Asking this server again will not help."""


class KeyRefusalError(RefusalError):
    """The server takes nothing more that is signed with this key."""


@dataclass(frozen=True, slots=True)
class Declaration:
    test: bool
    count: int | None
    """How many nanopublications it holds."""


def registry_url(text: str) -> str:
    """One spelling for each server, so that it has one ledger."""
    url = httpx.URL(service_url(text, "a registry"))
    if url.userinfo or url.query or url.fragment:
        raise InputError("the address of a registry has no user name, password, query or fragment")
    return str(url).rstrip("/").removesuffix("/np")


class Registry:
    """It can be shared by threads. It uses urllib3, since httpx took more time than all the rest of publishing."""

    def __init__(self, url: str, *, timeout: float, connections: int = 1) -> None:
        self.url, self._timeout = url, timeout
        self._pool = _connections(httpx.URL(url), timeout, connections)

    def close(self) -> None:
        self._pool.clear()

    def declaration(self) -> Declaration:
        reply, _ = self._request("GET", "/")
        if not 200 <= reply.status < 300:
            raise _failure(reply)
        count = reply.headers.get("Nanopub-Registry-Nanopub-Count", "")
        test = reply.headers.get("Nanopub-Registry-Test-Instance", "").strip().lower() == "true"
        return Declaration(test, int(count) if count.isdecimal() and len(count) < 20 else None)

    def post(self, text: bytes) -> None:
        """That this returns proves nothing: a registry answers 201 to what it cannot parse."""
        reply, _ = self._request("POST", "/", text, {"Content-Type": _TRIG})
        if 200 <= reply.status < 300:
            return
        reason = _status(reply)
        if any(cause in reason for cause in _OF_THE_KEY):
            raise KeyRefusalError(reason)
        if reply.status == 400 and not any(cause in reason for cause in _OF_THE_NANOPUB):
            raise UnexplainedRefusalError(reason)
        if reply.status in (408, 429) or reply.status >= 500:
            raise _failure(reply)
        raise RefusalError(reason)

    def holds(self, uri: str) -> bool:
        """Whether it serves content that hashes to the URI's code."""
        code = artifact_code(uri)
        reply, body = self._request("GET", f"/np/{code}.trig", None, {"Accept": _TRIG})
        if reply.status == 404 or 300 <= reply.status < 400:
            return False
        if reply.status != 200:
            raise _failure(reply)
        try:
            served = [(nanopub.uri, computed_code(nanopub)) for nanopub in parse_nanopubs(body)]
        except InvalidNanopubError:
            raise AttemptError("what was read back is not a nanopublication") from None
        if served != [(uri, code)]:
            raise AttemptError("what was read back does not match the hash")
        return True

    def _request(
        self, method: str, path: str, content: bytes | None = None, headers: dict[str, str] | None = None
    ) -> tuple[BaseHTTPResponse, bytes]:
        deadline = time.monotonic() + self._timeout
        headers = {"User-Agent": f"certnano/{__version__}", **(headers or {})}
        body = bytearray()
        try:
            reply = self._pool.urlopen(
                method, self.url + path, body=content, headers=headers, redirect=False, preload_content=False
            )
            while piece := reply.read1(2**16):
                body += piece
                if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                    reply.close()
                    raise AttemptError("the reply is too long or too slow")
            reply.release_conn()
        except HTTPError as error:
            cause = error.__cause__ or error.__context__ or error
            if isinstance(cause, TimeoutError):
                # A slow server may still be storing what was posted, and would not yet say that it holds it.
                pause = min(self._timeout, _SETTLING_SECONDS) if content else 0
                raise AttemptError(f"no answer within {self._timeout:g} seconds", pause=pause) from None
            raise AttemptError(str(cause)[:300] or type(cause).__name__) from None
        return reply, bytes(body)


def _connections(url: httpx.URL, timeout: float, size: int) -> PoolManager:
    options: dict[str, Any] = {"timeout": timeout, "retries": False, "maxsize": size}
    if url.scheme == "https":
        options["ssl_context"] = httpx.create_ssl_context()
    proxy = getproxies().get(url.scheme)
    if not proxy or url.host in ("localhost", "127.0.0.1", "::1") or proxy_bypass(url.host):
        return PoolManager(**options)
    try:
        address = parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = make_headers(proxy_basic_auth=address.auth and unquote(address.auth))
        return ProxyManager(address.url, proxy_headers=login, **options)
    except HTTPError:
        raise InputError(f"{url.scheme}_proxy must be the URL of an HTTP proxy") from None


def _status(reply: BaseHTTPResponse) -> str:
    """A registry gives its reason in the status line, and leaves the body empty."""
    return f"HTTP {reply.status} {(reply.reason or '')[:300]}".strip()


def _failure(reply: BaseHTTPResponse) -> AttemptError:
    pause = reply.headers.get("Retry-After", "")
    return AttemptError(_status(reply), pause=min(float(pause), MAX_PAUSE_SECONDS) if pause.isdecimal() else 0)
