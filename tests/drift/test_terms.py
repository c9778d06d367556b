import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.drift.terms import abbreviations, terms, without_markers


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("IL-17 inhibits tumours", "IL17 inhibition of tumor"),
        ("TNF-α binds", "TNF alpha binding"),
        ("SRP favours it", "SRP appears to favor it"),
        ("We speculate that X9 might possibly activate Y2", "It is known that X9 clearly activates Y2"),
        ("3,000 ﬁbres", "3000 fibres"),
    ],
)
def test_spelling_and_stance_do_not_matter(one, other):
    assert terms(one) == terms(other) != []


def test_different_names_stay_apart():
    assert len(set(terms("IL-6 IL-17 LATS1 LATS2"))) == 4


def test_markers_and_pointers_are_blanked():
    text = "Lee et al. saw fins (Wu, 2011; Figure 2) regrow [3-5] in fish (adults)."
    assert without_markers(text).split() == ["saw", "fins", "regrow", "in", "fish", "(adults)."]


def test_abbreviations_need_their_letters():
    found = abbreviations("In creeping fin rot (CFR), as in most fish (USA), scales fall.")
    assert found == {"cfr": tuple(terms("creeping fin rot"))}


@given(st.text(), st.integers(0, 20), st.integers(0, 20))
def test_blanking_keeps_offsets(text, start, length):
    bare = without_markers(text, [(start, start + length)])
    assert all(new in (old, " ") for old, new in zip(text, bare, strict=True))
    assert all(terms(bare))
