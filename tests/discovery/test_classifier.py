import json

import pytest

from certnano.discovery.classifier import Classifier, Settings
from tests.encoders.tiny import save_byte_tokenizer

transformers = pytest.importorskip("transformers")
torch = pytest.importorskip("torch")
pytest.importorskip("sklearn")


def save_encoder(folder, kind, **options):
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.AutoConfig.for_model(kind, vocab_size=save_byte_tokenizer(folder), **sizes, **options)
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


def test_defaults_are_table_6():
    assert Settings() == Settings(
        epochs=5, learning_rate=5e-5, warmup_steps=100, weight_decay=0.01, accumulation=8, evaluation_steps=50, seed=41
    )


def test_learns_a_planted_signal_and_labels_new_papers(cli, write_papers, tmp_path):
    classes = [index % 3 == 0 for index in range(60)]
    papers = write_papers([f"{'proof' if high else 'guess'} {index}" for index, high in enumerate(classes)], classes)
    base, out = save_encoder(tmp_path / "base", "bert"), tmp_path / "classifier"
    trained = cli("rigour", "train", papers, "--model", base, "--out", out, "--learning-rate", 0.1, "-f", "jsonl")
    assert (trained.rows[0]["f1"], trained.rows[0]["test_papers"]) == (1, 6)
    (tmp_path / "new.csv").write_text("id,text\na,proof 77\nb,guess 77\n")
    cli("rigour", "predict", tmp_path / "new.csv", "--model", out, "--out", tmp_path / "new.jsonl")
    rows = map(json.loads, (tmp_path / "new.jsonl").read_text().splitlines())
    assert [(row["id"], row["label"]) for row in rows] == [("a", 1), ("b", 0)]
    assert "already exists" in cli("rigour", "train", papers, "--model", base, "--out", out).err
    assert "holds no rigour" in cli("rigour", "predict", papers, "--model", tmp_path, "--out", tmp_path / "x.jsonl").err


def test_longformer_reads_up_to_its_limit_and_counts_what_it_cuts(tmp_path):
    base = save_encoder(tmp_path, "longformer", attention_window=8, max_position_embeddings=34, pad_token_id=1)
    classifier = Classifier.start(str(base), None)
    texts = ["short", "long " * 50]
    assert classifier.max_tokens == 32
    assert classifier.count_truncated(texts) == 1
    assert all(0 < probability < 1 for probability in classifier.probabilities(texts))
