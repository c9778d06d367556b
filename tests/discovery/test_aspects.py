import numpy as np
import pytest

SURE = "The results show that model {} significantly outperforms the others."
UNSURE = "The results suggest that model {} may possibly outperform the others."


@pytest.fixture
def papers():
    classes = np.arange(60) % 2 == 0
    return [(SURE if high else UNSURE).format(index) + " It rained." for index, high in enumerate(classes)], classes


def test_finds_planted_hedging(cli, papers, write_papers, tmp_path):
    pytest.importorskip("matplotlib")
    outcome = cli("rigour", "aspects", write_papers(*papers), "--plot", tmp_path / "a.png", "-f", "jsonl")
    cells = {(row["criterion"], row["aspect"], row["certain"]): row for row in outcome.rows}
    hedged = cells["Empirical Findings", "probability", False]
    assert (hedged["difference"], hedged["high_sentences"], hedged["significant"]) == (-100, 30, True)
    assert "Left out" in outcome.err
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_shuffled_labels_give_none(cli, papers, write_papers):
    texts, classes = papers
    rows = cli(
        "rigour", "aspects", write_papers(texts, np.random.default_rng(0).permutation(classes)), "-f", "jsonl"
    ).rows
    assert rows
    assert not any(row["significant"] for row in rows)


def test_too_few_sentences(cli, papers, write_papers):
    assert "give more papers" in cli("rigour", "aspects", write_papers(*papers), "--criterion", "Biases").err
