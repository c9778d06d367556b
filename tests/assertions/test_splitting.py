import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.model.assertion import Role
from certnano.model.paper import Citation, Sentence
from certnano.readers import loose_sentence
from tests.assertions.helpers import FINDER, analyse, only


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("X blocks Y, possibly by degrading Z.", ["X blocks Y", "possibly by degrading Z."]),
        ("X blocks Y possibly by degrading Z.", ["X blocks Y", "possibly by degrading Z."]),
        ("X blocks Y (possibly by degrading Z).", ["X blocks Y", "(possibly by degrading Z)."]),
        ("X blocks Y and may degrade Z.", ["X blocks Y", "and may degrade Z."]),
        ("X blocks Y, but Z might reverse this.", ["X blocks Y", "Z might reverse this."]),
        ("X blocks Y; however, Z might reverse this.", ["X blocks Y", "however, Z might reverse this."]),
        ("X blocks Y, which may explain the delay.", ["X blocks Y", "which may explain the delay."]),
        ("X blocks Y because it may degrade Z.", ["X blocks Y", "because it may degrade Z."]),
        ("X was lost (Fig. 2), suggesting that Y acts.", ["X was lost (Fig. 2)", "suggesting that Y acts."]),
        ("Although X binds Y, Z may be the target.", ["Although X binds Y", "Z may be the target."]),
        ("We show that X binds Y, and that Z may help it.", ["We show that X binds Y", "Z may help it."]),
        ("X may bind Y but does not inhibit it.", ["X may bind Y", "but does not inhibit it."]),
    ],
)
def test_splits_where_certainty_differs(text, parts):
    assertions = analyse(text)
    assert [assertion.text for assertion in assertions] == parts
    assert assertions[0].certainty.category != assertions[1].certainty.category
    assert {assertion.role for assertion in assertions} == {Role.CLAIM}


@pytest.mark.parametrize(
    "text",
    [
        "X blocks Y, and Z activates W.",
        "X may block Y and degrade Z.",
        "X probably blocks Y and degrades Z.",
        "These data suggest that X blocks Y, whereas Z activates W.",
        "We suggest that X blocks Y [1] and that Z degrades W [2].",
        "X, which may bind Y, inhibits Z.",
        "We found that X, which may bind Y, inhibits Z.",
        "The delay is probably due to the loss of Z.",
        "The drug reduces but may not abolish the response.",
        "X is expressed in liver [1], lung [2] and brain [3].",
        "We deleted X and found that Y may be lost.",
        "X blocks Y, and Z activates W [1].",
        "X appears to act chiefly while cells are dividing [2].",
        "Does X block Y, or might Z do so?",
    ],
)
def test_leaves_whole(text):
    assert only(text).text == text


@pytest.mark.parametrize(
    ("text", "cites"),
    [
        ("X blocks Y [1], whereas Z activates W [2].", [("1",), ("2",)]),
        ("X blocks Y [1] and Z activates W [2, 3].", [("1",), ("2", "3")]),
        ("X inhibits growth [1] and activates BAX [2].", [("1",), ("2",)]),
        ("X blocks Y [1], but we found no such effect.", [("1",), ()]),
        ("We found that X binds Y, consistent with earlier work [4].", [(), ("4",)]),
        ("X blocks Y, possibly by degrading Z [3].", [("3",), ("3",)]),
        ("X blocks Y, but Z might reverse this [3].", [(), ("3",)]),
        ("We found that X blocks Y, possibly by degrading Z [3].", [(), ("3",)]),
    ],
)
def test_markers_go_to_their_clauses(text, cites):
    assert [assertion.cites for assertion in analyse(text)] == cites


def test_a_named_author_can_be_a_subject():
    assertions = analyse("Lee et al. (2010) showed that X binds Y, but Wu et al. (2011) suggested that Z does.")
    assert assertions[1].text == "Wu et al. (2011) suggested that Z does."


def test_a_marker_after_the_comma_stays_with_the_first_clause():
    text = "X binds Y,12 but Z may not bind it."
    sentence = Sentence(text=text, section=0, start=0, citations=(Citation(start=10, end=12, keys=("r12",)),))
    first, second = FINDER.analyse([sentence])[0]
    assert (first.text, first.cites, second.cites) == ("X binds Y,12", ("r12",), ())


PIECES = ["X blocks Y", "Z may bind W", "possibly by", "degrading Z", "and", "but", "that", "which", "Although", "İß"]
PIECES += [",", ",", ";", "(", ")", "[1]", "[2]", "Lee et al. (2010)", "To test whether", "we", "not", "?", ".", " "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=16).map(" ".join) | st.text(max_size=60)


@given(st.lists(TEXTS, min_size=8, max_size=8))
def test_assertions_are_ordered_quotes_that_cover_every_marker(texts):
    sentences = [loose_sentence(text) for text in texts]
    for sentence, assertions in zip(sentences, FINDER.analyse(sentences), strict=True):
        edges = [edge for assertion in assertions for edge in (assertion.start, assertion.end)]
        assert edges == sorted(edges)
        assert all(one.text == sentence.text[one.start : one.end] for one in assertions)
        assert all(cue.text == sentence.text[cue.start : cue.end] for one in assertions for cue in one.cues)
        cited = {key for marker in sentence.citations for key in marker.keys}
        assert {key for assertion in assertions for key in assertion.cites} == cited


@given(TEXTS, TEXTS)
def test_companions_change_nothing(first, second):
    assert FINDER.analyse([loose_sentence(first), loose_sentence(second)])[0] == analyse(first)
