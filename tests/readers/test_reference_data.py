import csv

import pytest

from certnano.errors import UnreadableError
from certnano.evaluation.sentences import score_documents
from certnano.identifiers import title_key
from certnano.readers import discover, read_papers
from tests.readers.samples import assert_consistent


@pytest.mark.parametrize("folder", ["jats/publisher", "jats/parser-fixtures", "tei", "pubmed", "bioc", "s2orc"])
def test_every_sample_is_read_or_refused_for_a_true_cause(data, folder):
    for path in discover([data / "papers" / folder]):
        if path.name == "article_withdrawn.tei.xml":
            with pytest.raises(UnreadableError, match="no abstract and no body"):
                list(read_papers(path))
        else:
            for paper in read_papers(path):
                assert_consistent(paper)


def test_gold_sentences_come_out_whole(data):
    scores = list(score_documents(data / "papers" / "sentences" / "craft-dev"))
    assert sum(score.whole for score in scores) >= 0.98 * sum(score.gold for score in scores) > 0


def test_every_marked_pair_of_the_network_has_a_marker_and_a_matching_reference(data):
    papers = {path.name: next(read_papers(path)) for path in discover([data / "papers" / "network"])}
    with (data / "papers" / "network-edges.tsv").open() as file:
        edges = [edge for edge in csv.DictReader(file, delimiter="\t") if edge["body_xrefs"] != "0"]
    assert len(edges) > 100
    for edge in edges:
        citing, cited = papers[edge["citing_file"]], papers[edge["cited_file"]]
        marked = {key for sentence in citing.sentences for citation in sentence.citations for key in citation.keys}
        assert any(
            entry.ids.doi == cited.ids.doi
            or (entry.ids.pmid and entry.ids.pmid == cited.ids.pmid)
            or title_key(entry.title or "") == title_key(cited.title)
            for entry in citing.references
            if entry.key in marked
        ), edge
