import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.assertions import classify_statements
from certnano.certainty import CertaintyModel

MIXED = "X blocks Y, possibly by degrading Z."


@pytest.fixture(scope="module")
def model():
    return CertaintyModel.load()


def test_a_statement_is_as_certain_as_its_least_certain_clause(cli):
    (row,) = cli("classify", "-", "--format", "jsonl", stdin=MIXED).rows
    first, second = row["clauses"]
    assert (first["category"], first["text"]) == ("A", "X blocks Y")
    assert (row["category"], row["score"]) == (second["category"], second["score"])
    assert row["category"] != "A"
    assert (row["text"], row["cues"], row["role"], row["polarity"]) == (MIXED, ["possibly"], "claim", "positive")
    assert (row["basis"], row["source"], row["aspects"]["probability"]) == ("Unidentified", "NoSource", "uncertain")
    assert sum(row["probabilities"].values()) == pytest.approx(1, abs=0.01)


def test_a_file_from_windows_reads_like_a_clean_one(cli, tmp_path):
    path = tmp_path / "statements.txt"
    path.write_text(f" {MIXED}\r\n\r\nX binds Y.\r\n", encoding="utf-16", newline="")
    assert (
        cli("classify", path, "-f", "jsonl").out
        == cli("classify", "-", "-f", "jsonl", stdin=f"{MIXED}\nX binds Y.").out
    )


def test_csv_keeps_text_from_running_as_a_formula(cli):
    (row,) = csv.DictReader(io.StringIO(cli("classify", "-", "-f", "csv", stdin="=SUM(A1) binds Y.").out))
    assert (row["text"], row["category"]) == ("'=SUM(A1) binds Y.", "A")


def test_the_table_shows_the_statement(cli):
    assert MIXED in cli("classify", "-", stdin=MIXED).out


@pytest.mark.parametrize("text", ["[12].", "Les cellules sont dans le milieu.", "这些结果表明该蛋白可能起作用。"])
def test_text_without_english_is_not_judged(cli, text):
    outcome = cli("classify", "-", "-f", "jsonl", stdin=text)
    assert [(row["judged"], row["role"], row["aspects"]) for row in outcome.rows] == [(False, "other", {})]
    assert "placeholder" in outcome.err


def test_empty_input_gives_no_rows(cli):
    outcome = cli("classify", "-", "-f", "jsonl", stdin="\n\n")
    assert (outcome.status, outcome.out) == (0, "")


def test_the_api_answers_an_empty_statement(model):
    (statement,) = classify_statements([""], model)
    assert not statement.weakest.certainty.judged


def test_a_very_long_statement_stays_whole(model):
    text = "X blocks Y, but " * 2000 + "Z might do so."
    (statement,) = classify_statements([text], model)
    assert [(clause.text, clause.role) for clause in statement.clauses] == [(text, "other")]


def test_a_missing_file_or_model_is_named(cli, tmp_path):
    for outcome in (cli("classify", tmp_path / "gone"), cli("classify", "-", "--model", tmp_path / "gone", stdin="x")):
        assert outcome.status == 1
        assert "gone" in outcome.err


TEMPLATES = [
    "{gene} blocks growth{0}, possibly by degrading actin{1}.",
    "Although {gene} binds actin{0}, it may not cut it{1}.",
    "{gene} inhibits growth{0} and activates death{1}.",
    "We suggest that {gene} blocks growth{0}, whereas actin promotes it{1}.",
    "Growth fell{0}, indicating that {gene} is needed{1}.",
]
MARKERS = st.sampled_from(["", " [3]", " [4–6]", " (Lee et al., 2010)", " (Ho and Wu, 2011; Lee, 2012)"])


@given(st.sampled_from(TEMPLATES), st.from_regex(r"[A-Z]{2,4}[0-9]{1,2}", fullmatch=True), MARKERS, MARKERS)
def test_markers_and_gene_names_change_no_category(model, template, gene, first, second):
    plain, changed = classify_statements(
        [template.format("", "", gene="ZELK4"), template.format(first, second, gene=gene)], model
    )
    assert changed.weakest.certainty == plain.weakest.certainty
