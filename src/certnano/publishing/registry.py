"""Single requests to a Nanopub Registry. No redirect is followed: it would lead to another server's copy."""

import time
from dataclasses import dataclass

import httpx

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

_TRIG = "application/trig"
_OF_THE_KEY = "Pubkey not authorized", "Quota exceeded"
_OF_THE_NANOPUB = "Nanopublication not supported", "Nanopub types not covered", "Nanopub is protected"


class AttemptError(ServiceError):
    """A request failed in a way that may pass. ``pause`` is what the server asked for, in seconds."""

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
    def __init__(self, url: str, *, timeout: float) -> None:
        self.url, self._timeout = url, timeout
        self._client = httpx.Client(
            headers={"User-Agent": f"certnano/{__version__}", "Accept-Encoding": "identity"},
            timeout=timeout,
            follow_redirects=False,
            trust_env=httpx.URL(url).host not in ("localhost", "127.0.0.1", "::1"),
        )

    def close(self) -> None:
        self._client.close()

    def declaration(self) -> Declaration:
        reply, _ = self._request("GET", "/")
        if not reply.is_success:
            raise _failure(reply)
        count = reply.headers.get("Nanopub-Registry-Nanopub-Count", "")
        test = reply.headers.get("Nanopub-Registry-Test-Instance", "").strip().lower() == "true"
        return Declaration(test, int(count) if count.isdecimal() else None)

    def post(self, text: bytes) -> None:
        """That this returns proves nothing: a registry answers 201 to what it cannot parse."""
        reply, _ = self._request("POST", "/", text, {"Content-Type": _TRIG})
        if reply.is_success:
            return
        if any(cause in reply.reason_phrase for cause in _OF_THE_KEY):
            raise KeyRefusalError(_status(reply))
        if reply.status_code == 400 and not any(cause in reply.reason_phrase for cause in _OF_THE_NANOPUB):
            raise UnexplainedRefusalError(_status(reply))
        if reply.status_code in (408, 429) or reply.is_server_error:
            raise _failure(reply)
        raise RefusalError(_status(reply))

    def holds(self, uri: str) -> bool:
        """Whether it serves content that hashes to the URI's code."""
        code = artifact_code(uri)
        reply, body = self._request("GET", f"/np/{code}.trig", None, {"Accept": _TRIG})
        if reply.status_code == 404 or 300 <= reply.status_code < 400:
            return False
        if reply.status_code != 200:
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
    ) -> tuple[httpx.Response, bytes]:
        deadline = time.monotonic() + self._timeout
        body = bytearray()
        try:
            with self._client.stream(method, self.url + path, content=content, headers=headers) as reply:
                for piece in reply.iter_bytes():
                    body += piece
                    if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                        raise AttemptError("the reply is too long or too slow")
        except httpx.TimeoutException:
            raise AttemptError(f"no answer within {self._timeout:g} seconds") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise AttemptError(str(error) or type(error).__name__) from None
        return reply, bytes(body)


def _status(reply: httpx.Response) -> str:
    """A registry gives its reason in the status line, and leaves the body empty."""
    return f"HTTP {reply.status_code} {reply.reason_phrase[:300]}".strip()


def _failure(reply: httpx.Response) -> AttemptError:
    pause = reply.headers.get("Retry-After", "")
    return AttemptError(_status(reply), pause=min(float(pause), MAX_PAUSE_SECONDS) if pause.isdecimal() else 0)
