import shutil

import pytest

import certnano
from certnano.folder import Options
from certnano.nanopubs.identity import load_identity
from tests.pipeline.corpora import mine, trig, write_paper


@pytest.fixture
def corpus(examples, tmp_path):
    return shutil.copytree(examples, tmp_path / "corpus")


@pytest.fixture
def out(mined_examples, tmp_path):
    return shutil.copytree(mined_examples, tmp_path / "out")


def changed(before, out):
    after = trig(out)
    return {path for path in before.keys() | after.keys() if before.get(path) != after.get(path)}


def test_a_rerun_does_nothing(corpus, out):
    before = trig(out)
    assert mine(corpus, out).tasks == {}
    assert trig(out) == before


def test_a_changed_paper_touches_only_its_own_links(corpus, out):
    before = trig(out)
    (file,) = corpus.glob("cs-2023*")
    file.write_text(file.read_text().replace("improves robustness", "might improve robustness"))
    assert mine(corpus, out).tasks == {"Reading": 1, "Mining": 1, "Linking": 1, "Chaining": 1}
    assert all("cs.202" in path.name or path.name == "index.trig" for path in changed(before, out))
    assert not [row for row in certnano.query(out, "escalations") if "cs.2023" in row["citing"]]


def test_a_removed_paper_leaves_nothing_stale_and_users_files_stay(corpus, out):
    (own,) = (path.with_name("notes.trig") for path in out.glob("papers/*/*bio.2014*"))
    own.write_text("# mine")
    next(corpus.glob("bio-2014*")).unlink()
    assert mine(corpus, out).summary.papers == 5
    assert not list(out.rglob("*bio.2014*"))
    assert own.read_text() == "# mine"
    assert all("bio.2014" not in str(row) for table in ("drift", "chains") for row in certnano.export(out, table))


def test_lost_files_are_restored_byte_for_byte(corpus, out):
    before = trig(out)
    for stage in ("papers", "drift", "chains"):
        min(out.glob(f"{stage}/*/*.trig")).unlink()
    for name in ("index.trig", "report.html"):
        (out / name).unlink()
    shutil.rmtree(out / ".certnano")
    assert "Mining" not in mine(corpus, out).tasks
    assert trig(out) == before
    assert (out / "report.html").exists()


def test_a_new_option_mines_again_and_keeps_the_uris_of_what_is_the_same(corpus, out):
    before = {row["nanopub"] for row in certnano.export(out, "assertions")}
    mine(corpus, out, options=Options(keep_all=True))
    rows = list(certnano.export(out, "assertions"))
    assert {row["nanopub"] for row in rows if row["role"] == "claim"} == before
    assert "procedure" in {row["role"] for row in rows}


def test_a_new_identity_signs_again_without_the_papers(cli, out, tmp_path, monkeypatch):
    old, claims = load_identity().public_key, [row["claim"] for row in certnano.export(out, "assertions")]
    monkeypatch.setenv("CERTNANO_CONFIG", str(tmp_path / "config"))
    assert cli("resign", out, "--jobs", "1").status == 0
    assert all(old.encode() not in text and load_identity().public_key.encode() in text for text in trig(out).values())
    assert [row["claim"] for row in certnano.export(out, "assertions")] == claims
    assert len(certnano.query(out, "escalations")) > 0


def test_corrections_are_honoured_and_one_that_matches_nothing_is_reported(cli, corpus, out, tmp_path):
    table = tmp_path / "corrections.csv"
    table.write_text(
        "paper,text,category,person\n"
        "10.5555/certnano.cs.2023,improves robustness to spelling,C,The second reader\n"
        "10.5555/certnano.cs.2023,words that it never uses,C,The second reader\n"
    )
    outcome = cli("mine", corpus, "--out", out, "--jobs", "1", "--corrections", table)
    assert "line 3 matches nothing" in outcome.err
    rows = certnano.query(
        out, "SELECT ?c { ?a cn:correctedBy/foaf:name 'The second reader'; orca:hasConfidenceLevel ?c }"
    )
    assert {row["c"][-1] for row in rows} == {"C"}


def test_a_second_copy_is_noted_and_takes_over_when_the_better_one_goes(corpus, out):
    write_paper(corpus, "copy.md", "https://doi.org/10.5555/CERTNANO.bio.2012.", "Quillon cells divide slowly.")
    finished = mine(corpus, out)
    assert ("Mining" in finished.tasks, [note.file[-7:] for note in finished.summary.duplicates]) == (
        False,
        ["copy.md"],
    )
    next(corpus.glob("bio-2012*")).unlink()
    assert mine(corpus, out).summary.papers == 6
    assert "copy.md" in [row["file"] for row in certnano.export(out, "papers")]
