import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.identifiers import claim_iri, doi_iri, normalise_doi, normalise_ids
from certnano.model.paper import Identifiers
from certnano.nanopubs.terms import is_iri


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("https://doi.org/10.1/ABC.", "10.1/abc"),
        ("(doi:10.1/abc);", "10.1/abc"),
        ("10.1/a(97)", "10.1/a(97)"),
        ("http://dx.doi.org/10.1/a%3Cb%3E2-%23", "10.1/a<b>2-#"),
        ("10.1/.", None),
    ],
)
def test_dois_are_normalised(text, doi):
    assert normalise_doi(text) == doi


@given(st.text())
def test_any_doi_gives_a_valid_iri_with_no_fragment(suffix):
    iri = doi_iri(f"10.5555/{suffix}")
    assert is_iri(iri)
    assert "#" not in iri


def test_other_identifiers_are_normalised():
    ids = normalise_ids(doi="10.48550/arXiv.2401.00001", pmid="PMID: 012", pmcid="34")
    assert ids == Identifiers(doi="10.48550/arxiv.2401.00001", pmid="12", pmcid="PMC34", arxiv="2401.00001")


def test_a_claim_is_named_by_its_paper_and_its_words():
    assert claim_iri("w", "X  ﬁts Y") == claim_iri("w", "x fits y") != claim_iri("v", "x fits y")
