import ast
import json
import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from certnano import errors
from certnano.encoders import gritlm, is_large_encoder, load_encoder, prepare_encoder, resources
from certnano.encoders.gritlm import GritlmEncoder
from certnano.encoders.sources import locate
from certnano.errors import ModelError
from certnano.rigour import INSTRUCTION
from tests.encoders.tiny import save_mistral

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_mistral(tmp_path_factory.mktemp("mistral"))


@pytest.fixture(scope="module")
def encoder(folder):
    return GritlmEncoder(locate(str(folder)))


@pytest.fixture(scope="module")
def stock(folder):
    return transformers.MistralModel.from_pretrained(folder).eval()


def states_by_hand(model, ids):
    """Mistral's layers in numpy, every token attending to every other."""
    weights = {name: value.double().numpy() for name, value in model.state_dict().items()}
    config, count = model.config, len(ids)
    size = config.head_dim
    angles = np.outer(np.arange(count), config.rope_parameters["rope_theta"] ** (-np.arange(0, size, 2) / size))

    def norm(x, name):
        return x / np.sqrt((x**2).mean(axis=1, keepdims=True) + config.rms_norm_eps) * weights[f"{name}.weight"]

    def linear(x, name):
        return x @ weights[f"{name}.weight"].T

    def heads(x):
        x = x.reshape(count, -1, size).transpose(1, 0, 2)
        return np.repeat(x, config.num_attention_heads // len(x), axis=0)

    def rotate(x):
        turned = (x[..., : size // 2] + 1j * x[..., size // 2 :]) * np.exp(1j * angles)
        return np.concatenate([turned.real, turned.imag], axis=-1)

    x = weights["embed_tokens.weight"][ids]
    for layer in (f"layers.{i}" for i in range(config.num_hidden_layers)):
        normed = norm(x, f"{layer}.input_layernorm")
        query, key, value = (heads(linear(normed, f"{layer}.self_attn.{part}_proj")) for part in "qkv")
        attention = np.exp(rotate(query) @ rotate(key).transpose(0, 2, 1) / np.sqrt(size))
        mixed = attention / attention.sum(axis=-1, keepdims=True) @ value
        x = x + linear(mixed.transpose(1, 0, 2).reshape(count, -1), f"{layer}.self_attn.o_proj")
        normed = norm(x, f"{layer}.post_attention_layernorm")
        gate = linear(normed, f"{layer}.mlp.gate_proj")
        x = x + linear(gate / (1 + np.exp(-gate)) * linear(normed, f"{layer}.mlp.up_proj"), f"{layer}.mlp.down_proj")
    return norm(x, "norm")


def embedding_by_hand(folder, model, prefix, text):
    """Equation 1 of James et al. The tokenizer has one token a byte."""
    ids = transformers.AutoTokenizer.from_pretrained(folder)(prefix + text)["input_ids"]
    assert len(ids) == 1 + len(prefix) + len(text)
    mean = states_by_hand(model, ids)[-len(text) :].mean(axis=0)
    return mean / np.linalg.norm(mean)


def test_first_token_sees_the_last(encoder):
    one, other = encoder.hidden_states([[1, 5, 6, 7], [1, 5, 6, 8]])
    assert (one[0] - other[0]).abs().max() > 1e-3


def test_stock_model_is_causal_so_the_check_above_can_fail(stock):
    one, other = stock(torch.tensor([[1, 5, 6, 7], [1, 5, 6, 8]])).last_hidden_state
    assert (one[0] - other[0]).abs().max() < 1e-6


def test_padding_changes_nothing(encoder):
    alone = encoder.hidden_states([[1, 5, 6, 7]])[0]
    padded = encoder.hidden_states([[1, 5, 6, 7], list(range(1, 30))])[0, :4]
    assert (alone - padded).abs().max() < 1e-4


def test_query_follows_equation_1(folder, encoder, stock):
    query = "Baselines: Refers to reference methods."
    expected = embedding_by_hand(folder, stock, f"<|user|>\n{INSTRUCTION}\n<|embed|>\n", query)
    found = encoder.encode_queries(["short", query, query * 3], instruction=INSTRUCTION)[1]
    assert found == pytest.approx(expected, abs=1e-4)


def test_document_follows_equation_1(folder, encoder, stock):
    expected = embedding_by_hand(folder, stock, "<|embed|>\n", "We compare three methods.")
    assert encoder.encode(["We compare three methods.", "", "x" * 90])[0] == pytest.approx(expected, abs=1e-4)


def test_long_text_is_read_to_its_end(encoder, monkeypatch):
    monkeypatch.setattr(gritlm, "WINDOW", 40)
    monkeypatch.setattr(gritlm, "BATCH_TOKENS", 100)
    one, other = encoder.encode(["word " * 40 + "ending", "word " * 40 + "finish"])
    assert np.abs(one - other).max() > 1e-3


def test_empty_input(encoder):
    assert encoder.encode([]).shape == (0, 32)
    assert np.linalg.norm(encoder.encode([""])) == pytest.approx(1, abs=1e-5)


def test_sharded_model_without_a_language_head(tmp_path):
    folder = save_mistral(tmp_path, head=False, max_shard_size="50KB")
    assert len(locate(str(folder)).weights) > 1
    expected = embedding_by_hand(folder, transformers.MistralModel.from_pretrained(folder), "<|embed|>\n", "Text.")
    assert load_encoder(str(folder)).encode(["Text."])[0] == pytest.approx(expected, abs=1e-4)


def test_bfloat16_weights(folder, encoder, tmp_path):
    shutil.copytree(folder, tmp_path / "half")
    transformers.MistralModel.from_pretrained(folder, dtype=torch.bfloat16).save_pretrained(tmp_path / "half")
    texts = ["A short one.", "And one that is a good deal longer than that."]
    half = load_encoder(str(tmp_path / "half")).encode(texts)
    assert half.dtype == np.float32
    assert (half * encoder.encode(texts)).sum(axis=1) == pytest.approx([1, 1], abs=0.01)


def test_missing_weights_are_refused(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "deeper")
    config = json.loads((folder / "config.json").read_text())
    (tmp_path / "deeper" / "config.json").write_text(json.dumps({**config, "num_hidden_layers": 3}))
    with pytest.raises(ModelError, match="lacks 9 weights"):
        load_encoder(str(tmp_path / "deeper")).encode(["Never seen before."])


def test_stamp_holds_no_path(folder):
    assert prepare_encoder(str(folder)).name == folder.name
    assert is_large_encoder(str(folder))


def test_short_memory_stops_the_load(folder, monkeypatch):
    monkeypatch.setattr(resources, "free_memory", lambda: 1000)
    with pytest.raises(ModelError, match=r"needs about .* GB of"):
        GritlmEncoder(locate(str(folder))).encode(["text"])


def test_short_memory_stops_the_download_before_any_request(hub_server, monkeypatch):
    monkeypatch.setattr(resources, "free_memory", lambda: 8_000_000_000)
    with pytest.raises(ModelError, match=r"GritLM-7B needs about 16.7 GB .* 8.0 GB is free"):
        load_encoder("gritlm")
    assert not hub_server.requests


@pytest.mark.parametrize(
    ("name", "repository"),
    [("gritlm", "GritLM/GritLM-7B"), ("gritlm-embedding", "GritLM/emb_m7_nodes16_fast"), ("lab/grit", "lab/grit")],
)
def test_download_is_announced_and_happens_once(name, repository, hub_server, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(resources, "free_memory", lambda: 10**11)
    hub_server.models[repository] = save_mistral(tmp_path, max_shard_size="50KB")
    first = load_encoder(name)
    assert f"Downloading {repository}, about" in caplog.text
    assert not any("remote.py" in request for request in hub_server.requests)
    hub_server.requests.clear()
    assert load_encoder(name).encode([name]).shape == (1, 32)
    assert first.stamp.name == repository
    assert not hub_server.requests


def test_missing_extra_names_the_remedy(hub_server, monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    with pytest.raises(errors.MissingExtraError, match=r"pip install '.\[gritlm\]'"):
        load_encoder("gritlm")


@pytest.mark.skipif(not os.environ.get("CERTNANO_TEST_GRITLM"), reason="needs GritLM-7B; see docs/rigour.md")
def test_reference_cosines():
    """The variable names the README.md of ContextualAI/gritlm, whose example holds the texts."""
    readme = Path(os.environ["CERTNANO_TEST_GRITLM"]).read_text(encoding="utf-8")
    instruction, queries, documents = (
        ast.literal_eval(re.search(rf'^{name} = (".*?"|\[.*?\])$', readme, re.MULTILINE | re.DOTALL)[1])
        for name in ("instruction", "queries", "documents")
    )
    encoder = load_encoder("gritlm")
    cosines = encoder.encode_queries(queries, instruction=instruction) @ encoder.encode(documents).T
    assert cosines.ravel() == pytest.approx([0.608, 0.101, 0.120, 0.533], abs=0.01)
