import numpy as np
import pytest

from certnano.encoders.cache import CachedEncoder
from certnano.errors import OutputError
from tests.encoders.tiny import WordEncoder


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CERTNANO_CACHE", str(tmp_path))


def test_a_later_process_encodes_only_what_is_new():
    CachedEncoder(WordEncoder()).encode(["one", "two"])
    inner = WordEncoder()
    vectors = CachedEncoder(inner).encode(["two", "three", "one", "three"])
    assert inner.seen == ["three"]
    assert np.array_equal(vectors, WordEncoder().encode(["two", "three", "one", "three"]))


def test_queries_are_kept_apart_from_documents_and_by_instruction():
    inner = WordEncoder()
    encoder = CachedEncoder(inner)
    encoder.encode(["text"])
    for instruction in ("find", "seek", "find"):
        encoder.encode_queries(["text"], instruction=instruction)
    assert len(inner.seen) == 3


def test_texts_are_not_stored(tmp_path):
    CachedEncoder(WordEncoder()).encode(["confidential manuscript"])
    assert b"confidential" not in next(tmp_path.rglob("*.sqlite")).read_bytes()


def test_damaged_cache_names_the_remedy(tmp_path):
    encoder = CachedEncoder(WordEncoder())
    encoder.encode(["text"])
    next(tmp_path.rglob("*.sqlite")).write_text("not a database, though long enough to look like one")
    with pytest.raises(OutputError, match="delete it and rerun"):
        encoder.encode(["text"])
