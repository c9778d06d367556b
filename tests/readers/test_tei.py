from tests.readers.samples import TEI, kinds, markers, read


def _with_body(tmp_path, body):
    return read(tmp_path, "a.tei.xml", TEI.replace("</body>", f"{body}</body>"))


def test_a_sentence_goes_on_after_a_displayed_formula(tmp_path):
    formula = "<formula>L = a + b,<label>(1)</label></formula>"
    body = f"<div><head>Methods</head><p>We minimise</p>{formula}<p>where a is fixed.</p></div>"
    assert kinds(_with_body(tmp_path, body))["We minimise L = a + b, where a is fixed."] == "methods"


def test_figures_tables_and_footnotes(tmp_path):
    body = (
        '<figure type="table"><head>Table 1</head><figDesc>Sizes.</figDesc><table><row><cell>a</cell><cell>1</cell>'
        '</row></table></figure><note place="foot">A note.</note>'
    )
    assert (
        kinds(_with_body(tmp_path, body)).items() >= {"Sizes.": "caption", "a | 1": "table", "A note.": "back"}.items()
    )


def test_a_marker_that_grobid_missed_is_tied_by_name_but_never_by_number(tmp_path):
    paper = _with_body(tmp_path, "<div><p>Lee (2019) agrees [1].</p></div>")
    assert markers(paper)[1:] == [("Lee (2019)", ["b0"])]
