import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.grounding import RELATIONS
from certnano.model.assertion import Polarity, Role
from certnano.model.paper import Citation, Sentence
from tests.grounding.helpers import FIGURE_7, claim, ground, paper_of, relations

INHIBITION = [
    "LATS2 inhibits YAP1.",
    "LATS2 strongly down-regulates the expression of YAP1 in mice.",
    "LATS2 negatively regulates YAP1 activity.",
    "YAP1 is inhibited by LATS2.",
    "YAP1 mRNA and protein levels were markedly reduced by overexpression of LATS2.",
    "YAP1 expression was decreased after LATS2 treatment.",
    "Inhibition of YAP1 by LATS2 slows growth.",
    "YAP1 inhibition by LATS2 is fast.",
    "LATS2-mediated suppression of YAP1 is fast.",
    "LATS2 is a potent inhibitor of YAP1.",
    "LATS2 acts as a negative regulator of YAP1.",
    "LATS2, a YAP1 inhibitor, is large.",
    "The YAP1 inhibitor LATS2 is large.",
    "LATS2 causes a marked decrease in YAP1 levels.",
    "LATS2 may inhibit YAP1.",
    "We speculate that LATS2 might possibly inhibit YAP1.",
    "LATS2 appears to inhibit YAP1.",
    "LATS2 has been shown to inhibit YAP1 (Fig. 2A).",
    "In starved cells, the kinase LATS2 inhibits YAP1, which slows growth.",
    "LATS2, which is large, inhibits YAP1.",
    "LATS2 is a kinase that inhibits YAP1.",
    "LATS2 slows the cycle and inhibits YAP1.",
    "LATS2 acts by inhibiting YAP1.",
    "LATS2 not only inhibits YAP1 but is also large.",
    "LATS2, but not CDK2, inhibits YAP1.",
    "Although the assay is not sensitive, we found that LATS2 inhibits YAP1.",
    "In the absence of CDK2, LATS2 inhibits YAP1.",
    "Large tumor suppressor kinase 2 (LATS2) inhibits YAP1.",
    "LATS2 is able to inhibit YAP1.",
]
NOTHING = [
    "Does LATS2 inhibit YAP1?",
    "We tested whether LATS2 inhibits YAP1.",
    "To test the hypothesis that LATS2 inhibits YAP1, we starved the cells.",
    "It is unclear if LATS2 inhibits YAP1.",
    "Whether LATS2 inhibits YAP1 in mice is unknown.",
    "If LATS2 inhibits YAP1, growth should stop.",
    "There is no evidence that LATS2 inhibits YAP1.",
    "We could not show that LATS2 inhibits YAP1.",
    "It is unlikely that LATS2 inhibits YAP1.",
    "These data argue against the idea that LATS2 inhibits YAP1.",
    "The claim that LATS2 inhibits YAP1 in mice was refuted.",
    "The idea that LATS2 inhibits YAP1 in mice has not been confirmed.",
    "LATS2 has not been shown to inhibit YAP1.",
    "LATS2 is unlikely to inhibit YAP1.",
    "LATS2 would inhibit YAP1.",
    "LATS2 barely inhibits YAP1.",
    "LATS2 no longer inhibits YAP1.",
    "Inhibition of YAP1 by LATS2 was not observed.",
    "No inhibition of YAP1 by LATS2 was seen.",
    "We measured the inhibition of YAP1 by LATS2.",
    "Inhibition of YAP1 by LATS2 was tested in mice.",
    "Inhibition of YAP1 by LATS2 remains to be shown.",
    "We examined the ability of LATS2 to inhibit YAP1.",
    "Loss of LATS2 activates YAP1.",
    "Loss of CDK2 and LATS2 activates YAP1.",
    "Knockdown of CDK2, MDM2, and LATS2 activates YAP1.",
    "In mice, depletion of actin, CDK2 and LATS2 activates YAP1.",
    "LATS2 knockdown activates YAP1.",
    "LATS2 deficiency activates YAP1.",
    "LATS2-deficient cells activate YAP1.",
    "Silencing LATS2 activates YAP1.",
    "Inhibiting LATS2 activates YAP1.",
    "Reduced LATS2 expression activates YAP1.",
    "Low levels of LATS2 activate YAP1.",
    "Mutant LATS2 activates YAP1.",
    "Dominant-negative LATS2 activates YAP1.",
    "The truncated kinase LATS2 activates YAP1.",
    "LATS2 (K655A) activates YAP1.",
    "LATS2 siRNA activates YAP1.",
    "Cells lacking LATS2 activate YAP1.",
    "A LATS2 inhibitor activates YAP1.",
    "YAP1 is activated by loss of LATS2.",
    "YAP1 is activated by LATS2 depletion.",
    "YAP1 is activated by CDK2 and LATS2 knockdown.",
    "Activation of YAP1 by LATS2 knockdown is fast.",
    "LATS2 inhibits YAP1 inhibitors.",
    "LATS2 inhibits YAP1 and actin turnover.",
    "LATS2 prevents YAP1 from entering.",
    "LATS2 activates or inhibits YAP1.",
    "The loss of YAP1 induced by LATS2 is slow.",
    "LATS2 is a substrate of YAP1 inhibitors.",
    "Nutlin is an inverse agonist of ESR1.",
    "Dropout reduces BERT.",
    "LATS2 is a neuron.",
    "LATS2 regulates apoptosis genes.",
    "LATS2 blocked their apoptosis.",
    "LATS2 is not required for apoptosis.",
]


