import time

import pytest

from certnano import webclient
from tests.fetching.server import europe_pmc, serving


class Clock:
    """Time that passes at once when the client sleeps."""

    def __init__(self):
        self.sleeps = []
        self.time = time.time

    def monotonic(self):
        return sum(self.sleeps)

    def sleep(self, seconds):
        self.sleeps.append(round(seconds, 3))


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(webclient, "time", clock := Clock())
    return clock


@pytest.fixture
def server(monkeypatch, clock):
    """Stands in for every service, so that no test can reach a real one."""
    with serving(europe_pmc) as server:
        for service in ("EUROPEPMC", "ARXIV", "VOCABULARY"):
            monkeypatch.setenv(f"CERTNANO_{service}_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


@pytest.fixture
def fetch(cli, server, tmp_path):
    def run(*arguments, **options):
        return cli("fetch", *arguments, "--out", tmp_path / "corpus", "--format", "jsonl", **options)

    return run


@pytest.fixture
def files(tmp_path):
    return lambda: sorted(path.name for path in (tmp_path / "corpus").iterdir() if path.name != ".certnano-fetch.jsonl")
