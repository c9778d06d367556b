import json

import pytest

from tests.readers.samples import S2ORC, S2ORC_METADATA, S2ORC_PARSE, TITLE, kinds, markers, read, read_all


@pytest.mark.parametrize(
    "record",
    [
        {"metadata": S2ORC_METADATA, "grobid_parse": S2ORC_PARSE, "latex_parse": None},
        {**S2ORC_METADATA, "abstract": "Growth fell.", "pdf_parse": S2ORC_PARSE},
    ],
)
def test_layouts(tmp_path, record):
    paper = read(tmp_path, "a.json", json.dumps(record))
    assert (paper.title, markers(paper)) == (TITLE, [("[1]", ["BIBREF0"])])


@pytest.mark.parametrize("layout", ["{0}\n\n{0}\n", "[{0},{0}]", "[{0}\n,{0}]"])
def test_several_papers_in_a_file(tmp_path, layout):
    papers = read_all(tmp_path, "a.jsonl", layout.format(json.dumps(json.loads(S2ORC))))
    assert [paper.title for paper in papers] == [TITLE, TITLE]


def test_spans_that_are_shifted_unresolved_or_missing(tmp_path):
    spans = [
        {"start": 7, "end": 10, "mention": "[1]", "ref_id": "BIBREF0"},
        {"start": 20, "end": 23, "ref_id": None},
        {"start": 900, "end": 903, "ref_id": "BIBREF0"},
    ]
    block = {
        "section": "Mice ::: Methods",
        "text": "It binds [1], grows [2] and dies (Lee, 2019).",
        "cite_spans": spans,
    }
    paper = read(tmp_path, "a.json", json.dumps(S2ORC_PARSE | {"abstract": [], "body_text": [block]}))
    assert markers(paper) == [("[1]", ["BIBREF0"]), ("(Lee, 2019)", ["BIBREF0"])]
    assert set(kinds(paper).values()) == {"methods"}
