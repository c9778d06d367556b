"""An HTTP client for one service: it spaces its requests, retries with back-off, and caps what it takes in."""

import io
import ssl
import time
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import IO, Any, Self

import httpx

from certnano import __version__
from certnano.errors import InputError, ServiceError

ATTEMPTS = 5
MAX_WAIT_SECONDS = 120
"""A service that asks for a longer pause than this is left alone for the rest of the run."""
MAX_FAILURES_IN_A_ROW = 3
MAX_REDIRECTS = 5
_PASSING = frozenset({408, 429, 500, 502, 503, 504})


class UnavailableError(ServiceError):
    """The service is down or has told us to stop, so it gets no more requests in this run."""


class TooLargeError(ServiceError):
    """A reply is over the limit, and asking again will not change that."""


class _TryAgainError(Exception):
    """One attempt failed in a way that may pass."""

    def __init__(self, cause: str, *, wait: float = 0, unreachable: bool = False) -> None:
        super().__init__(cause)
        self.wait, self.unreachable = wait, unreachable


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    body: bytes


def service_url(url: str, service: str) -> str:
    """A base address that the user gave, without its last slash."""
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host or (parsed.port or 0) > 65535:
        raise InputError(f"the address of {service} must be a URL that starts with http:// or https://, not {url!r}")
    return url.rstrip("/")


class PoliteClient:
    def __init__(
        self,
        service: str,
        *,
        interval: float = 0,
        back_off: float = 1,
        retried: frozenset[int] = _PASSING,
        timeout: float = 60,
        contact: str | None = None,
        direct: bool = False,
    ) -> None:
        """``interval`` is the least time between requests, and ``back_off`` the first pause after a failure.

        A ``direct`` client uses no proxy and follows no redirect.
        """
        self._service = service
        self._interval, self._back_off, self._retried = interval, back_off, retried
        self._redirects = 0 if direct else MAX_REDIRECTS
        self._free_at = 0.0
        self._failures = 0
        self._stopped: str | None = None
        agent = f"certnano/{__version__}" + (f" (mailto:{contact})" if contact else "")
        self._client = httpx.Client(
            headers={"User-Agent": agent, "Accept-Encoding": "gzip"},
            timeout=httpx.Timeout(timeout, connect=15),
            trust_env=not direct,
            verify=_tls_context(),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def get(self, url: str, query: Mapping[str, Any] | None = None, *, limit: int) -> Reply:
        body = io.BytesIO()
        return Reply(self._request("GET", url, body, limit, params=query), body.getvalue())

    def post(self, url: str, fields: Mapping[str, str], files: Mapping[str, Any], *, limit: int) -> Reply:
        body = io.BytesIO()
        return Reply(self._request("POST", url, body, limit, data=fields, files=files), body.getvalue())

    def download(self, url: str, file: IO[bytes], *, limit: int) -> int:
        """Write the reply's body to ``file``, and return its status."""
        return self._request("GET", url, file, limit)

    def stop(self, reason: str) -> UnavailableError:
        """Refuse all further requests. Returns the error to raise."""
        self._stopped = reason
        return UnavailableError(reason)

    def _request(self, method: str, url: str, sink: IO[bytes], limit: int, **content: Any) -> int:
        if self._stopped:
            raise UnavailableError(self._stopped)
        cause = ""
        for attempt in range(ATTEMPTS):
            try:
                status = self._attempt(self._client.build_request(method, url, **content), sink, limit)
            except _TryAgainError as error:
                if error.wait > MAX_WAIT_SECONDS:
                    raise self.stop(f"{self._service} asks for a pause of {error.wait:.0f} seconds") from None
                cause = str(error)
                if error.unreachable and attempt >= 1:
                    raise self.stop(f"{self._service} cannot be reached at {_host(url)}: {cause}") from None
                pause = 1 if error.unreachable else self._back_off * 2**attempt * (attempt + 1 < ATTEMPTS)
                self._free_at = max(self._free_at, time.monotonic() + max(pause, error.wait))
            else:
                self._failures = 0
                return status
        self._failures += 1
        if self._failures >= MAX_FAILURES_IN_A_ROW:
            raise self.stop(f"{self._service} keeps failing: {cause}")
        raise ServiceError(f"{self._service} failed {ATTEMPTS} times: {cause}")

    def _attempt(self, request: httpx.Request, sink: IO[bytes], limit: int) -> int:
        try:
            for hops in range(self._redirects + 1):
                if (pause := self._free_at - time.monotonic()) > 0:
                    time.sleep(pause)
                try:
                    response = self._client.send(request, stream=True)
                finally:
                    self._free_at = time.monotonic() + self._interval
                try:
                    if response.status_code in self._retried:
                        raise _TryAgainError(f"HTTP {response.status_code}", wait=_retry_after(response))
                    if response.next_request is None or hops == self._redirects:
                        self._receive(response, sink, limit)
                        break
                    request = response.next_request
                finally:
                    response.close()
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise _TryAgainError(str(error) or "no connection", unreachable=True) from None
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error) as error:
            raise _TryAgainError(str(error) or type(error).__name__) from None
        return response.status_code

    def _receive(self, response: httpx.Response, sink: IO[bytes], limit: int) -> None:
        sink.seek(0)
        sink.truncate()
        for piece in _decoded(response):
            if sink.tell() + len(piece) > limit:
                raise TooLargeError(f"{self._service} sent more than the limit of {limit >> 20} MB")
            sink.write(piece)


@cache
def _tls_context() -> ssl.SSLContext:
    """Loading the certificates takes longer than a request to a local server."""
    return httpx.create_ssl_context()


def _decoded(response: httpx.Response) -> Iterator[bytes]:
    """The body in pieces of bounded size, however well it was compressed."""
    if response.headers.get("Content-Encoding", "").lower() != "gzip":
        yield from response.iter_raw()
        return
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    for piece in response.iter_raw():
        while piece and not unpacker.eof:
            yield unpacker.decompress(piece, 2**20)
            piece = unpacker.unconsumed_tail
    yield unpacker.flush()
    if response.num_bytes_downloaded and not unpacker.eof:
        raise zlib.error("the reply was cut off")


def _retry_after(response: httpx.Response) -> float:
    """The pause that the server asks for, as seconds or as a date."""
    value = response.headers.get("Retry-After", "").strip()
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0


def _host(url: str) -> str:
    return httpx.URL(url).netloc.decode()
