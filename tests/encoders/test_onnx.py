import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certnano.encoders import load_encoder, prepare_encoder
from certnano.encoders.interface import windows
from certnano.encoders.sources import DEFAULT_ENCODER, locate
from certnano.errors import ModelError


@pytest.fixture(scope="module")
def folder():
    return locate(None).folder


@pytest.fixture(scope="module")
def encoder():
    return load_encoder()


def test_paraphrases_are_nearer_than_strangers(encoder):
    claim, paraphrase, stranger = encoder.encode(
        ["The drug lowers blood pressure.", "This medicine reduces hypertension.", "We parse German tweets."]
    )
    assert claim @ paraphrase > 0.6 > 0.2 > claim @ stranger


@settings(max_examples=15)
@given(st.lists(st.text(max_size=40), min_size=1, max_size=4))
def test_a_vector_depends_on_its_text_alone(encoder, texts):
    vectors = encoder.encode(texts)
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.array_equal(vectors[-1], encoder.encode(texts[-1:])[0])


def test_no_texts(encoder):
    assert encoder.encode([]).shape == (0, 384)


def test_long_text_is_read_to_its_end(encoder):
    start = "Cells were grown overnight. " * 50
    volcano, parser, topic = encoder.encode(
        [start + "The volcano erupted. " * 60, start + "The parser failed. " * 60, "volcano"]
    )
    assert volcano @ topic > parser @ topic + 0.05


@given(st.lists(st.integers(), max_size=60), st.integers(1, 20))
def test_windows_cover_the_tokens(tokens, size):
    runs = windows(tokens, size)
    assert [token for run in runs for token in run] == tokens
    assert max(map(len, runs)) <= size


def test_folder_has_the_same_digest_and_its_own_name(folder, tmp_path, encoder):
    (tmp_path / "mine").symlink_to(
        shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("model.onnx"))
    )
    stamp = prepare_encoder(str(tmp_path / "mine"))
    assert (stamp.name, stamp.sha256) == ("copy", encoder.stamp.sha256)


def test_downloads_once_and_then_asks_nothing(folder, hub_server):
    hub_server.models[DEFAULT_ENCODER] = folder
    stamp = prepare_encoder()
    assert hub_server.requests
    hub_server.requests.clear()
    assert load_encoder("MiniLM").stamp == stamp
    assert not hub_server.requests


def test_unreachable_hub(hub_server):
    hub_server.shutdown()
    hub_server.server_close()
    with pytest.raises(ModelError, match=r"cannot download Xenova.* model hub at http://127.0.0.1"):
        load_encoder()


@pytest.mark.parametrize(
    ("name", "message"),
    [("nobody/nothing", "nor a model that the hub offers"), ("gritml", "no encoder named gritml; give minilm, gritlm")],
)
def test_unknown_name(hub_server, name, message):
    with pytest.raises(ModelError, match=message):
        load_encoder(name)


def test_empty_folder(tmp_path):
    with pytest.raises(ModelError, match=r"needs either tokenizer.json and onnx/model.onnx"):
        load_encoder(str(tmp_path))


def test_damaged_weights(folder, tmp_path):
    shutil.copy(folder / "tokenizer.json", tmp_path)
    (tmp_path / "model.onnx").write_text("<html>Not found</html>")
    with pytest.raises(ModelError, match="download the model again"):
        load_encoder(str(tmp_path)).encode(["text"])
