import numpy as np
import pytest

from certnano.discovery.keywords import find_keywords

metrics = pytest.importorskip("sklearn.metrics")


def test_finds_the_planted_keywords_with_their_signs(cli, planted, write_papers, tmp_path):
    pytest.importorskip("matplotlib")
    rows = cli("rigour", "keywords", write_papers(*planted), "--plot", tmp_path / "k.svg", "-f", "jsonl").rows
    assert {row["keyword"]: row["coefficient"] > 0 for row in rows} == {
        "ablation": True,
        "theorem": True,
        "novel": False,
    }
    assert "ablation" in (tmp_path / "k.svg").read_text()


@pytest.mark.parametrize("seed", [1, 2, 41])
def test_shuffled_labels_give_none(cli, planted, write_papers, seed):
    texts, classes = planted
    outcome = cli(
        "rigour", "keywords", write_papers(texts, np.random.default_rng(seed).permutation(classes)), "-f", "jsonl"
    )
    assert (outcome.status, outcome.rows) == (0, [])
    assert "No signal" in outcome.err


def test_mutual_information_agrees_with_scikit_learn(planted):
    texts, classes = planted
    best = find_keywords(texts, classes, seed=0)[0]
    expected = metrics.mutual_info_score(classes, [best.keyword in text for text in texts])
    assert best.mutual_information == pytest.approx(expected, abs=1e-4)


def test_unknown_plot_format_is_refused_first(cli):
    pytest.importorskip("matplotlib")
    assert "ends in .png" in cli("rigour", "keywords", "absent.csv", "--plot", "k.docx").err
