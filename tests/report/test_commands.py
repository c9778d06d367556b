import csv
import io
import shutil
import socket

import pytest
from lxml import html

DRAFT = """---
title: A draft about quillon tumours
year: 2024
---

## Introduction

TORVA2 promotes the migration of tumour cells into lymph nodes [1]. Surgery cures most patients [2].

## Methods

Division was measured with the lantern assay as described previously [3].

## References

1. Example Laboratory B (2014). The marker TORVA2 predicts relapse. https://doi.org/10.5555/certnano.bio.2014
2. Example Surgical Group (2009). Ten years of surgery. https://doi.org/10.5555/certnano.surgery.2009
3. Example Laboratory A (2012). A screen for microRNAs. https://doi.org/10.5555/certnano.bio.2012
4. Example Laboratory C (2017). The biology of quillon tumours. https://doi.org/10.5555/certnano.bio.2017
"""


def snapshot(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


@pytest.fixture
def draft(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "draft.md"
    path.write_text(DRAFT)
    return path


def test_report_repeats_the_page_that_mine_wrote(cli, mined_examples, tmp_path):
    out = tmp_path / "new folder" / "page.html"
    assert cli("report", mined_examples, "--out", out).status == 0
    assert out.read_bytes() == (mined_examples / "report.html").read_bytes()
    assert "ZELK4" in html.parse(out).xpath("string(//section[@id='chains']//article)")


def test_report_restores_a_deleted_page(cli, mined_examples, tmp_path):
    folder = shutil.copytree(mined_examples, tmp_path / "copy")
    (folder / "report.html").unlink()
    assert cli("report", folder).status == 0
    assert (folder / "report.html").read_bytes() == (mined_examples / "report.html").read_bytes()


def test_report_needs_a_mined_folder(cli, tmp_path):
    outcome = cli("report", tmp_path)
    assert outcome.status == 1
    assert "holds no mined papers" in outcome.err


def test_review_flags_lists_and_leaves_the_corpus_alone(cli, mined_examples, draft, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("review opened a connection"))
    before = snapshot(mined_examples)
    outcome = cli("review", draft, "--corpus", mined_examples, "--format", "jsonl")
    assert [(row["cited_doi"][-4:], row["verdict"]) for row in outcome.rows] == [
        ("2014", "escalated"),
        ("2012", "unaligned"),
    ]
    assert "Checked 1 of 4 references" in outcome.err
    assert "Ten years of surgery" in outcome.err
    page = html.parse(draft.with_name("draft-review.html"))
    assert page.xpath("//section[@id='unchecked']//tr/@data-gap") == ["ABSENT", "UNALIGNED", "UNCITED"]
    assert "This manuscript" in page.xpath("string(//section[@id='chains']//article)")
    assert snapshot(mined_examples) == before


def test_a_piped_manuscript_without_references_says_so(cli, mined_examples, draft):
    piped = DRAFT.partition(" [1]")[0] + "."
    outcome = cli("review", "-", "--corpus", mined_examples, "--format", "csv", stdin=piped)
    (header,) = csv.reader(io.StringIO(outcome.out))
    assert "verdict" in header
    assert "No reference list was found" in outcome.err
    assert "No reference list was found" in draft.with_name("manuscript-review.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("out", "message"),
    [("draft.md", "left alone"), (".", "is a folder"), ("{corpus}/report.html", "never changes")],
)
def test_review_overwrites_neither_manuscript_nor_corpus(cli, mined_examples, draft, out, message):
    outcome = cli("review", draft, "--corpus", mined_examples, "--out", out.format(corpus=mined_examples))
    assert outcome.status == 1
    assert message in outcome.err
    assert draft.read_text() == DRAFT


def test_an_unreadable_manuscript_is_named(cli, mined_examples, draft):
    draft.write_text("")
    outcome = cli("review", draft, "--corpus", mined_examples)
    assert outcome.status == 1
    assert f"cannot read {draft}" in outcome.err
    assert list(draft.parent.iterdir()) == [draft]
