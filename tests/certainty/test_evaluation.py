from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.errors import InputError
from certnano.evaluation.certainty.crossvalidation import assign_folds
from certnano.evaluation.certainty.metrics import agreement, calibration_error, proportion
from certnano.training.certainty.calibration import fit_temperature
from certnano.training.certainty.examples import Example

PAIRS = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1)


def values(given_labels, predicted):
    return {figure.measure: figure.value for figure in agreement("", given_labels, predicted)}


def test_agreement_on_a_worked_example():
    found = values([0, 0, 0, 0, 1, 1, 2, 2], [0, 0, 0, 1, 1, 1, 1, 1])
    assert found["accuracy"] == 5 / 8
    assert found["macro-F1"] == pytest.approx((6 / 7 + 4 / 7 + 0) / 3)
    assert found["kappa"] == pytest.approx((40 - 22) / (64 - 22))
    assert (found["precision B"], found["recall A"], found["precision C"]) == (0.4, 0.75, None)
    assert found["confusion: C called B"] == 2


@given(PAIRS)
def test_one_against_the_rest_forgives_a_third_of_the_errors(pairs):
    found = values(*zip(*pairs, strict=True))
    assert 1 - found["one-vs-rest accuracy"] == pytest.approx((1 - found["accuracy"]) * 2 / 3)


def test_wilson_interval():
    assert proportion("", "", 33, 45).interval == pytest.approx((0.590, 0.840), abs=0.001)


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    assert calibration_error("", [0, 0, 1, 2], np.array([[0.95, 0.05, 0]] * 4)).value == pytest.approx(0.45)


def test_temperature_undoes_overconfidence():
    rng = np.random.default_rng(0)
    logits = rng.normal(size=(4000, 3)) * 2
    labels = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    assert fit_temperature(logits * 2, labels) == pytest.approx(2, rel=0.1)


def test_folds_are_stratified_and_keep_copies_together():
    examples = [Example(f"claim {i}", "AAAAAABBBC"[i % 10]) for i in range(100)]
    folds = assign_folds(examples * 2, 5, seed=1)
    assert folds[:100] == folds[100:]
    counts = Counter(zip(folds, (example.categories for example in examples), strict=False))
    assert counts == {(fold, name): n for fold in range(5) for name, n in {"A": 12, "B": 6, "C": 2}.items()}


def test_more_folds_than_statements_are_refused():
    with pytest.raises(InputError, match="lower --folds"):
        assign_folds([Example("one", "A"), Example("two", "B")], 3, seed=0)


def test_a_trained_model_is_scored_on_a_users_file(cli, tmp_path):
    (tmp_path / "own.csv").write_text("text,category\nRain erodes slopes.,A\nRain might erode slopes.,A\n")
    rows = cli("evaluate", "certainty", "--data", tmp_path / "own.csv", "-f", "jsonl").rows
    found = {row["measure"]: row["value"] for row in rows}
    assert (found["accuracy"], found["confusion: A called C"]) == (0.5, 1)


def test_the_shipped_model_holds_on_the_reference_data(cli, data):
    rows = cli("evaluate", "certainty", "--reference", data, "-f", "jsonl").rows
    found = {row["measure"]: row["value"] for row in rows}
    assert found["hedge F1"] > 0.84
    assert found["Pearson r"] > 0.59
    assert found["rows passed"] > 0.9
    authors = {row["measure"]: row["value"] for row in rows if "authors against readers" in row["data"]}
    assert (authors["one-vs-rest accuracy A"], authors["recall B"]) == pytest.approx((0.933, 0.692), abs=0.001)
