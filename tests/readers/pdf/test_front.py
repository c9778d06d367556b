import pytest

from certnano.readers.pdf.glyphs import compose, font_named, repair
from tests.readers.pdf.typesetting import FILLER, LEFT, numbered_references, read, title_page


def first_page():
    page, y = title_page()
    numbered_references(page, page.heading(LEFT, page.paragraph(LEFT, y, FILLER), "References"))
    return page


def test_title_and_authors_come_from_the_page_and_not_from_careless_metadata():
    page = first_page()
    page.line(LEFT, 50, "Yeast", 26, "bold")
    paper = read(page, info="/Title (Microsoft Word - final version 3.docx)")
    assert paper.title == "Warm rooms slow the growth of yeast"
    assert paper.authors == ("Lee, Ana", "van Dijk, Bo", "Okafor, Chi")


def test_a_reference_does_not_lend_its_doi_or_year():
    paper = read(first_page())
    assert (paper.ids.doi, paper.year) == (None, None)


def test_doi_year_and_licence_come_from_the_small_print():
    page = first_page()
    notice = "© 2019 The authors. See creativecommons.org/licenses/by/4.0/ https://doi.org/10.1234/OWN.77"
    page.line(LEFT, 740, notice, 7)
    paper = read(page)
    assert (paper.ids.doi, paper.year) == ("10.1234/own.77", 2019)
    assert paper.licence == "https://creativecommons.org/licenses/by/4.0/"


def test_doi_from_the_metadata():
    assert read(first_page(), info="/Subject (Yeast, doi:10.1234/own.78)").ids.doi == "10.1234/own.78"


@pytest.mark.parametrize("doi", ["10.1145/nnnnnnn.nnnnnnn", "10.5281/zenodo.12345"])
def test_the_doi_of_a_template_or_a_data_set_is_not_the_papers(doi):
    page = first_page()
    page.line(LEFT, 740, f"https://doi.org/{doi}", 7)
    assert read(page).ids.doi is None


def test_arxiv_id_from_the_stamp_in_the_margin():
    page = first_page()
    page.line(30, 560, "arXiv:2104.01234v2  [cs.CL]  3 May 2021", 18, matrix="0 1 -1 0")
    paper = read(page)
    assert (paper.ids.arxiv, paper.year, paper.title) == ("2104.01234", 2021, "Warm rooms slow the growth of yeast")


@pytest.mark.parametrize(
    ("font", "drawn", "meant"),
    [
        ("ABCDEF+CMR10", "e\x0bect", "effect"),
        ("Symbol", "\uf06dg", "μg"),
        ("AbcdefAdvP4C4E74", "¼", "="),
        ("Times", "¼", "¼"),
        ("AbcdefAdvP4C4E74", "\x03", "\ufffd"),
        ("Times", "\ud835\udc65", "𝑥"),
    ],
)
def test_glyphs(font, drawn, meant):
    assert repair(drawn, font_named(font)) == meant


def test_accents_join_their_letters():
    assert compose("Sch¨utze, Garc´ıa") == "Schütze, García"
