import json

import pytest

from tests.survey.readers import as_csv, simulate

STUDY = """text,<b>$x^$-=top,<b>$x^$-<script>,<b>$x^$-never
"X binds Y, we find.",9,1,0
X may bind Y.,2,8,0
X binds Z.,8,2,0
X might bind Z.,1,9,0
X could bind W.,5,5,0
"""


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_study_gives_the_same_files_each_time_and_spares_others(cli, tmp_path):
    study = as_csv(S1=simulate(kinds=3, choices=3, statements=30))
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "mine.txt").write_text("kept")
    (row,) = cli("survey", "-", "--out", tmp_path / "a", "-f", "jsonl", stdin=study).rows
    cli("survey", "-", "--out", tmp_path / "b", stdin=study)
    written = files(tmp_path / "a")
    assert (row["survey"], row["statements"], row["answers"], row["k"]) == ("S1", 30, 750, 3)
    assert files(tmp_path / "b") == written | {"mine.txt": b"kept"}
    assert written["survey.html"].count(b"<img") == sum(name.endswith(".png") for name in written) == 4
    assert sum(json.loads(written["results.json"])["surveys"][0]["components"]["variances"]) == pytest.approx(3)


def test_labels_are_ready_for_training_and_names_stay_text(cli, tmp_path):
    from certnano.training.certainty.corpus import read_labelled

    outcome = cli("survey", "-", "--out", tmp_path, stdin=STUDY)
    (labels,) = tmp_path.glob("labels-*.csv")
    assert [(row.text, row.categories) for row in read_labelled(labels)][:2] == [
        ("X binds Y, we find.", "A"),
        ("X may bind Y.", "B"),
    ]
    assert "1 of 5 statements are tied" in outcome.err
    assert "<script>" not in (tmp_path / "survey.html").read_text()
    assert ",'=top," in (tmp_path / "agreement.csv").read_text()


def test_identical_answers_are_reported_not_analysed(cli, tmp_path):
    outcome = cli("survey", "-", "--out", tmp_path, "-f", "jsonl", stdin="S-a,S-b\n" + "7,3\n" * 6)
    assert [(row["k"], row["components"]) for row in outcome.rows] == [(1, None)]
    assert "answered alike" in outcome.err


def test_bad_input_writes_nothing(cli, tmp_path):
    outcome = cli("survey", "-", "--out", tmp_path / "out", stdin=STUDY.replace("2,8", "-2,8"))
    assert (outcome.status, list(tmp_path.iterdir())) == (1, [])
    assert "line 3" in outcome.err


def test_an_unwritable_folder_is_named(cli, tmp_path):
    (tmp_path / "file").touch()
    outcome = cli("survey", "-", "--out", tmp_path / "file", stdin="S-a,S-b\n" + "7,3\n" * 6)
    assert outcome.status == 1
    assert "cannot write" in outcome.err
