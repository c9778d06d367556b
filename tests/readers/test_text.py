import textwrap

import pytest

from tests.readers.samples import kinds, markers, read, texts

PARAGRAPHS = [
    "Zorbin is a well-known regulator of growth in the glassfish and in its close relatives [1]. Loss of miR-999 "
    "raises Zorbin by 3.5 fold (Fig. 2A), as Lee and colleagues first described in P. fictus. Results from "
    "other groups agree [1, 2]. Methods differ.",
    "We therefore asked whether the same holds in older animals, which grow more slowly and eat much less.",
]
ENTRIES = [
    "1. Lee A, Wu B. Quelin is a membrane protein of the adult glassfish. J Fict Biol. 2019;3:1-9. doi:10.5555/quelin",
    "2. Roy C. Growth of glassfish kept for long in the cold and in the dark. J Fict Biol. 2018;2:4-5.",
]


def _layout(width, gap):
    blocks = ["On Zorbin", "1 Introduction", *PARAGRAPHS, "2 Results", PARAGRAPHS[1], "References", *ENTRIES]
    return gap.join(textwrap.fill(block, width) for block in blocks)


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("width", [40, 55, 72, 80, 100, 1000])
def test_hard_wrapping_changes_nothing(tmp_path, width, gap):
    clean, wrapped = read(tmp_path, "a.txt", _layout(1000, "\n\n")), read(tmp_path, "b.txt", _layout(width, gap))
    assert len(texts(clean)) == 6
    assert (wrapped.title, texts(wrapped), kinds(wrapped)) == ("On Zorbin", texts(clean), kinds(clean))
    assert (markers(wrapped), wrapped.references) == (markers(clean), clean.references)


def test_a_word_broken_by_the_typesetter_is_mended(tmp_path):
    paper = read(
        tmp_path, "a.txt", "The regulation is odd. It needs regula-\ntion of self-\nrenewal, pre-\nand post-birth."
    )
    assert texts(paper)[1] == "It needs regulation of self-renewal, pre- and post-birth."


def test_a_guessed_heading_is_kept_as_a_sentence(tmp_path):
    paper = read(tmp_path, "a.txt", "Do fish sleep?\n\nResults\n\nZorbin binds Quelin\n\nIt does so at night.")
    assert paper.title == "Do fish sleep?"
    assert [(s.text, s.heading) for s in paper.sentences][2:] == [
        ("Zorbin binds Quelin", True),
        ("It does so at night.", False),
    ]
    assert kinds(paper) == {"It does so at night.": "results"}


def test_the_parts_of_a_structured_abstract_are_the_abstract(tmp_path):
    parts = ["Summary", "Background", "Why.", "Results", "What.", "Conclusions", "So.", "Introduction", "At length."]
    paper = read(tmp_path, "a.txt", "\n\n".join(parts))
    assert kinds(paper) == {"Why.": "abstract", "What.": "abstract", "So.": "abstract", "At length.": "introduction"}


def test_captions_and_sections_after_the_references(tmp_path):
    parts = ["Results", "One.", "Figure 1: A fish.", "Two.", "References", ENTRIES[0], "Acknowledgements", "Thanks."]
    paper = read(tmp_path, "a.txt", "\n\n".join(parts))
    assert kinds(paper) == {"One.": "results", "Two.": "results", "Figure 1: A fish.": "caption", "Thanks.": "back"}
    assert [reference.key for reference in paper.references] == ["1"]


@pytest.mark.parametrize("references", ["", "\n\nReferences\n\n12. Lee A. A study of binding. J Fict. 2019."])
def test_a_superscript_that_ran_into_the_text(tmp_path, references):
    paper = read(tmp_path, "a.txt", f"Zorbin binds p53.12 We next tested mice.{references}")
    assert texts(paper) == ["Zorbin binds p53.12", "We next tested mice."]
    assert [citation.keys for citation in paper.sentences[0].citations] == [("12",)]


def test_a_doi_in_the_body_or_references_is_not_the_paper_s(tmp_path):
    paper = read(
        tmp_path, "a.txt", f"On fish\n\nSee doi:10.5555/other for data.\n\nReferences\n\n{ENTRIES[0]}\n10.5555/x"
    )
    assert paper.ids.doi is None


def test_markdown_markup_is_removed(tmp_path):
    source = (
        "# On fish\n\n## Results\n\nA **bold** [link](https://example.org) to `code` in 10<sup>5</sup> cells &amp; "
        "<script>x</script>.\n\n```\nnot prose\n```\n\n- An item.\n\n> A quote.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"
    )
    paper = read(tmp_path, "a.md", source)
    assert paper.title == "On fish"
    assert kinds(paper) == {
        "A bold link to code in 10^5 cells & <script>x</script>.": "results",
        "An item.": "results",
        "A quote.": "results",
        "a | b": "table",
        "1 | 2": "table",
    }


@pytest.mark.parametrize("marker", ["<sup>2</sup>", "^2^", "[^2]", " [[2]](#ref-2)", "[2](#ref-2)", "²"])
@pytest.mark.parametrize("listing", ["## References\n\n1. {}\n1. {}", "[^1]: {}\n[^2]: {}"])
def test_markdown_citations(tmp_path, marker, listing):
    paper = read(
        tmp_path, "a.md", f"It binds.{marker} We left.\n\n" + listing.format(*(entry[3:] for entry in ENTRIES))
    )
    assert [[citation.keys for citation in sentence.citations] for sentence in paper.sentences] == [[("2",)], []]
    assert paper.references[1].authors == ("Roy, C",)


def test_front_matter_keeps_values_as_written(tmp_path):
    authors = "author:\n  - name: Ana van der Berg\n  - Fish Group"
    source = f"---\narxiv: 2004.10150\ndate: 2020-04-21\nlicense: CC0\n{authors}\n---\nText."
    paper = read(tmp_path, "a.md", source)
    assert (paper.ids.arxiv, paper.year, paper.authors) == ("2004.10150", 2020, ("van der Berg, Ana", "Fish Group"))
    assert paper.licence == "https://creativecommons.org/publicdomain/zero/1.0/"
