import os
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from certnano.drift import ErrorRate
from certnano.errors import OutputError
from certnano.model.drift import Support, Verdict
from certnano.report import contents, rendering
from tests.report.records import chain, link, paper, write


def parse(path):
    return html.fromstring(path.read_text("utf-8"))


def texts(tree, xpath):
    return [" ".join(element.text_content().split()) for element in tree.xpath(xpath)]


@pytest.fixture
def page(tmp_path):
    return lambda **records: parse(write(tmp_path / "report.html", **records))


def test_the_surest_escalation_comes_first(page):
    tree = page(
        links=[
            link(text="kept", verdict=Verdict.PRESERVED, confidence=1.0),
            link(text="weak", strength=0.2),
            link(text="sure", strength=0.9),
        ]
    )
    assert texts(tree, "//div[@class='citing']/blockquote") == ["sure", "weak", "kept"]


def test_cues_are_marked(page):
    assert texts(page(links=[link()]), "//div[@class='cited']//mark") == ["may"]


def test_denominators(page):
    links = [
        link(),
        link(support=Support(co_cited=2)),
        link(verdict=Verdict.PRESERVED),
        link(verdict=Verdict.UNALIGNED),
    ]
    tree = page(links=links, skipped=[("/home/someone/scan.pdf", "it has no text")])
    assert texts(tree, "//ol[@class='funnel']/li/b") == ["3", "3", "10", "4", "3", "2"]
    assert texts(tree, "//li[@class='flagged']/span") == ["67% of those matched; 1 with no other support"]
    assert texts(tree, "//table[@class='list']//td") == ["scan.pdf", "it has no text"]


def test_what_does_not_fit_is_counted_and_owned_up_to(page, monkeypatch):
    monkeypatch.setitem(contents.MAX_LINKS, Verdict.ESCALATED, 2)
    monkeypatch.setattr(contents, "MAX_CHAINS", 1)
    monkeypatch.setattr(contents, "MAX_PROFILES", 2)
    tree = page(links=[link(2, 1, text=str(n), strength=n / 10) for n in range(5)], chains=[chain()] * 3)
    assert texts(tree, "//div[@class='citing']/blockquote") == ["4", "3"]
    assert texts(tree, "//summary//cite") == ["Paper 1", "Paper 2"]
    assert texts(tree, "//li[@class='flagged']/b") == ["5"]
    links, chains, papers = texts(tree, "//p[@class='omitted']")
    assert "2 of 5 escalated" in links
    assert "1 of 3 chains" in chains
    assert "2 most linked of 3 papers" in papers


def test_a_rigour_profile_quotes_its_evidence(page):
    rows = page(papers=[paper(0)]).xpath("//table[@class='rigour']//tr[td]")
    assert [texts(row, "*") for row in rows] == [
        ["Limitations †", "1", "0.25", "ZELK4 may slow growth."],
        ["Baselines", "–", "0.10", "not detected"],
    ]


def test_error_rates_are_given_in_words(page, monkeypatch):
    rate = ErrorRate(what="flags held up", count=7, total=8, labelled_by="model-labelled")
    monkeypatch.setattr(rendering, "ERROR_RATES", (rate,))
    tree = page()
    assert texts(tree, "//ul[@class='rates']/li") == ["7 of 8 (88%) flags held up (model-labelled)."]
    assert "7 of 8 flags held up" in texts(tree, "//p[@class='caution']")[0]


def test_a_correction_names_its_author_instead_of_a_score(page):
    (header,) = texts(page(links=[link(corrected_by="The editor")]), "//article/header")
    assert "Verdict set by The editor" in header
    assert "confidence" not in header


def test_an_empty_corpus_says_so(page):
    assert len(page(papers=[]).xpath("//p[@class='empty']")) == 2


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["<b>", "</script>", "<!--", '"', "'", "&amp;", "{{ 7*7 }}", "β", "😀"]), min_size=1))
def test_text_stays_text(tmp_path_factory, pieces):
    def shape(text):
        records = {
            "papers": [paper(0, text, text, text), paper(1)],
            "links": [link(text=text, source=text, reason=text, corrected_by=text)],
            "skipped": [(text, text)],
        }
        tree = parse(write(tmp_path_factory.getbasetemp() / "text.html", **records))
        assert texts(tree, "//div[@class='pair']//blockquote") == [text, text]
        return sorted((element.tag, element.keys()) for element in tree.iter())

    assert shape("".join(pieces)) == shape("plain")


def test_broken_characters_do_not_stop_the_page(page):
    assert texts(page(papers=[paper(0, "a\udc80b\x00c")]), "//summary//cite") == ["a\ufffdb\ufffdc"]


def test_only_web_addresses_become_links(page):
    tree = page(papers=[paper(0), replace(paper(1), work="javascript:alert(1)")])
    assert {href for href in tree.xpath("//a/@href") if href[0] != "#"} == {"https://doi.org/10.5555/test.0"}


def test_a_failed_write_keeps_the_earlier_page(tmp_path, monkeypatch):
    def fill_the_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = write(tmp_path / "report.html")
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(OutputError, match="No space left"):
        write(path, links=[link()])
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]
