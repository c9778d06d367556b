import pytest

from certnano.errors import UnreadableError
from certnano.model.paper import Identifiers
from certnano.readers import limits, read_papers
from tests.readers.samples import TITLE, kinds, pubmed, pubmed_record, read, read_all, texts


def test_metadata_is_the_record_s_own_and_not_its_references(tmp_path):
    paper = read(tmp_path, "a.xml", pubmed(pubmed_record(7)))
    assert (paper.ids, paper.title, paper.year) == (Identifiers(doi="10.5555/zorbin", pmid="7"), TITLE, 2021)
    assert paper.authors == ("Núñez, Ada",)
    assert [reference.ids.doi for reference in paper.references] == ["10.5555/quelin"]


def test_markup_and_empty_labels_lose_no_text(tmp_path):
    abstract = (
        '<AbstractText Label="">Loss of <i>Tp53</i> is lethal.</AbstractText>'
        '<AbstractText Label="RESULTS">All 10<sup>5</sup> cells <b>died <i>soon</i></b>.</AbstractText>'
    )
    paper = read(tmp_path, "a.xml", pubmed(pubmed_record(7, abstract)))
    assert list(kinds(paper).items()) == [
        ("Loss of Tp53 is lethal.", "abstract"),
        ("All 10^5 cells died soon.", "abstract"),
    ]


def test_a_record_without_an_abstract_does_not_stop_the_rest(tmp_path):
    papers = read_all(tmp_path, "a.xml", pubmed(pubmed_record(1, ""), pubmed_record(2)))
    assert [(paper.ids.pmid, len(paper.sentences)) for paper in papers] == [("1", 0), ("2", 1)]


def test_the_older_medline_layout(tmp_path):
    citation = pubmed_record(7).removeprefix("<PubmedArticle>").partition("<PubmedData>")[0]
    paper = read(tmp_path, "a.xml", f"<MedlineCitationSet>{citation}</MedlineCitationSet>")
    assert (paper.ids.pmid, texts(paper)) == ("7", ["Growth fell by 10–20%."])


def test_a_collection_may_be_larger_than_one_paper(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 600_000)
    source = pubmed(*(pubmed_record(pmid) + " " * 10_000 for pmid in range(1, 101)))
    assert len(read_all(tmp_path, "a.xml", source)) == 100


def test_the_records_before_a_cut_come_out(tmp_path):
    (tmp_path / "a.xml").write_text(pubmed(*map(pubmed_record, (1, 2, 3)))[:-100])
    papers = read_papers(tmp_path / "a.xml")
    assert [next(papers).ids.pmid, next(papers).ids.pmid] == ["1", "2"]
    with pytest.raises(UnreadableError, match="cut off"):
        next(papers)
