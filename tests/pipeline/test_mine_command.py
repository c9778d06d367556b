import csv
import io
import json
import resource
import shutil
import socket

import pytest

import certnano
from certnano.folder.layout import Layout
from certnano.folder.locking import locked
from certnano.nanopubs.identity import load_identity, local_key_path
from tests.pipeline.corpora import start_mine, trig, write_paper

CONTRACT = {
    "assertions": {"nanopub", "doi", "text", "section", "category", "score", "triples"},
    "drift": {"citing_doi", "cited_doi", "citing_text", "cited_text", "citing_category", "cited_category", "verdict"},
    "chains": {"dois", "categories"},
    "papers": {"doi", "title"},
    "rigour": {"doi", "criterion"},
}


@pytest.fixture
def closed_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def assert_one_message(outcome, words):
    assert outcome.status == 1
    assert words in outcome.err.splitlines()[-1]


def test_the_examples_give_a_chain_that_ends_as_a_fact(mined_examples):
    longest = max(certnano.export(mined_examples, "chains"), key=lambda row: len(row["dois"]))
    assert longest["dois"] == [f"10.5555/certnano.bio.{year}" for year in (2012, 2014, 2017, 2020)]
    assert (longest["categories"][0], longest["categories"][-1], longest["inflection"]) == ("C", "A", 2)


def test_the_summary_counts_what_was_written(mined_examples):
    summary = json.loads((mined_examples / "summary.json").read_text())
    results = certnano.validate(mined_examples)
    assert all(result.valid and result.signed for result in results)
    assert summary["nanopubs"] == len(results)
    assert sum(summary["assertions"].values()) == len(list(certnano.export(mined_examples, "assertions")))
    assert sum(summary["links"].values()) == len(list(certnano.export(mined_examples, "drift")))


def test_every_nanopub_of_the_examples_is_marked_as_one(mined_examples):
    query = "SELECT DISTINCT ?np { ?np a np:Nanopublication FILTER NOT EXISTS { ?np a npx:ExampleNanopub } }"
    assert certnano.query(mined_examples, query) == []


def test_the_key_is_private_and_stays_out_of_the_output(mined_examples):
    load_identity()
    secret = local_key_path().read_bytes()
    assert local_key_path().stat().st_mode & 0o077 == 0
    assert all(secret[-300:] not in path.read_bytes() for path in mined_examples.rglob("*") if path.is_file())


@pytest.mark.parametrize("table", CONTRACT)
def test_exports_have_their_promised_fields_in_every_format(cli, mined_examples, table):
    rows = cli("export", mined_examples, table, "--format", "jsonl").rows
    assert rows
    assert all(CONTRACT[table] <= row.keys() for row in rows)
    assert len(list(csv.DictReader(io.StringIO(cli("export", mined_examples, table, "--format", "csv").out)))) == len(
        rows
    )
    assert "10.5555" in cli("export", mined_examples, table).out


def test_a_bad_file_is_skipped_by_name_and_text_stays_text(cli, tmp_path):
    claim = '=Quillon cells secrete """ZELK4""" } into the medium.'
    write_paper(tmp_path / "corpus", "good.md", "10.5555/a<b>#c", claim)
    (tmp_path / "corpus" / "cut.xml").write_text("<article><front><article-meta>")
    arguments = "mine", tmp_path / "corpus", "--out", tmp_path / "corpus" / "out", "--keep-all"
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out) == (0, "")
    assert "cut.xml" in outcome.err
    assert "1 mined from 2 files; 1 skipped" in outcome.err
    again = cli(*arguments, "--strict")
    assert (again.status, "cut.xml" in again.err, "from 2 files" in again.err) == (1, True, True)
    assert [row["text"] for row in certnano.query(tmp_path / "corpus" / "out", "assertions")] == [claim]
    assert ",\"'=Quillon" in cli("export", tmp_path / "corpus" / "out", "assertions", "--format", "csv").out


def test_a_missing_folder(cli, tmp_path):
    assert_one_message(cli("mine", tmp_path / "absent", "--out", tmp_path / "out"), "does not exist")
    assert not (tmp_path / "out").exists()


def test_an_empty_corpus(cli, tmp_path):
    assert_one_message(cli("mine", tmp_path, "--out", tmp_path / "out"), "no papers")


def test_a_corpus_of_bad_files_leaves_earlier_results(cli, mined_examples, tmp_path):
    out = shutil.copytree(mined_examples, tmp_path / "out")
    (tmp_path / "empty.xml").touch()
    assert_one_message(cli("mine", tmp_path / "empty.xml", "--out", out), "none of the files")
    assert trig(out) == trig(mined_examples)


def test_an_unwritable_output(cli, examples, tmp_path):
    (tmp_path / "file").touch()
    assert_one_message(cli("mine", examples, "--out", tmp_path / "file" / "out"), "cannot write")


@pytest.mark.parametrize("name", ["summary.json", "report.html", "index.trig"])
def test_a_users_file_is_never_replaced(cli, examples, tmp_path, name):
    (tmp_path / name).write_text("{}")
    assert_one_message(cli("mine", examples, "--out", tmp_path), name)
    assert (tmp_path / name).read_text() == "{}"


def test_two_runs_cannot_share_a_folder(cli, examples, tmp_path):
    with locked(Layout(tmp_path)):
        assert_one_message(cli("mine", examples, "--out", tmp_path), "another certnano command")


def test_an_unreachable_hub(examples, tmp_path, closed_port, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed_port}")
    for name in ("HF_HOME", "HF_HUB_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / "hub"))
    process = start_mine(examples, tmp_path / "out")
    message = process.communicate()[1]
    assert (process.returncode, len(message.splitlines()), "E200" in message) == (1, 1, True)


def test_an_unreachable_scheduler(cli, examples, tmp_path, closed_port, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("certnano.pipeline.executors._CONNECT_SECONDS", 0.3)
    outcome = cli("mine", examples, "--out", tmp_path, "--scheduler", f"tcp://127.0.0.1:{closed_port}")
    assert_one_message(outcome, "cannot reach a Dask scheduler")


def test_a_disk_that_fills_stops_the_run_and_leaves_the_rest_valid(examples, mined_examples, tmp_path):
    out = shutil.copytree(mined_examples, tmp_path / "out")
    write_paper(tmp_path / "more", "long.md", "10.5555/long", " ".join(f"Gene {n} binds DNA." for n in range(400)))
    shutil.copytree(examples, tmp_path / "more", dirs_exist_ok=True)
    limit = 500_000
    process = start_mine(
        tmp_path / "more", out, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    message = process.communicate()[1]
    assert (process.returncode, "cannot write" in message, "Traceback" in message) == (1, True, False)
    assert trig(out) == trig(mined_examples)


@pytest.mark.parametrize("command", [("export", "papers"), ("query", "escalations")])
def test_a_folder_that_was_never_mined(cli, tmp_path, command):
    assert_one_message(cli(command[0], tmp_path, command[1]), "holds no mined papers")
