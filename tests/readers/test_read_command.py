import csv
import io

from tests.readers.samples import CITING, JATS, REFERENCE_TITLE, TITLE


def test_jsonl_has_a_row_for_each_paper(cli):
    (row,) = cli("read", "-", "--format", "jsonl", stdin=JATS).rows
    assert (row["doi"], row["title"], row["year"]) == ("10.5555/zorbin", TITLE, 2021)
    sentence, reference = row["sentences"][1], row["references"][0]
    assert (sentence["text"], sentence["section"], sentence["cites"]) == (CITING, "Introduction", ["r1"])
    assert row["sections"][sentence["section_index"]]["text"][sentence["start"] : sentence["end"]] == CITING
    assert (reference["key"], reference["doi"], reference["title"]) == ("r1", "10.5555/quelin", REFERENCE_TITLE)


def test_the_table_shows_the_paper_and_its_sentences(cli):
    out = cli("read", "-", stdin=JATS).out
    assert TITLE in out and CITING in out and "1 of 1" in out


def test_csv_has_a_row_for_each_sentence_and_no_formulas(cli):
    rows = csv.DictReader(io.StringIO(cli("read", "-", "-f", "csv", stdin="=SUM(A1) is text. So is this.").out))
    assert [row["text"] for row in rows] == ["'=SUM(A1) is text.", "So is this."]


def test_a_bad_file_is_named_and_the_rest_is_read(cli, tmp_path):
    (tmp_path / "bad.xml").write_text("")
    (tmp_path / "good.txt").write_text("Fish swim.")
    (tmp_path / "table.csv").write_text("file,doi\ngood.txt,10.5555/x\n")
    outcome = cli("read", tmp_path, "-f", "jsonl", "--metadata", tmp_path / "table.csv")
    assert (outcome.status, [row["doi"] for row in outcome.rows]) == (1, ["10.5555/x"])
    assert "bad.xml: it is empty" in outcome.err


def test_an_empty_folder_gets_one_message(cli, tmp_path):
    outcome = cli("read", tmp_path)
    assert (outcome.status, outcome.out) == (1, "")
    assert "no papers found" in outcome.err
