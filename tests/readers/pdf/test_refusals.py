import random
import sys
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.errors import UnreadableError
from certnano.readers.pdf import document, read_pdf
from tests.readers.pdf.typesetting import FILLER, FONTS, ORIGIN, Page, long_paper, pdf, read_here, texts

PAPER = long_paper(3)


def assert_read_or_refused(data):
    try:
        paper = read_here(data)
    except UnreadableError:
        return
    for sentence in paper.sentences:
        assert paper.sections[sentence.section].text.startswith(sentence.text, sentence.start)
        assert all(0 <= citation.start < citation.end <= len(sentence.text) for citation in sentence.citations)


def test_the_worker_process_gives_what_pdfium_gives_here():
    assert read_pdf(PAPER, ORIGIN) == read_here(PAPER)


def test_the_read_command(cli, tmp_path):
    (tmp_path / "paper.PDF").write_bytes(PAPER)
    [paper] = cli("read", tmp_path / "paper.PDF", "--format", "jsonl").rows
    assert [sentence["text"] for sentence in paper["sentences"]] == texts(read_here(PAPER))


def scan():
    page = Page()
    page.operations.append("q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q")
    return pdf([page, page])


def encrypted():
    secret = f"<{'ab' * 32}>"
    return pdf(
        [Page()], trailer=f"/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {secret} /U {secret} >>"
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (scan(), "probably a scan"),
        (encrypted(), "encrypted"),
        (PAPER[: len(PAPER) // 2], "damaged or cut off"),
        (pdf([Page()] * (document.MAX_PAGES + 1)), "1,001 pages; the limit is 1,000"),
    ],
    ids=["scan", "encrypted", "cut off", "too many pages"],
)
def test_a_refusal_names_the_file_and_the_cause(cli, tmp_path, data, cause):
    (tmp_path / "bad.pdf").write_bytes(data)
    outcome = cli("read", tmp_path / "bad.pdf")
    assert outcome.status == 1
    assert "bad.pdf" in outcome.err
    assert cause in outcome.err


def test_too_much_text(monkeypatch):
    monkeypatch.setattr(document, "MAX_CHARACTERS", 1000)
    with pytest.raises(UnreadableError, match="more than 1,000 characters"):
        read_pdf(PAPER, ORIGIN)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the memory cap")
def test_a_stream_that_unpacks_past_the_memory_cap(monkeypatch):
    monkeypatch.setattr(document, "MAX_MEMORY", 80 * 2**20)
    packer = zlib.compressobj(1)
    bomb = b"".join(packer.compress(b" " * 2**20) for _ in range(100)) + packer.flush()
    with pytest.raises(UnreadableError, match="limits of 80 MB"):
        read_pdf(pdf([bomb]), ORIGIN)


@pytest.mark.parametrize("seed", range(40))
def test_mutated_bytes(seed):
    chance = random.Random(seed)
    data = bytearray(PAPER[: chance.randrange(len(PAPER))] if seed % 5 == 0 else PAPER)
    for _ in range(chance.choice((1, 3, 30))):
        data[chance.randrange(len(data))] = chance.choice(b"0123456789 -./<>[]\0\xff")
    assert_read_or_refused(bytes(data))


SCRAPS = [
    *(FILLER[:44], FILLER[44:88], "References", "Abstract", "1 Introduction", "Figure 1: A", "Table 2.", "Results:"),
    *("[1] Berg A. 2011.", "1.", "2", "•", "-", "´", "{3}", "a{", "x = y (1)", "A", "Keywords", "©", "doi:10.1/", " "),
]


@given(
    st.lists(
        st.tuples(
            st.integers(0, 2),
            st.sampled_from([-20, 50, 60, 70, 310]),
            st.integers(3, 20).map(lambda row: row * 11),
            st.sampled_from(SCRAPS),
            st.sampled_from([0.1, 6, 9, 9, 9, 30]),
            st.sampled_from(sorted(FONTS)),
        ),
        min_size=15,
        max_size=80,
    )
)
def test_any_arrangement_of_text(lines):
    pages = [Page(), Page(), Page()]
    for page, *line in lines:
        pages[page].line(*line)
    assert_read_or_refused(pdf(pages))
