import json

import numpy as np
import pytest

from certnano.drift.terms import terms
from certnano.evaluation.drift import read_plants
from certnano.training.drift.fit import Trainer
from certnano.training.drift.solvers import Ranking, fit_logistic, fit_ranker
from tests.drift.papers import FIRM, HEDGED, OVERSTATED, SOURCE, TITLE


def write_jsonl(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")


@pytest.fixture
def linking(tmp_path):
    """Six copies of one paper with three citations each. The last has its evidence marked on the wrong sentence."""
    faithful = "Adult fish that have lost TORVA2 have a shorter dorsal fin [1]."
    for name in ("roles/scicite", "hedges/bioscope"):
        write_jsonl(
            tmp_path / "claims" / name / "dev.jsonl", [{"text": text} for text in SOURCE * 2 + ("Cells.",) * 200]
        )
    for field in ("bio", "cs"):
        folder = tmp_path / "claims" / "linking" / field / "dev"
        names = [f"{field}{number}" for number in range(3)]
        write_jsonl(folder / "sentences.jsonl", [{"paper": name, "sentences": [TITLE, *SOURCE]} for name in names])
        citances = [
            {
                "paper": name,
                "citance": text,
                "marker": "1",
                "marker_start": None,
                "evidence": [gold],
                "label": "ACCURATE",
            }
            for name in names
            for text, gold in ((OVERSTATED, HEDGED), (faithful, FIRM), (faithful, SOURCE[3]))
        ]
        write_jsonl(folder / "citances.jsonl", citances)
        (folder / "papers").mkdir()
        for name in names:
            (folder / "papers" / f"{name}.txt").write_text(f"{TITLE}\n\n{' '.join(SOURCE)}", encoding="utf-8")
    return tmp_path


def test_evaluation_counts_what_trace_finds(cli, linking):
    rows = cli("evaluate", "drift", "--data", linking, "--format", "jsonl").rows
    figures = {(row["set"], row["measure"]): (row["value"], row["n"]) for row in rows}
    assert figures["bio", "hit@1"] == figures["cs", "hit@1"] == (0.667, 9)
    assert figures["bio ACCURATE", "escalated"] == (0.333, 9)


def test_every_paper_is_left_out_of_one_fold(cli, linking, monkeypatch):
    seen, fit = [], Trainer.fit
    monkeypatch.setattr(
        Trainer, "fit", lambda self, papers: seen.extend(one.name for one in papers) or fit(self, papers)
    )
    assert cli("evaluate", "drift", "--data", linking).status == 0
    assert [seen.count(name) for name in sorted(set(seen))] == [4] * 6


def test_missing_data_gets_one_message(cli, tmp_path):
    outcome = cli("evaluate", "drift", "--data", tmp_path)
    assert outcome.status == 1
    assert "is missing" in outcome.err


def test_the_ranker_finds_the_feature_that_matters():
    random = np.random.default_rng(0)
    lists = [random.normal(size=(20, 3)) for _ in range(100)]
    weights = fit_ranker([Ranking(features=rows, relevant=rows[:, 1] == rows[:, 1].max()) for rows in lists], penalty=1)
    assert weights[1] > 5 * np.abs(weights[[0, 2]]).max()


def test_the_logistic_fit_recovers_rates():
    features = np.array([[1.0, 0.0]] * 10 + [[1.0, 1.0]] * 10)
    outcomes = np.array([1.0] * 2 + [0.0] * 8 + [1.0] * 7 + [0.0] * 3)
    weights = fit_logistic(features, outcomes, np.ones(20), penalty=0)
    assert 1 / (1 + np.exp(-features[[0, -1]] @ weights)) == pytest.approx([0.2, 0.7], abs=1e-3)


def test_each_plant_restates_the_sentence_that_it_names(data):
    sentences = {
        paper["paper"]: paper["sentences"]
        for path in data.glob("claims/linking/*/dev/sentences.jsonl")
        for paper in map(json.loads, path.read_text(encoding="utf-8").strip().split("\n"))
    }
    for plant in read_plants():
        assert plant.firm != plant.hedged
        assert len(set(terms(plant.firm)) & set(terms(sentences[plant.paper][plant.sentence]))) >= 2
