import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from certnano.discovery import salience
from certnano.discovery.salience import find_salient_set, kendall_tau
from certnano.rigour import Criteria, load_criteria
from tests.encoders.tiny import WordEncoder

stats = pytest.importorskip("scipy.stats")

CRITERIA = Criteria(
    definitions={"A": "balana kovidm", "B": "ablation", "C": "novel", "D": "theorem", "E": "miropk tunukt zelanb"}
)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CERTNANO_CACHE", str(tmp_path / "cache"))


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=30))
def test_tau_agrees_with_scipy(pairs):
    values, labels = np.array([(0, False), (1, True), *pairs], dtype=np.float32).T
    assert kendall_tau(values[None], labels[:, None])[0, 0] == pytest.approx(
        stats.kendalltau(values, labels)[0], abs=1e-6
    )


@pytest.mark.parametrize("exhaustive", [True, False])
def test_finds_the_planted_set(planted, exhaustive):
    result = find_salient_set(*planted, CRITERIA, WordEncoder(), exhaustive=exhaustive, seed=0)
    assert result.criteria == ("B", "D")
    assert result.significant
    assert result.heldout_tau > 0.4
    assert (result.sets_tried == 31) is exhaustive


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_labels_give_none(planted, seed):
    texts, classes = planted
    shuffled = np.random.default_rng(seed).permutation(classes)
    assert not find_salient_set(texts, shuffled, CRITERIA, WordEncoder(), exhaustive=True, seed=0).significant


def test_interrupted_search_resumes(planted, monkeypatch):
    monkeypatch.setattr(salience, "CHUNK", 8)

    def interrupt(done, total):
        if done == 24:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_salient_set(*planted, CRITERIA, WordEncoder(), exhaustive=True, seed=0, progress=interrupt)
    encoder = WordEncoder()
    result = find_salient_set(*planted, CRITERIA, encoder, exhaustive=True, seed=0)
    assert (result.criteria, result.sets_tried) == (("B", "D"), 31)
    assert len(encoder.seen) == len(planted[0]) + 7 + 1


def test_sixteen_criteria_make_65535_sets():
    seen = set()

    def score(sets):
        seen.update(sets)
        return [float(members == ("Biases", "Examples")) for members in sets]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(salience, "CHUNK", 20_000)
        found = salience._search_all(load_criteria().names, score, "job", lambda done, total: None)
    assert found == (("Biases", "Examples"), 1, 65_535)
    assert len(seen) == 65_535


def test_command_finds_a_set_with_the_real_encoder_and_saves_it(cli, write_papers, tmp_path):
    classes = np.arange(60) % 2 == 0
    texts = [
        f"Study {i}. " + ("We share code so others can repeat it." if high else "Owls hunt.")
        for i, high in enumerate(classes)
    ]
    papers, out = write_papers(texts, classes), tmp_path / "found.json"
    choice = ["--criterion", "reproducibility", "--criterion", "Examples"]
    outcome = cli("rigour", "salient", papers, *choice, "--out", out, "-f", "jsonl")
    assert outcome.rows[0]["salient"] == json.loads(out.read_text())["salient_sets"]["Salient"] != []
    assert "greedy search tried 3 of 3" in outcome.err
    assert "already exists" in cli("rigour", "salient", papers, "--out", out).err
