import pytest

from certnano.errors import InputError
from certnano.fetching.wanted import Wanted


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        ("https://doi.org/10.1234/ABC%3C1%3E.", "10.1234/abc<1>"),
        ("doi: 10.1234/abc", "10.1234/abc"),
        ("PMID: 123", "PMID:123"),
        ("https://pubmed.ncbi.nlm.nih.gov/123/", "PMID:123"),
        ("pmc123", "PMC123"),
        ("https://pmc.ncbi.nlm.nih.gov/articles/PMC123/", "PMC123"),
        ("2104.01234", "arXiv:2104.01234"),
        ("https://arxiv.org/pdf/2104.01234v2.pdf", "arXiv:2104.01234v2"),
        ("10.48550/arXiv.2104.01234", "arXiv:2104.01234"),
        ("arXiv:math.GT/0309136", "arXiv:math/0309136"),
    ],
)
def test_identifiers_as_people_paste_them(typed, normal):
    assert str(Wanted.parse(typed)) == normal


@pytest.mark.parametrize("typed", ["", "yeast", "0", "1.23E+07", "PMC", "../2104.01234", "10.1234"])
def test_anything_else_is_refused(typed):
    with pytest.raises(InputError, match="is not a DOI"):
        Wanted.parse(typed)
