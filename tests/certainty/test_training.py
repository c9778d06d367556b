import random

import numpy as np
import pytest

pytest.importorskip("tensorflow")

from certnano.certainty import CertaintyModel
from certnano.certainty.layout import NETWORK_FILE, Architecture, Settings
from certnano.training.certainty import default, paper
from certnano.training.certainty.examples import Example
from certnano.training.certainty.export import certainty_of, to_onnx
from certnano.training.certainty.networks import FusedLSTM, keras, paper_network, tf
from certnano.training.certainty.phrasebook import make_examples
from certnano.training.certainty.reference import Reference, read_hedges, read_ratings, read_reference

# A convention of the user's own, opposite to the phrasebook's.
OWN = [
    Example(f"{subject} {verb} {thing}.", category)
    for subject in ("Rain", "Frost", "Wind", "Heat")
    for thing in ("slopes", "the rocks", "soil in spring", "most cliffs")
    for verb, category in (("erodes", "A"), ("might erode", "B"), ("always erodes", "C"))
]


@pytest.fixture(autouse=True)
def _small_and_offline(monkeypatch):
    def vectors(words, width):
        return (np.random.default_rng(0).normal(size=(len(words), width)) / width**0.5).astype(np.float32)

    monkeypatch.setattr(default, "word_vectors", vectors)
    monkeypatch.setattr(paper, "word_vectors", vectors)
    monkeypatch.setattr(default, "_GENERAL_EPOCHS", 0)
    monkeypatch.setattr(default, "_REPLAY", 0.02)
    monkeypatch.setattr(default, "_FEWEST_PER_EPOCH", 600)


@pytest.fixture
def own_file(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("text,category\n" + "".join(f"{example.text},{example.categories}\n" for example in OWN))
    return path


@pytest.mark.parametrize("architecture", Architecture)
def test_keras_and_onnxruntime_agree(architecture):
    texts = [example.text for example in (*OWN, *make_examples(30, [], random.Random(0)))]
    is_paper = architecture is Architecture.PAPER
    trainer = paper.PaperTrainer(texts, 0) if is_paper else default.DefaultTrainer(Reference(), 0)
    trainer.fit(OWN)
    settings = Settings(name="test", architecture=architecture, vocabulary=trainer.vocabulary)
    results = CertaintyModel(to_onnx(trainer.network, 1.7), settings).predict(texts)
    expected = certainty_of(trainer.outputs(texts), 1.7)
    assert np.ptp(expected, axis=0).min() > 0.05
    assert np.array([(*result.probabilities, result.score) for result in results]) == pytest.approx(expected, abs=6e-4)


def test_the_fused_lstm_has_keras_outputs_and_gradients():
    inputs = tf.constant(np.random.default_rng(0).normal(size=(3, 5, 4)), tf.float32)
    fused, plain = (
        keras.layers.Bidirectional(kind(6, return_sequences=True)) for kind in (FusedLSTM, keras.layers.LSTM)
    )
    fused.build(inputs.shape)
    plain.build(inputs.shape)
    plain.set_weights(fused.get_weights())

    def run(layer):
        with tf.GradientTape() as tape:
            outputs = layer(inputs) ** 2
        return np.concatenate(
            [np.ravel(part) for part in (outputs, *tape.gradient(outputs, layer.trainable_variables))]
        )

    assert run(fused) == pytest.approx(run(plain), abs=1e-4)


def test_the_papers_network_is_layer_for_layer():
    embedding, *layers = paper_network(np.zeros((9, 200), np.float32)).layers
    assert not embedding.trainable
    assert [getattr(layer, "units", None) or layer.rate for layer in layers] == [300, 0.35, 200, 0.35, 100, 50, 3]


@pytest.mark.parametrize("options", [(), ("--labels-only",)])
def test_training_is_seeded_and_follows_the_users_labels(cli, own_file, tmp_path, options):
    for name in ("first", "second"):
        assert cli("train", "--data", own_file, "--out", tmp_path / name, "--seed", 3, *options).status == 0
    assert (tmp_path / "first" / NETWORK_FILE).read_bytes() == (tmp_path / "second" / NETWORK_FILE).read_bytes()
    statements = "Hail always splits wood.\nHail might split wood.\nHail splits wood.\n"
    rows = cli("classify", "-", "--model", tmp_path / "first", "-f", "jsonl", stdin=statements).rows
    assert [row["category"] for row in rows] == ["C", "B", "A"]
    if options:
        assert rows[0]["score"] < rows[1]["score"] < rows[2]["score"]


def test_labels_only_excludes_the_reference_data(cli, own_file, tmp_path):
    result = cli("train", "--data", own_file, "--out", tmp_path / "model", "--labels-only", "--reference", tmp_path)
    assert result.status == 1
    assert not (tmp_path / "model").exists()


def test_cross_validation_never_fits_on_the_test_fold(cli, own_file, monkeypatch):
    fitted, tested = [], []
    fit, outputs = default.DefaultTrainer.fit, default.DefaultTrainer.outputs
    monkeypatch.setattr(default.DefaultTrainer, "fit", lambda self, some: (fitted.append(some), fit(self, some)))
    monkeypatch.setattr(
        default.DefaultTrainer, "outputs", lambda self, some: tested.append(some) or outputs(self, some)
    )
    rows = cli("evaluate", "--data", own_file, "--folds", 2, "-f", "jsonl").rows
    assert [len({example.text for example in fitted[i]} | set(tested[i])) for i in (0, 1)] == [48, 48]
    assert [len(part) for part in (*fitted, *tested)] == [24] * 4
    assert next(row["value"] for row in rows if row["measure"] == "accuracy") > 0.8


def test_held_out_reference_data_is_not_trained_on(data):
    reference = read_reference(data)
    trained = {
        example.text
        for example in (
            *reference.hedges,
            *reference.ratings,
            *reference.labelled,
            *reference.plain,
            *reference.lookalikes,
        )
    }
    held_out = {example.text for example in (*read_hedges(data, held_out=True), *read_ratings(data, "test", "ext"))}
    assert len(held_out) > 2000
    assert not [text for text in trained & held_out if any(map(str.isalpha, text))]
