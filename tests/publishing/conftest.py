import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from certnano.cli.main import main
from certnano.publishing import delivery, targets
from tests.publishing.standin import StandIn

ORCID = "0000-0002-1825-0097"


@dataclass
class Project:
    """Two mined papers, one citing the other, that are not examples and are signed with a profile of their own."""

    root: Path
    results: Path
    cli: object

    @property
    def out(self):
        return self.root / "out"

    def become(self, state):
        """As if mined again, to the result "first" or "shifted". Mining leaves the archive alone."""
        shutil.copytree(self.results / state / "out", self.out, dirs_exist_ok=True, copy_function=shutil.copy)

    def resign(self):
        outcome = self.cli("resign", self.out, "--jobs", "1")
        assert outcome.status == 0, outcome.err

    def mine(self):
        outcome = self.cli("mine", self.root / "papers", "--out", self.out, "--jobs", "1", "--strict")
        assert outcome.status == 0, outcome.err

    def publish(self, server, *options):
        return self.cli("publish", self.out, "--server", server.url, "--format", "jsonl", *options)

    def retract(self, server, *options):
        return self.cli("retract", self.out, "--server", server.url, "--format", "jsonl", *options)

    def query(self, name):
        return self.cli("query", self.out, name, "--format", "jsonl").rows

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


def _run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    assert not stop.value.code


@pytest.fixture(scope="session")
def _results(examples, tmp_path_factory):
    """Each state is mined once. In the shifted one, the cited paper's claims keep their words and change offsets."""
    root = tmp_path_factory.mktemp("results")
    first, shifted = root / "first", root / "shifted"
    (first / "papers").mkdir(parents=True)
    for name, source in ("cited.md", "cs-2021-pruning.md"), ("citing.md", "cs-2023-chat.md"):
        (first / "papers" / name).write_text((examples / source).read_text().replace("10.5555/", "10.99999/"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CERTNANO_PROFILE", str(first / "profile"))
        _run("setup", "--orcid", ORCID, "--name", "Test User")
        _run("mine", first / "papers", "--out", first / "out", "--jobs", "1", "--strict")
        shutil.copytree(first, shifted)
        cited = shifted / "papers" / "cited.md"
        cited.write_text(cited.read_text().replace("for most phones", "for most of today's phones"))
        _run("mine", shifted / "papers", "--out", shifted / "out", "--jobs", "1", "--strict")
    return root


@pytest.fixture
def project(_results, tmp_path, cli, monkeypatch):
    shutil.copytree(_results / "first", tmp_path / "project")
    monkeypatch.setenv("CERTNANO_PROFILE", str(tmp_path / "project" / "profile"))
    return Project(tmp_path / "project", _results, cli)


@pytest.fixture
def registry():
    with StandIn() as server:
        yield server


@pytest.fixture
def production():
    with StandIn(test=False) as server:
        yield server


@pytest.fixture(autouse=True)
def _short_pauses(monkeypatch):
    monkeypatch.setattr(delivery, "_FIRST_PAUSE", 0.002)
    monkeypatch.setattr(delivery, "_LONGEST_PAUSE", 0.02)
    monkeypatch.setattr(targets, "_PAUSES", (0, 0, 0, 0))
