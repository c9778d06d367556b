import pytest

from tests.readers.pdf.typesetting import (
    FILLER,
    LEFT,
    RIGHT,
    TITLES,
    Page,
    cites,
    numbered_references,
    read,
    texts,
    title_page,
)

HEAT, COUNTING, GUIDE = TITLES
NAMED = [
    f"Berg, A. and Wu, B. (2011). {HEAT}. Journal of Yeast and Other Things 4, 1-9.",
    f"Müller, C., Wu, B., and Diaz, E. (2012a). {COUNTING}. Cell Counts 5, 10-19.",
    f"Müller, C., Wu, B., and Diaz, E. (2012b). {GUIDE}. Cell Counts 5, 20-29.",
]


def citing(text):
    page, y = title_page()
    return page, page.paragraph(LEFT, y, f"{text} {FILLER}")


@pytest.mark.parametrize("label", ["[{}]", "{}.", "{}"])
def test_numbers_in_brackets(label):
    page, y = citing("Heat is bad for yeast [1]. Others saw the same [1–3].")
    numbered_references(page, page.heading(LEFT, y, "References"), label)
    paper = read(page)
    assert cites(paper) == {"[1]": [HEAT], "[1–3]": list(TITLES)}
    assert [reference.ids.doi for reference in paper.references] == [f"10.1234/yeast.{n}" for n in (1, 2, 3)]
    assert not any("Berg" in text for text in texts(paper))


def test_superscripts_cite_but_exponents_and_isotopes_do_not():
    page, y = citing("Heat is bad for yeast.{1} We grew 10{2} cells with {3}H in the dish, as others did.{2,3}")
    numbered_references(page, page.heading(LEFT, y, "References"), "{}.")
    paper = read(page)
    assert cites(paper) == {"1": [HEAT], "2,3": [COUNTING, GUIDE]}
    assert "Heat is bad for yeast.1" in texts(paper)


@pytest.mark.parametrize(("layout", "gap"), [({"hanging": "  "}, 0), ({"indent": "  "}, 0), ({}, 7)])
def test_authors_and_years_in_each_layout_of_the_list(layout, gap):
    page, y = citing("Berg and Wu (2011) saw that heat is bad. We count by hand (Müller et al., 2012a,b).")
    y = page.heading(LEFT, y, "References")
    for entry in NAMED:
        y = page.paragraph(LEFT, y, entry, 8, width=50, **layout) + gap
    assert list(cites(read(page)).values()) == [[HEAT], [COUNTING, GUIDE]]


def test_a_numbered_list_needs_no_heading():
    page, y = citing("Heat is bad for yeast [2].")
    numbered_references(page, y + 30)
    assert cites(read(page)) == {"[2]": [COUNTING]}


def test_an_appendix_after_the_references_is_text_again():
    page, y = citing("Heat is bad for yeast [2].")
    y = numbered_references(page, page.heading(LEFT, y, "References"))
    page.paragraph(LEFT, page.heading(LEFT, y, "A Further counts"), "We did all of this again in the next year [3].")
    paper = read(page)
    assert cites(paper) == {"[2]": [COUNTING], "[3]": [GUIDE]}
    assert paper.references[-1].text.endswith("yeast.3")


def test_a_list_that_starts_afresh_under_both_columns():
    first, _ = title_page()
    page = Page()
    page.paragraph(LEFT, 150, FILLER + " We think that the heat of the room is the one thing that")
    page.paragraph(RIGHT, 150, "slows the cells [3]. " + FILLER)
    y = page.heading(LEFT, 280, "References")
    entries = [f"[{n}] Berg A, Wu B. {title}. Journal of Yeast. 2011;4:1-9." for n, title in enumerate(TITLES, start=1)]
    page.paragraph(LEFT, page.paragraph(LEFT, y, entries[0], 8, width=50), entries[1], 8, width=50)
    page.paragraph(RIGHT, y, entries[2], 8, width=50)
    paper = read(first, page)
    assert "We think that the heat of the room is the one thing that slows the cells [3]." in texts(paper)
    assert cites(paper) == {"[3]": [GUIDE]}
