import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.evaluation.rigour import evaluate
from certnano.model.paper import SectionKind
from certnano.rigour import CosineLabeller, Criteria, HeadLabeller, choose_labeller, load_criteria
from tests.encoders.tiny import WordEncoder

SHOWING = {
    "Biases": "Selection bias may have inflated the estimate, since only volunteers took part.",
    "Settings": "We train with Adam, a learning rate of 0.001 and a batch size of 64.",
    "Contributions": "In this paper, we propose a new model for parsing recipes.",
    "Constraints": "Because of memory constraints, documents are limited to 512 tokens.",
    "Limitations": "A limitation of our study is the small number of patients.",
    "Generalisation": "Our findings may not be generalisable to rural populations.",
    "Robustness": "The results were robust in a sensitivity analysis that left out the largest hospital.",
    "Benchmarks": "We evaluate our method on four standard benchmarks.",
    "Baselines": "We compare our model with two baselines: a linear classifier and a random forest.",
    "Assumptions": "We assume that the errors are normally distributed.",
    "Examples": "For example, a ferry may wait an hour for the tide.",
    "Empirical Findings": "The results show that our model significantly outperforms the others.",
    "Justifications": "We chose a rank test because the data were not normal.",
    "Challenges": "However, early diagnosis remains difficult and the cause is still unknown.",
    "Reproducibility": "Our code is available at https://example.org/code.",
    "Motivations": "The aim of this study was to determine whether naps improve recall.",
}


@pytest.fixture(scope="module")
def labeller():
    return HeadLabeller(load_criteria())


@pytest.mark.parametrize(("criterion", "text"), SHOWING.items())
def test_each_criterion_is_found(labeller, criterion, text):
    assert criterion in labeller.label([text])[0]


@pytest.mark.parametrize(
    "text",
    [
        "Cells were washed twice in cold buffer.",
        "The liver lies below the diaphragm.",
        "Plasmids were digested with two restriction enzymes.",
        "Blood was drawn at baseline and after eight weeks.",
        "Limitations",
        "12 (34%)",
        "",
    ],
)
def test_ordinary_sentences_get_no_label(labeller, text):
    assert labeller.label([text]) == [{}]


def test_a_sentence_may_have_several_criteria(labeller):
    (labels,) = labeller.label(["A limitation is that selection bias makes our results hard to generalise."])
    assert {"Limitations", "Biases"} <= labels.keys()
    assert list(labels.values()) == sorted(labels.values(), reverse=True)


def test_tokenised_text_reads_like_ordinary_text(labeller):
    plain, tokenised = labeller.label(
        ["We don't use mini-batches (size 32).", "We do n't use mini - batches ( size 32 ) ."]
    )
    assert plain == tokenised


def test_place_in_the_paper_counts(labeller):
    texts = [SHOWING["Limitations"]] * 2 + [SHOWING["Reproducibility"]]
    own, related, back = labeller.label(texts, [SectionKind.DISCUSSION, SectionKind.RELATED_WORK, SectionKind.BACK])
    assert "Limitations" in own
    assert "Limitations" not in related
    assert list(back) == ["Reproducibility"]


@given(st.lists(st.text(max_size=80) | st.sampled_from(list(SHOWING.values())), max_size=5))
def test_labels_do_not_depend_on_companions(labeller, texts):
    assert labeller.label(texts) == [labeller.label([text])[0] for text in texts]


def test_seven_criteria_are_marked_as_model_labelled(labeller):
    marked = set(filter(labeller.is_model_labelled, SHOWING))
    assert marked == {"Biases", "Constraints", "Robustness", "Benchmarks", "Assumptions", "Examples", "Justifications"}


def test_own_criteria_use_a_head_by_name_or_else_their_keyword():
    own = HeadLabeller(Criteria(definitions={"generalization": "g", "Bias": "b", "Ablation study": "a"}))
    assert [own.method(name) for name in ("generalization", "Bias", "Ablation study")] == ["head", "head", "keyword"]
    found = own.label([SHOWING["Generalisation"], "Two ablation studies follow.", "We study laser ablation."])
    assert list(map(list, found)) == [["generalization"], ["Ablation study"], []]


def test_instructed_encoder_gets_the_papers_rule():
    criteria = Criteria(definitions={"red": "green blue", "cyan": "green pink"})
    rule = choose_labeller(WordEncoder(follows_instructions=True), criteria)
    assert isinstance(rule, CosineLabeller)
    # Cosines with red and cyan: 0.816 and 0.408; 0.577 and 0.866; 0.408 and 0.
    found = rule.label(["red green", "red green cyan pink", "red other"])
    assert found == [{"red": 0.316}, {"cyan": 0.366}, {}]
    assert isinstance(choose_labeller(WordEncoder(), criteria), HeadLabeller)


def test_beats_the_tfidf_baseline(labeller, data):
    results = list(evaluate(labeller, data / "rigour", "heldout"))
    assert len(results) >= 13
    assert sum(result.f1 for result in results) > sum(result.tfidf_f1 for result in results)


def test_most_sentences_of_an_article_get_no_label(labeller, data):
    from certnano.readers import read_papers

    (paper,) = read_papers(min((data / "papers" / "network").glob("*.*xml*")))
    labels = labeller.label([sentence.text for sentence in paper.sentences])
    assert 0.05 < sum(map(bool, labels)) / len(labels) < 0.5


def test_label_command(cli):
    outcome = cli("rigour", "label", "-", "--format", "jsonl", stdin=f"{SHOWING['Examples']}\n\nIt rained all day.\n")
    assert outcome.rows == [
        {"text": SHOWING["Examples"], "criteria": ["Examples"], "model_labelled": ["Examples"]},
        {"text": "It rained all day.", "criteria": [], "model_labelled": []},
    ]


def test_label_command_refuses_an_unknown_criterion(cli):
    outcome = cli("rigour", "label", "-", "--criterion", "Novelty")
    assert outcome.status == 1
    assert "no criterion named Novelty; choose from Biases" in outcome.err


def test_evaluate_command_counts_hits_and_misses(cli, tmp_path):
    (tmp_path / "sentences").mkdir()
    rows = [(SHOWING["Limitations"], ["Limitations"]), ("It rained all day.", ["Limitations"]), ("It was warm.", [])]
    assert "holds no labelled sentences" in cli("evaluate", "rigour", tmp_path).err
    lines = (json.dumps({"text": text, "labels": labels}) for text, labels in rows)
    (tmp_path / "sentences" / "limitations.heldout.jsonl").write_text("\n".join(lines))
    outcome = cli("evaluate", "rigour", tmp_path, "--format", "jsonl")
    assert "for lack of a heldout file: challenges" in outcome.err
    (first,) = outcome.rows
    assert (first["precision"], first["recall"], first["f1"]) == (1, 0.5, 0.667)