@pytest.mark.parametrize("text", INHIBITION)
def test_forms_of_one_relation(grounder, text):
    assert relations(ground(grounder, text)) == ["LATS2 inhibits YAP1"]


@pytest.mark.parametrize(
    "text",
    [
        "LATS2 does not inhibit YAP1.",
        "LATS2 failed to inhibit YAP1.",
        "LATS2 cannot inhibit YAP1.",
        "LATS2 was unable to suppress YAP1 expression.",
        "LATS2 does not appear to inhibit YAP1.",
        "YAP1 was not significantly inhibited by LATS2.",
        "LATS2 is not an inhibitor of YAP1.",
        "LATS2 doesn't inhibit YAP1.",
    ],
)
def test_a_denial_is_recorded_as_one(grounder, text):
    assert relations(ground(grounder, text)) == ["LATS2 not inhibits YAP1"]


@pytest.mark.parametrize("text", NOTHING)
def test_what_is_not_affirmed_yields_nothing(grounder, text):
    assert relations(ground(grounder, text)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("miR-372 and -373 repress LATS2.", "hsa-mir-372 inhibits LATS2; hsa-mir-373 inhibits LATS2"),
        ("miR-372 directly targets LATS2.", "hsa-mir-372 regulates LATS2"),
        ("p53 activates MDM2, XYZ9, and LATS2.", "TP53 activates LATS2; TP53 activates MDM2"),
        ("MDM2 binds to and inhibits p53.", "MDM2 binds TP53; MDM2 inhibits TP53"),
        ("LATS2 binds MDM2 and thereby activates p53.", "LATS2 activates TP53; LATS2 binds MDM2"),
        ("LATS2 binds MDM2 and CDK2 activates p53.", "CDK2 activates TP53; LATS2 binds MDM2"),
        ("LATS2 inhibits YAP1 but not CDK2.", "LATS2 inhibits YAP1; LATS2 not inhibits CDK2"),
        ("LATS2 binds MDM2 but does not inhibit CDK2.", "LATS2 binds MDM2; LATS2 not inhibits CDK2"),
        ("LATS2 does not bind MDM2 and inhibit CDK2.", "LATS2 not binds MDM2"),
        ("Neither LATS2 nor CDK2 binds p53.", "CDK2 not binds TP53; LATS2 not binds TP53"),
        ("LATS2 binds neither CDK2 nor p53.", "LATS2 not binds CDK2; LATS2 not binds TP53"),
        ("LATS2 and CDK2 inhibit YAP1 and MDM2, respectively.", "CDK2 inhibits MDM2; LATS2 inhibits YAP1"),
        (
            "Nutlin inhibits TNF-induced apoptosis.",
            "TNF activates apoptotic process; nutlin inhibits apoptotic process",
        ),
        ("MDM2 promotes p53 degradation.", "MDM2 regulates TP53"),
        ("LATS2 phosphorylates YAP1.", "LATS2 phosphorylates YAP1"),
        ("Phosphorylation of YAP1 by LATS2 is fast.", "LATS2 phosphorylates YAP1"),
        ("IL4-induced phosphorylation of YAP1 is fast.", "IL4 regulates YAP1"),
        ("The interaction between MDM2 and p53 is tight.", "MDM2 binds TP53"),
        ("MDM2 forms a complex with p53.", "MDM2 binds TP53"),
        ("Nutlin causes leukaemia.", "nutlin causes leukemia"),
        ("Leukaemia is caused by MDM2 overexpression.", "MDM2 causes leukemia"),
        ("Mutations in TP53 cause leukaemia.", "TP53 associated_with leukemia"),
        ("MDM2 is associated with Alzheimer's disease.", "MDM2 associated_with Alzheimer's disease"),
        ("YAP1 localizes to the nucleus.", "YAP1 located_in nucleus"),
        ("YAP1 is found in mitochondria.", "YAP1 located_in mitochondrion"),
        ("YAP1 is highly expressed in the liver.", "YAP1 expressed_in liver"),
        ("p53 plays a key role in apoptosis.", "TP53 involved_in apoptotic process"),
        ("LATS2 has protein kinase activity.", "LATS2 has_function protein kinase activity"),
        ("miR-21 is an oncogene.", "hsa-mir-21 has_function oncogene"),
        ("LATS2 may function as a tumour suppressor gene in the lung.", "LATS2 has_function tumour suppressor"),
        ("Oncogenes such as MDM2 and YAP1 are amplified.", "MDM2 has_function oncogene; YAP1 has_function oncogene"),
        ("LATS2 is not an oncogene.", "LATS2 not has_function oncogene"),
        ("BERT outperforms the LSTM baseline on SQuAD.", "BERT evaluated_on SQuAD; BERT outperforms LSTM"),
        ("LSTMs are outperformed by BERT.", "BERT outperforms LSTM"),
        ("BERT performs better than LSTMs.", "BERT outperforms LSTM"),
        ("BERT does not outperform LSTMs.", "BERT not outperforms LSTM"),
        ("Dropout improves machine translation quality.", "dropout improves machine translation"),
        ("BERT was evaluated on the SQuAD dataset.", "BERT evaluated_on SQuAD"),
        ("We evaluate BERT on SQuAD.", "BERT evaluated_on SQuAD"),
        ("BERT achieves 93.2 F1 on SQuAD.", "BERT evaluated_on SQuAD"),
    ],
)
def test_each_predicate_and_coordination(grounder, text, expected):
    assert "; ".join(relations(ground(grounder, text))) == expected


