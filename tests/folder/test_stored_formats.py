"""What users stored with a release opens, whole, in every later one. Never regenerate these folders."""

import json
import shutil
from pathlib import Path

import pytest

import certnano


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "stored")


def counts(folder):
    tables = ("papers", "assertions", "triples", "drift", "chains", "rigour")
    return {table: len(list(certnano.export(folder, table))) for table in tables}


def test_it_is_read_whole(cli, stored):
    assert counts(stored) == {"papers": 2, "assertions": 19, "triples": 2, "drift": 3, "chains": 2, "rigour": 32}
    assert [result.valid for result in certnano.validate(stored)] == [True] * 28
    assert len(certnano.query(stored, "escalations")) == 1
    assert cli("report", stored).status == 0


def test_it_can_be_signed_again(cli, stored):
    before = counts(stored)
    assert cli("resign", stored, "--jobs", "1").status == 0
    assert counts(stored) == before


def test_it_can_be_mined_into(stored, examples):
    assert certnano.mine(examples, stored, jobs=1).nanopubs == len(certnano.validate(stored))


def test_a_newer_format_is_refused_untouched(cli, stored, examples):
    summary = json.dumps({**json.loads((stored / "summary.json").read_text()), "format": 99})
    (stored / "summary.json").write_text(summary)
    assert "newer certnano" in cli("mine", examples, "--out", stored).err
    assert (stored / "summary.json").read_text() == summary
