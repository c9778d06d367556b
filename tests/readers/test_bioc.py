import json

from certnano.model.paper import Identifiers
from tests.readers.samples import kinds, markers, read, texts


def _document(name, *passages):
    return {"id": name, "passages": [{"infons": infons, "text": text} for infons, text in passages]}


def test_a_pubtator_export(tmp_path):
    title = {"type": "title", "journal": "J Fict. 2021;3:1. doi: 10.5555/a.", "authors": "Lee AB, Wu C"}
    document = _document("77", (title, "On fish."), ({"type": "abstract"}, "Fish (1) swim and (2) eat."))
    paper = read(tmp_path, "a.json", json.dumps({"PubTator3": [document]}))
    assert (paper.ids, paper.title) == (Identifiers(doi="10.5555/a", pmid="77"), "On fish")
    assert (paper.authors, markers(paper)) == (("Lee, AB", "Wu, C"), [])


def test_pmc_passages_get_their_kinds(tmp_path):
    document = _document(
        "9900001",
        ({"type": "front", "article-id_pmc": "9900001"}, "On fish"),
        ({"type": "paragraph", "section_type": "RESULTS"}, "They swam."),
        ({"type": "fig_caption", "section_type": "FIG"}, "A fish."),
        ({"type": "paragraph", "section_type": "ACK_FUND"}, "Thanks."),
        ({"type": "paragraph", "section_type": "REVIEW_INFO"}, "We doubt it."),
    )
    paper = read(tmp_path, "a.json", json.dumps(document))
    assert paper.ids == Identifiers(pmcid="PMC9900001")
    assert kinds(paper) == {"They swam.": "results", "A fish.": "caption", "Thanks.": "back"}


def test_a_passage_given_as_sentences(tmp_path):
    sentences = "<sentence><text>They swam.</text></sentence><sentence><text>They ate.</text></sentence>"
    source = f"<collection><document><id>1</id><passage>{sentences}</passage></document></collection>"
    assert texts(read(tmp_path, "a.xml", source)) == ["They swam.", "They ate."]
