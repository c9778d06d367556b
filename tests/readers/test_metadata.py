import pytest

from certnano.errors import InputError
from certnano.readers import MetadataTable
from tests.readers.samples import JATS, TEXT, TITLE, read


@pytest.fixture
def table(tmp_path):
    def load(text):
        (tmp_path / "table.csv").write_text(text)
        return MetadataTable.load(tmp_path / "table.csv")

    return load


@pytest.mark.parametrize("name", ["a.txt", "A.TXT", "a", "corpus/a.txt", r"C:\corpus\a.txt"])
def test_a_row_supplies_what_a_file_lacks(tmp_path, table, name):
    rows = f"File;DOI;Title;Year;License;PMID\n{name};https://doi.org/10.5555/X;On fish;2020.0;CC BY 4.0;NA\n"
    paper = table(rows).apply(read(tmp_path, "a.txt", "Fish swim."))
    assert (paper.ids.doi, paper.ids.pmid, paper.title, paper.year) == ("10.5555/x", None, "On fish", 2020)
    assert paper.licence == "https://creativecommons.org/licenses/by/4.0/"


@pytest.mark.parametrize(("name", "content", "title"), [("a.xml", JATS, TITLE), ("a.txt", TEXT, "Stated")])
def test_the_table_beats_a_guess_but_not_the_publisher(tmp_path, table, name, content, title):
    paper = table("file,title,arxiv\na,Stated,2004.10150\n").apply(read(tmp_path, name, content))
    assert (paper.title, paper.ids.arxiv, paper.ids.doi) == (title, "2004.10150", "10.5555/zorbin")


def test_rows_for_other_files_change_nothing_and_are_reported(tmp_path, table):
    paper, loaded = read(tmp_path, "a.txt", "Fish swim."), table("file,year\nb.txt,2020\nc,2021\n")
    assert loaded.apply(paper) == paper
    assert loaded.unused([tmp_path / "a.txt", tmp_path / "c.pdf"]) == ["b.txt"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,doi\na,10.5555/x\n", "must name the columns"),
        ("file,doi\na,none yet\n", "line 2: 'none yet' is not a valid doi"),
        ("file,year\na,21\n", "line 2: '21' is not a valid year"),
        ("file,year\na,2020\na,2021\n", "line 3: a has an earlier row"),
        ("file,year\n,2020\n", "line 2: the file name is missing"),
    ],
)
def test_a_bad_table_names_the_line(table, text, message):
    with pytest.raises(InputError, match=message):
        table(text)
