"""Find out what the chosen servers are, before anything is sent to them."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from certnano.publishing.registry import (
    PRODUCTION_REGISTRIES,
    TEST_REGISTRY,
    AttemptError,
    Declaration,
    Registry,
    registry_url,
)

_PAUSES = 0.0, 0.1, 0.3, 0.6, 1.0


@dataclass(frozen=True, slots=True)
class Targets:
    """Servers that stand in for each other, in order of preference."""

    urls: list[str]
    reached: dict[str, Declaration]
    unreached: dict[str, str]
    """Why each of the others gave no answer."""
    production_asked: bool

    @property
    def production(self) -> bool:
        """If no server answered, what the user asked for."""
        return any(not server.test for server in self.reached.values()) if self.reached else self.production_asked

    def obstacles(self) -> list[str]:
        """Why nothing may be sent."""
        if not self.reached:
            return ["no registry can be reached: " + "; ".join(f"{url} ({why})" for url, why in self.unreached.items())]
        public = [url for url, server in self.reached.items() if not server.test]
        if public and not self.production_asked:
            return [
                f"{public[0]} does not declare itself a test instance, and nothing can be deleted from it; "
                "add --production if you mean it"
            ]
        if 0 < len(public) < len(self.reached):
            return ["a test registry cannot stand in for a production one; name servers of one kind"]
        return []


def chosen_urls(servers: Sequence[str], *, production: bool) -> list[str]:
    return list(dict.fromkeys(map(registry_url, servers or (PRODUCTION_REGISTRIES if production else [TEST_REGISTRY]))))


def find_targets(servers: Sequence[str], *, production: bool, timeout: float) -> Targets:
    targets = Targets(chosen_urls(servers, production=production), {}, {}, production)
    for url in targets.urls:
        try:
            targets.reached[url] = _declaration(url, timeout)
        except AttemptError as error:
            targets.unreached[url] = str(error)
    return targets


def _declaration(url: str, timeout: float) -> Declaration:
    deadline = time.monotonic() + 1.5 * timeout
    with closing(Registry(url, timeout=timeout)) as registry:
        for pause in _PAUSES:
            try:
                return registry.declaration()
            except AttemptError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(pause)
        return registry.declaration()
