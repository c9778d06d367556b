import pytest

from certnano.model.assertion import Role
from certnano.model.paper import Origin, Paper, Section, SectionKind, Sentence
from certnano.readers import loose_sentence
from tests.assertions.helpers import FINDER, analyse, only


@pytest.mark.parametrize(
    ("role", "text"),
    [
        (Role.CLAIM, "ZELK4 inhibits migration."),
        (Role.CLAIM, "p53 sumoylates MDM2."),
        (Role.CLAIM, "ZELK4 was upregulated in tumours."),
        (Role.CLAIM, "We could not detect ZELK4."),
        (Role.CLAIM, "Dropout reduces overfitting (Lee et al., 2014)."),
        (Role.CLAIM, "Our method achieves 92.1 F1."),
        (Role.CLAIM, "We used a screen and found that X binds Y."),
        (Role.CLAIM, "To survive, cells need oxygen."),
        (Role.CLAIM, "If we want to tag a large corpus, the index might grow too big."),
        (Role.PROCEDURE, "Samples were collected in May 2019."),
        (Role.PROCEDURE, "We used the tagger of Lee et al. (2019) to label sentences."),
        (Role.PROCEDURE, "We propose a new parser."),
        (Role.AIM, "To test whether X binds Y, we performed a pull-down assay."),
        (Role.AIM, "We next examined whether X binds Y."),
        (Role.AIM, "The aim of this study was to map the binding site."),
        (Role.AIM, "Further studies are needed to confirm this."),
        (Role.QUESTION, "Does X bind Y?"),
        (Role.QUESTION, "It remains unclear whether X binds Y."),
        (Role.SIGNPOST, "Table 2 lists the primers."),
        (Role.SIGNPOST, "The primers are listed in Table S1."),
        (Role.SIGNPOST, "The rest of this paper is organized as follows."),
        (Role.OTHER, "Materials and Methods"),
        (Role.OTHER, "We thank the core facility for reagents."),
    ],
)
def test_role(role, text):
    assert only(text).role is role


@pytest.mark.parametrize(
    "text",
    [
        "To test whether X binds Y, we ran a screen and found that Z is lost.",
        "We asked whether X binds Y and found that Z is lost.",
    ],
)
def test_what_was_asked_is_not_part_of_the_claim(text):
    asked, found = analyse(text)
    assert asked.role in (Role.AIM, Role.QUESTION)
    assert found.role is Role.CLAIM
    assert "X binds Y" not in found.text


@pytest.mark.parametrize(
    ("kind", "text", "role"),
    [
        (SectionKind.METHODS, "The temperature was increased to 42 °C.", Role.PROCEDURE),
        (SectionKind.METHODS, "This dye has been shown to bind actin [3].", Role.CLAIM),
        (SectionKind.METHODS, "Titres appear to become undetectable within 3 weeks.", Role.CLAIM),
        (SectionKind.METHODS, "Samples that may contain blood were discarded.", Role.PROCEDURE),
        (SectionKind.METHODS, "Lysates may be stored at 4 °C.", Role.PROCEDURE),
        (SectionKind.CAPTION, "Arrows indicate dividing cells.", Role.SIGNPOST),
        (SectionKind.BACK, "ZELK4 inhibits migration.", Role.OTHER),
        (SectionKind.TABLE, "ZELK4 inhibits migration.", Role.OTHER),
    ],
)
def test_section_counts(kind, text, role):
    assert only(text, kind).role is role


@pytest.fixture
def paper():
    paragraphs = [
        (SectionKind.RESULTS, "ZELK4 inhibits migration"),
        (SectionKind.RESULTS, "ZELK4 inhibits migration."),
        (SectionKind.METHODS, "Cells were washed twice."),
        (SectionKind.METHODS, "Cells were lysed as described [1]."),
        (SectionKind.TABLE, "ZELK4 binds actin."),
        (SectionKind.TABLE, "ZELK4 binds actin [2]."),
    ]
    return Paper(
        origin=Origin(name="paper.txt", format="text", sha256=""),
        sections=tuple(Section(title="", kind=kind, text=text) for kind, text in paragraphs),
        sentences=tuple(
            Sentence(text=text, section=index, start=0, citations=loose_sentence(text).citations)
            for index, (_, text) in enumerate(paragraphs)
        ),
    )


def test_find_skips_only_table_cells_that_cite_nothing(paper):
    assert [(found.sentence, found.role, found.cites) for found in FINDER.find(paper)] == [
        (0, Role.OTHER, ()),
        (1, Role.CLAIM, ()),
        (2, Role.PROCEDURE, ()),
        (3, Role.PROCEDURE, ("1",)),
        (5, Role.OTHER, ("2",)),
    ]


def test_find_can_keep_to_claims_and_citations(paper):
    assert FINDER.find(paper, every_role=False) == tuple(one for one in FINDER.find(paper) if one.sentence % 2)


def test_a_heading_claims_nothing():
    heading = Sentence(text="ZELK4 inhibits migration.", section=0, start=0, heading=True)
    assert FINDER.analyse([heading])[0][0].role is Role.OTHER
