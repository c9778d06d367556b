import pytest

from certnano.model.paper import Origin, Reference
from certnano.readers import loose_sentence
from certnano.readers.builder import PaperBuilder
from tests.readers.samples import markers

NUMBERED = [Reference(key=str(number)) for number in range(1, 21)]
NAMED = [
    Reference(key="lee", authors=("Lee, A", "Wu, B", "Roy, C"), year=2019),
    Reference(key="lee-wu", authors=("Lee, A", "Wu, B"), year=2019),
    Reference(key="berg-a", authors=("van der Berg, A",), year=2020, text="van der Berg A (2020a)"),
    Reference(key="berg-b", authors=("van der Berg, A",), year=2020, text="van der Berg A (2020b)"),
    Reference(key="nunez", authors=("Núñez, A",), year=2001),
]


def _found(text, references):
    builder = PaperBuilder(Origin(name="a", format="text", sha256=""))
    builder.paragraph(text)
    paper = builder.build(references=references, find_citations=True)
    return [(marker, " ".join(keys)) for marker, keys in markers(paper)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It binds [3–5, 9].", [("[3–5, 9]", "3 4 5 9")]),
        ("It binds [3]-[5].", [("[3]-[5]", "3 4 5")]),
        ("It binds [see 3, p. 12].", [("[see 3, p. 12]", "3")]),
        ("It binds (3, 4) in mice (ref. 7).", [("(3, 4)", "3 4"), ("(ref. 7)", "7")]),
        ("It binds in mice,3,4 and in rats5 too.6 We left.", [("3,4", "3 4"), ("5", "5"), ("6", "6")]),
        ("Lee et al12 saw it in mice.³⁻⁵ We left.", [("12", "12"), ("³⁻⁵", "3 4 5")]),
        ("It binds [1] and [2], by (3).", [("[1]", "1"), ("[2]", "2")]),
        ("We (1) fed, (2) weighed and (3) measured them, by equation (4).", []),
        ("Both x[1] and [0, 1] lie in the range [1, 5] or [19, 25].", []),
        ("We saw p53, claudin5 and H2O at pH 7.4 in 3 m² with 10⁵ cells and ¹³C in Fig.2 too.", []),
    ],
)
def test_numeric(text, expected):
    assert _found(text, NUMBERED) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It binds (Lee et al., 2019; Nunez 2001).", [("(Lee et al., 2019; Nunez 2001)", "lee nunez")]),
        ("In Danio, Lee and Wu [2019] saw it.", [("Lee and Wu [2019]", "lee-wu")]),
        ("It binds (e.g., van der Berg, 2020b).", [("van der Berg, 2020b", "berg-b")]),
        ("It binds (Berg, 2020a, b).", [("(Berg, 2020a, b)", "berg-a berg-b")]),
        ("Which one is unclear (van der Berg, 2020).", []),
        ("It is not listed (Roy, 2019), in May 2019.", []),
    ],
)
def test_author_year(text, expected):
    assert _found(text, NAMED) == expected


def test_labels():
    assert _found("It halts [Knu84, sic].", [Reference(key="Knu84")]) == [("[Knu84, sic]", "Knu84")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It binds [3-5].", [("[3-5]", ("3", "4", "5"))]),
        ("It binds (Lee et al., 2019; Wu, 2020).", [("(Lee et al., 2019; Wu, 2020)", ("Lee 2019", "Wu 2020"))]),
        ("It binds (May and Wu, 2011).", [("(May and Wu, 2011)", ("May 2011",))]),
        ("Earlier reports27,28 disagree.", [("27,28", ("27", "28"))]),
        ("Samples of  brachyury2 were taken in Paris 2015 (May 2019).", []),
    ],
)
def test_a_loose_sentence_keeps_its_text(text, expected):
    sentence = loose_sentence(text)
    assert sentence.text == text
    assert [(text[citation.start : citation.end], citation.keys) for citation in sentence.citations] == expected
