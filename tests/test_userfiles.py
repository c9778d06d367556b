import pytest

from certnano.errors import InputError
from certnano.userfiles import read_jsonl, read_lines, read_table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ['a,b\nα,"1,2"\n', "sep=;\r\n A ;B\r\n;\r\nα ; 1,2\r\n", "a\tb\t\rα\t1,2\t"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert [row.cells for row in read_table(tmp_path / "t.csv")] == [{"a": "α", "b": "1,2"}]


@pytest.mark.parametrize(
    ("read", "data", "cause"),
    [
        (read_lines, "fine\ncafé".encode("cp1252"), "line 2 is not in the UTF-8"),
        (read_lines, b"a\0b", "NUL"),
        (read_table, b"a,b\n\n1,2,3", "line 3: 3 cells"),
        (read_table, b"a,A\n1,2", "more than one column named a"),
        (read_jsonl, b"{}\n[1]", "line 2: expected one JSON object"),
    ],
)
def test_an_ambiguous_file_names_the_cause(tmp_path, read, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        list(read(tmp_path / "file"))
