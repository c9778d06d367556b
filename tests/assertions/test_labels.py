import pytest

from certnano.assertions import predict_aspects, strip_hedges
from certnano.model.assertion import Aspect, AspectLabel, Basis, Polarity, Source
from tests.assertions.helpers import only


@pytest.mark.parametrize(
    "text",
    [
        "X does not inhibit Y.",
        "X doesn’t inhibit Y.",
        "X failed to activate Y.",
        "X had no effect on Y.",
        "Neither X nor Y binds Z.",
        "Growth was unaffected.",
        "X is unlikely to bind Y.",
        "We found that X does not bind Y.",
        "Cells that express X do not divide.",
        "Although X binds Y, it does not inhibit it.",
    ],
)
def test_negative(text):
    assert only(text).polarity is Polarity.NEGATIVE


@pytest.mark.parametrize(
    "text",
    [
        "X, but not Y, binds Z.",
        "X not only binds Y but also degrades it.",
        "X binds Y (data not shown).",
        "NO activates guanylate cyclase.",
        "Cells that do not express X die.",
        "X inhibits Y when Z is not present.",
        "Although X does not bind Y, it inhibits Z.",
        "We cannot exclude that X binds Y.",
        "Uptake may be low because people we asked may not have wanted it.",
        "Not surprisingly, X binds Y.",
        "The lack of X kills cells.",
    ],
)
def test_positive(text):
    assert only(text).polarity is Polarity.POSITIVE


@pytest.mark.parametrize(
    ("text", "cues"),
    [
        ("These data suggest that X may bind Y.", ["suggest", "may"]),
        ("We clearly demonstrate that X binds Y.", ["clearly", "demonstrate"]),
        ("We cannot rule out a role for X.", ["cannot rule out"]),
        ("To our knowledge, X is the first such kinase.", ["To our knowledge"]),
        ("Samples were collected in May 2019.", []),
        ("We could not detect X.", []),
        ("The membrane potential fell.", []),
        ("Smokers were more likely to relapse.", []),
        ("Spots appeared after two days.", []),
        ("We propose a new parser.", []),
    ],
)
def test_cues(text, cues):
    assert [cue.text for cue in only(text).cues] == cues


@pytest.mark.parametrize(
    ("text", "basis", "source"),
    [
        ("We found that X binds Y.", Basis.DATA, Source.AUTHOR_EXPLICITLY),
        ("These results suggest that X binds Y.", Basis.DATA, Source.AUTHOR_IMPLICITLY),
        ("X binds Y (Fig. 2A).", Basis.DATA, Source.AUTHOR_IMPLICITLY),
        ("We therefore speculate that X binds Y.", Basis.REASONING, Source.AUTHOR_EXPLICITLY),
        ("X binds Y [3].", Basis.UNIDENTIFIED, Source.NAMED_EXTERNAL),
        ("We previously showed that X binds Y [3].", Basis.DATA, Source.NAMED_EXTERNAL),
        ("X is thought to bind Y.", Basis.UNIDENTIFIED, Source.NAMELESS_EXTERNAL),
        ("Obesity is common in the US.", Basis.UNIDENTIFIED, Source.NONE),
    ],
)
def test_basis_and_source(text, basis, source):
    assert (only(text).basis, only(text).source) == (basis, source)


@pytest.mark.parametrize(
    ("text", "aspect", "certain"),
    [
        ("The drug may slow the disease.", Aspect.PROBABILITY, False),
        ("Of 212 patients, 31 relapsed within 6 months.", Aspect.NUMBER, True),
        ("About 40 percent of the patients relapsed.", Aspect.NUMBER, False),
        ("Clinicians should screen these patients.", Aspect.SUGGESTION, True),
        ("The researchers found that sleep aids memory.", Aspect.FRAMING, True),
    ],
)
def test_aspects(text, aspect, certain):
    (predicted,) = predict_aspects([text])
    assert AspectLabel(aspect=aspect, certain=certain) in predicted
    assert predicted == only(text).aspects


def test_no_words_have_no_aspects():
    assert predict_aspects([]) == []
    assert predict_aspects(["", " "]) == [(), ()]


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("These results suggest that miR-9 may inhibit ZELK4.", "miR-9 inhibits ZELK4."),
        ("Taken together, it is possible that these kinases might be involved.", "these kinases are involved."),
        ("X has been shown to bind Y [2].", "X binds Y [2]."),
        ("X clearly binds Y.", "X binds Y."),
        ("X may not bind Y.", "X does not bind Y."),
        ("X blocks Y, possibly by degrading Z.", "X blocks Y by degrading Z."),
        ("X blocks Y, suggesting that Z acts.", "X blocks Y, Z acts."),
        ("There is no evidence that X binds Y.", "There is no evidence that X binds Y."),
        ("", ""),
    ],
)
def test_strip_hedges(text, bare):
    assert strip_hedges(text) == bare
