"""Send nanopublications until each has been read back from one of the servers."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from certnano.publishing.archive import Entry
from certnano.publishing.ledger import Ledger
from certnano.publishing.registry import AttemptError, KeyRefusalError, RefusalError, Registry, UnexplainedRefusalError

ATTEMPTS = 10
_FAILURES_BEFORE_FAILOVER = 3
_UNEXPLAINED_REFUSALS = 6
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 5.0
_SHARED = "definition", "introduction"
"""Kinds that the server is likely to hold already, from another folder or user."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pace:
    concurrency: int = 8
    timeout: float = 15
    """Seconds for one request. A server is given up when it has only failed for twice as long."""


@dataclass(slots=True)
class Receipt:
    confirmed: Counter[str] = field(default_factory=Counter)
    """How many were read back in this run, by server."""
    unconfirmed: dict[str, str] = field(default_factory=dict)
    """The reason, by URI."""


@dataclass(slots=True, eq=False)
class _Server:
    registry: Registry
    ledger: Ledger
    failures: int = 0
    """Since it last confirmed anything."""
    failing_since: float = 0
    given_up: str | None = None


@dataclass(frozen=True, slots=True)
class _Fate:
    server: str | None = None
    reason: str = ""
    refused: bool = False


def deliver(
    entries: Sequence[Entry],
    text: Callable[[str], bytes],
    ledgers: Sequence[Ledger],
    pace: Pace,
    advance: Callable[[], None] = lambda: None,
) -> Receipt:
    """Each entry must come after those that it refers to, and is sent only once they are confirmed."""
    courier = _Courier(ledgers, text, pace)
    receipt = Receipt()
    absent: set[str] = set()
    try:
        for level in _levels(entries):
            ready = []
            for entry in level:
                if absent.isdisjoint(entry.refers):
                    ready.append(entry)
                else:
                    absent.add(entry.uri)
                    receipt.unconfirmed[entry.uri] = "not sent, because something that it refers to is unconfirmed"
                    advance()
            for entry, fate in courier.carry_all(ready):
                if fate.server:
                    receipt.confirmed[fate.server] += 1
                else:
                    receipt.unconfirmed[entry.uri] = fate.reason
                    # The definitions have a key and types of their own, which a registry may bar for good.
                    if not (fate.refused and entry.kind == "definition"):
                        absent.add(entry.uri)
                advance()
    finally:
        courier.close()
    return receipt


def _levels(entries: Sequence[Entry]) -> list[list[Entry]]:
    depth: dict[str, int] = {}
    levels: dict[int, list[Entry]] = {}
    for entry in entries:
        depth[entry.uri] = 1 + max((depth.get(uri, 0) for uri in entry.refers), default=0)
        levels.setdefault(depth[entry.uri], []).append(entry)
    return [levels[number] for number in sorted(levels)]


class _Courier:
    def __init__(self, ledgers: Sequence[Ledger], text: Callable[[str], bytes], pace: Pace) -> None:
        self._servers = [
            _Server(Registry(ledger.server, timeout=pace.timeout, connections=pace.concurrency), ledger)
            for ledger in ledgers
        ]
        self._text, self._pace = text, pace
        self._pool = ThreadPoolExecutor(pace.concurrency)
        self._stopping = threading.Event()

    def close(self) -> None:
        self._stopping.set()
        self._pool.shutdown(cancel_futures=True)
        for server in self._servers:
            server.registry.close()

    def carry_all(self, entries: Sequence[Entry]) -> Iterator[tuple[Entry, _Fate]]:
        running: dict[Future[_Fate], Entry] = {}
        for number, entry in enumerate(entries, start=1):
            running[self._pool.submit(self._carry, entry)] = entry
            while len(running) > (2 * self._pace.concurrency if number < len(entries) else 0):
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()

    def _carry(self, entry: Entry) -> _Fate:
        failures: Counter[_Server] = Counter()
        unexplained: Counter[_Server] = Counter()
        refusals: dict[_Server, str] = {}
        reasons: dict[_Server, str] = {}
        while not self._stopping.is_set() and (server := self._next_server(failures, refusals)):
            try:
                self._attempt(server, entry)
            except RefusalError as error:
                refusals[server] = reasons[server] = f"refused: {error}"
                if isinstance(error, KeyRefusalError) and entry.kind != "definition":
                    server.given_up = refusals[server]
            except AttemptError as error:
                reasons[server] = str(error)
                failures[server] += 1
                unexplained[server] += isinstance(error, UnexplainedRefusalError)
                self._note_failure(server, error)
                if unexplained[server] == _UNEXPLAINED_REFUSALS:
                    refusals[server] = reasons[server] = f"refused: {error}"
                elif self._next_server(failures, refusals) is server:
                    back_off = min(_FIRST_PAUSE * 2 ** (failures[server] - 1), _LONGEST_PAUSE)
                    self._stopping.wait(max(error.pause, back_off * random.uniform(0.5, 1)))
            else:
                server.failures = 0
                return _Fate(server.registry.url)
        told = (f"{server.registry.url}: {reasons.get(server, server.given_up)}" for server in self._servers)
        return _Fate(reason="; ".join(told), refused=len(refusals) == len(self._servers))

    def _next_server(self, failures: Counter[_Server], refusals: dict[_Server, str]) -> _Server | None:
        """The first, unless it has been failing more than another."""
        usable = (s for s in self._servers if not s.given_up and s not in refusals and failures[s] < ATTEMPTS)
        return min(usable, key=lambda s: max(failures[s], s.failures) // _FAILURES_BEFORE_FAILOVER, default=None)

    def _attempt(self, server: _Server, entry: Entry) -> None:
        registry, ledger, uri = server.registry, server.ledger, entry.uri
        # A request whose answer was lost may have been carried out, so nothing is posted twice without asking.
        if not ((uri in ledger.sent or entry.kind in _SHARED) and registry.holds(uri)):
            ledger.record("sent", uri)
            registry.post(self._text(uri))
            if not registry.holds(uri):
                raise AttemptError("accepted, but not there when read back")
        ledger.record("confirmed", uri)

    def _note_failure(self, server: _Server, error: AttemptError) -> None:
        now = time.monotonic()
        if not server.failures:
            server.failing_since = now + error.pause
        server.failures += 1
        if server.failures > ATTEMPTS and now - server.failing_since > 2 * self._pace.timeout:
            server.given_up = str(error)