def test_the_sentence_of_figure_7(grounder):
    assert relations(ground(grounder, FIGURE_7)) == [
        "hsa-mir-155 has_function oncogene",
        "hsa-mir-15a has_function tumour suppressor",
        "hsa-mir-16-1 has_function tumour suppressor",
        "hsa-mir-21 has_function oncogene",
    ]


def test_a_citation_marker_does_not_break_a_clause(grounder):
    text = "LATS2 12,13 inhibits YAP1 14."
    markers = tuple(Citation(start=start, end=end, keys=("r",)) for start, end in ((6, 11), (26, 28)))
    sentence = Sentence(text=text, section=0, start=0, citations=markers)
    assert relations(ground(grounder, sentence)) == ["LATS2 inhibits YAP1"]


@pytest.mark.parametrize("role", sorted(set(Role) - {Role.CLAIM}))
def test_only_claims_have_triples(grounder, role):
    assertion = ground(grounder, "LATS2 inhibits YAP1.", role=role)
    assert len(assertion.mentions) == 2
    assert not assertion.triples


def test_a_negative_assertion_affirms_nothing(grounder):
    assert not ground(grounder, "LATS2 inhibits YAP1.", polarity=Polarity.NEGATIVE).triples


def test_a_triple_belongs_to_the_clause_of_its_verb(grounder):
    paper = paper_of("LATS2 inhibits YAP1, possibly by binding MDM2.")
    first, second = grounder.ground(paper, [claim(paper, 0, end=19), claim(paper, 0, start=21)])
    assert relations(first) == ["LATS2 inhibits YAP1"]
    assert relations(second) == ["LATS2 binds MDM2"]


_WORDS = "LATS2|YAP1|p53|oncogene|inhibits|inhibited|binds|is|not|by|of|and|,|a|inhibitor|(|)|that|which|to|expression"


@given(st.lists(st.sampled_from(_WORDS.split("|")), max_size=25).map(" ".join))
def test_triples_join_two_mentions_by_a_listed_predicate(grounder, text):
    assertion = ground(grounder, text)
    mentioned = {mention.iri for mention in assertion.mentions}
    assert not set(assertion.triples) & set(assertion.denied)
    for triple in assertion.triples + assertion.denied:
        assert triple.predicate in RELATIONS
        assert len({triple.subject, triple.object} & mentioned) == 2


@given(st.sampled_from(INHIBITION[:17]), st.sampled_from(["We asked whether {}.", "We found no sign that {}.", "{}?"]))
def test_no_frame_of_doubt_lets_a_relation_through(grounder, text, frame):
    assert not ground(grounder, frame.format(text.removesuffix("."))).triples
