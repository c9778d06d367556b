import pytest

from certnano.readers.references import parse_reference, parse_reference_list

TITLE = "Growth of P. fictus in the cold: a review"


@pytest.mark.parametrize(
    "entry",
    [
        "Lee AB, van der Berg C, et al. {}. J Fict Biol. 2019 Mar;3(2):1999-2004.",
        "Lee AB, van der Berg C, Fish Genome Consortium. {}. J Fict Biol. 2019;3:1-9.",
        "Lee AB, van der Berg C: {}. J Fict Biol 2019, 3:1-9.",
        "Lee, A. B., & van der Berg, C. (2019a). {}. Journal of Fiction, 3(2), 1–9.",
        "Lee, A. B. & van der Berg, C. {}. J. Fict. 3, 1–9 (2019).",
        "Lee, A.B., and C. van der Berg. 2019. {}. J. Fict. 3:1–9.",
        "Lee AB, van der Berg C (2019) {}. J Fict 3:1–9",
        "A. B. Lee and C. van der Berg, “{},” in Proc. FICT, 2019, pp. 1–9.",
        "Ann B. Lee and Cor van der Berg. 2019. {}. In Proceedings of FICT 2018.",
        "Ann Lee, Cor van der Berg, and Di Wu. {}. arXiv preprint arXiv:1901.00001, 2019.",
        'Lee, Ann, and Cor van der Berg. "{}." Journal of Fiction 3.2 (2019): 1-9.',
    ],
)
def test_styles(entry):
    reference = parse_reference(entry.format(TITLE), "1")
    assert (reference.title, reference.year) == (TITLE, 2019)
    assert [author.partition(",")[0] for author in reference.authors[:2]] == ["Lee", "van der Berg"]


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        ("Lee A. Do fish sleep? J Fict Biol. 2019;3:1.", "Do fish sleep?"),
        ("Lee A. Do fish sleep? Evidence from many tanks. J Fict. 2019.", "Do fish sleep? Evidence from many tanks"),
        ("Lee A. Fish need vitamin D. J Fict. 2019.", "Fish need vitamin D"),
        ("A. Lee and B. Wu, Phys. Rev. D 12, 345 (2019).", None),
    ],
)
def test_where_a_title_ends(entry, title):
    assert parse_reference(entry, "1").title == title


@pytest.mark.parametrize(
    ("printed", "doi"),
    [
        ("https://doi.org/10.1/ABC.", "10.1/abc"),
        ("doi:10.1/abc", "10.1/abc"),
        ("(doi: 10.5555/(SICI)1:2<3::AID-A>3.0.CO;2-#).", "10.5555/(sici)1:2<3::aid-a>3.0.co;2-#"),
        ("doi:10.5555/a[2019]b. PMID: 12", "10.5555/a[2019]b"),
        ("doi:10.5555/ j.fict.2019.01", "10.5555/j.fict.2019.01"),
        ("doi:10.5555/abc. 12345678", "10.5555/abc"),
        ("doi:10.5555/abc. https://example.org/a1", "10.5555/abc"),
        ("doi:10.5555/j.fict. 2019.01.002", "10.5555/j.fict.2019.01.002"),
    ],
)
def test_dois(printed, doi):
    assert parse_reference(f"Lee A. On fish and men. 2019. {printed}", "1").ids.doi == doi


def test_a_wrapped_line_that_starts_with_a_number_is_not_an_entry():
    lines = ["1. Lee A. On fish and men. J Fict", "12. 1-9 (2019).", "2. Wu B. On rats. J Fict", "2018. 3:1."]
    assert [(entry.key, entry.year) for entry in parse_reference_list(lines)] == [("1", 2019), ("2", 2018)]


def test_an_unnumbered_list_without_blank_lines():
    lines = ["Lee, A., Wu, B.,", "Roy, C. (2019). On fish and men.", "J. Fict. 3, 1-9.", "Wu, B. (2018). On rats."]
    assert [len(entry.authors) for entry in parse_reference_list(lines)] == [3, 1]
