import io
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from certnano.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, max_examples=50, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test reads or writes the user's keys, profile or cache."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("CACHE", "CONFIG", "PROFILE"):
            patch.setenv(f"CERTNANO_{name}", str(home / name.lower()))
        yield


@pytest.fixture(scope="session")
def data():
    """The reference data, which is other people's work and not part of this repository."""
    if not os.environ.get("CERTNANO_DATA"):
        pytest.skip("set CERTNANO_DATA to the reference data")
    return Path(os.environ["CERTNANO_DATA"]).resolve()


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples" / "corpus"


@pytest.fixture(scope="session")
def mined_examples(examples, tmp_path_factory, _own_home):
    """Shared by all tests: copy it before changing it."""
    out = tmp_path_factory.mktemp("mined") / "nanopubs"
    with pytest.raises(SystemExit) as stop:
        main(["mine", str(examples), "--out", str(out), "--jobs", "1", "--strict"])
    assert not stop.value.code
    return out


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run
