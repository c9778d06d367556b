"""What is about to go where, and the sending of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from certnano.errors import ServiceError
from certnano.publishing.archive import Archive, Entry
from certnano.publishing.delivery import Pace, Receipt, deliver
from certnano.publishing.ledger import Ledger
from certnano.publishing.targets import Targets


@dataclass(slots=True, kw_only=True)
class Dispatch:
    archive: Archive
    targets: Targets
    entries: list[Entry]
    """All that should be there afterwards, each after those that it refers to."""
    obstacles: list[str] = field(default_factory=list)
    recheck: bool = False

    def ledger(self, url: str) -> Ledger:
        return self.archive.ledger(url, test=not self.targets.production)

    def pending(self) -> list[Entry]:
        trusted = [self.ledger(url).confirmed for url in self.targets.urls if not self._doubts(url)]
        return [entry for entry in self.entries if not any(entry.uri in confirmed for confirmed in trusted)]

    def refuse_if_blocked(self) -> None:
        if obstacles := self.all_obstacles():
            raise ServiceError("nothing was sent: " + "; ".join(obstacles))

    def all_obstacles(self) -> list[str]:
        return self.targets.obstacles() + self.obstacles

    def send(self, pace: Pace, advance: Callable[[], None]) -> Receipt:
        """The archive must have been committed."""
        self.refuse_if_blocked()
        pending = self.pending()
        ledgers = [self.ledger(url) for url in self.targets.reached]
        for ledger in ledgers:
            for entry in pending:
                if entry.uri in ledger.confirmed:
                    ledger.record("sent", entry.uri)
        return deliver(pending, self.archive.text, ledgers, pace, advance)

    def _doubts(self, url: str) -> bool:
        """A server that holds fewer than it once confirmed has been emptied, as test registries are."""
        server = self.targets.reached.get(url)
        shrunk = server is not None and server.count is not None and server.count < len(self.ledger(url).confirmed)
        return self.recheck or shrunk
