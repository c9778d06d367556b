import pytest

from certnano.readers.limits import MAX_SENTENCE_CHARACTERS
from certnano.readers.splitter import split_sentences


@pytest.mark.parametrize(
    "text",
    [
        "Lee et al. [2019] showed that it binds.",
        "Lee et al. (2019) and Wu et al. found it.",
        "It fell (Fig. 2A) and rose, as in Figs. 3 and 4 and Eq. (2).",
        "We used P. syringae pv. tomato and Bacillus sp. PCC 6803.",
        "It differed (p = 0.05 vs. control) at 3.5 h, i.e. Day 1.",
        "It differed at p = 0.05 vs. Control.",
        "It was a gift from Dr. J. K. Moreau and A. Smith of St. Louis.",
        "It is made by Acme Inc. (Boston, U.S.A.) under cat. no. 1234.",
        "It rose (see below. This is an aside) at night.",
        "1. Mix the buffer.",
        "It activates NF-kappa B. | This is new.",
        "They took vitamin D. | Patients felt better.",
        "We added RNase A. | Lysates were cleared.",
        "It was shown by Lee et al. | The effect is small.",
        "It binds DNA. | p53 does too. | mRNA levels fell. | β-catenin rose. | 20 mice died.",
        "Cells were spun for 5 min. | 10 ml was kept.",
        "Does it bind? | We think so! | “It does.” | Others disagree.",
        "It grows in mice.12,13 | We next left.",
        "It grows in mice.[12] | We next left.",
        "Growth of fish. | (A) Length. | (B–D) Mass.",
        "It is a lectin, a kinase, etc. | Nobody knows why.",
    ],
)
def test_boundaries_are_where_the_bars_are(text):
    expected = text.split(" | ")
    joined = " ".join(expected)
    assert [joined[start:end] for start, end in split_sentences(joined)] == expected


@pytest.mark.parametrize("unit", ["ACGT", "word "])
def test_a_run_without_a_full_stop_is_cut(unit):
    text = unit * 5000
    pieces = [text[start:end] for start, end in split_sentences(text)]
    assert max(map(len, pieces)) <= MAX_SENTENCE_CHARACTERS
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
