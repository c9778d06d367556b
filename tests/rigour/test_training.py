import numpy as np
import pytest

from certnano.rigour.heads import Heads, shipped_heads
from certnano.training.rigour import corpus, train
from certnano.training.rigour.corpus import TRIGGERS, Example


def test_shipped_weights_know_every_trigger():
    heads = shipped_heads()
    assert heads.criteria == tuple(TRIGGERS)
    assert {cue for cues in TRIGGERS.values() for cue in cues} <= set(heads.cues)


def test_exported_heads_reproduce_what_was_learnt(monkeypatch, tmp_path):
    pytest.importorskip("sklearn")
    pytest.importorskip("onnx")
    written = [example for example in corpus.written_examples() if example.judgements.keys() & {"Biases", "Examples"}]
    examples = [*written, Example(text="It rained.", document="", source="")]
    monkeypatch.setattr(train, "gather", lambda data: examples)
    monkeypatch.setattr(train, "TRIGGERS", {name: TRIGGERS[name] for name in ("Biases", "Examples")})
    train.train_heads(tmp_path, lambda message: None).save(tmp_path / "heads.npz")
    heads = Heads.load(tmp_path / "heads.npz")
    margins = heads.margins([example.text for example in examples])
    for column, name in enumerate(heads.criteria):
        judged = [(row, e.judgements[name][0]) for row, e in enumerate(examples) if name in e.judgements]
        assert np.mean([(margins[row, column] > 0) == truth for row, truth in judged]) > 0.8
    assert margins[-1].tolist() == [-np.inf, -np.inf]
