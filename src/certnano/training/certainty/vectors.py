"""Word vectors to start from: the word-piece table of all-MiniLM-L6-v2, reduced to the width that a network takes."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from certnano.errors import ModelError

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
_TABLE = "embeddings.word_embeddings.weight"


def word_vectors(words: Sequence[str], width: int) -> NDArray[np.float32]:
    """Each word's mean piece vector, on the table's first principal axes, at unit length."""
    tokenizer, table = _pieces()
    _, axes = np.linalg.eigh((table.T @ table).astype(np.float64))
    axes = axes[:, : -width - 1 : -1]
    axes *= np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(width)])  # An eigenvector's sign is arbitrary.
    pieces = (tokenizer.encode(word, add_special_tokens=False).ids or [0] for word in words)
    vectors = np.stack([table[ids].mean(axis=0) for ids in pieces]) @ axes
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), dtype=np.float32)


@cache
def _pieces() -> tuple[Tokenizer, NDArray[np.float32]]:
    tokenizer = Tokenizer.from_file(str(_download("tokenizer.json")))
    tokenizer.no_padding()
    with _download("model.safetensors").open("rb") as file:
        entry = json.loads(file.read(int.from_bytes(file.read(8), "little")))[_TABLE]
        start, end = entry["data_offsets"]
        file.seek(start, 1)
        table = np.frombuffer(file.read(end - start), dtype="<f4").reshape(entry["shape"])
    return tokenizer, table - table.mean(axis=0)


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(REPOSITORY, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(REPOSITORY, name))
    except Exception as error:  # The hub's client raises its own errors and those of its HTTP library.
        raise ModelError(
            f"training starts from the word vectors of {REPOSITORY}, which cannot be downloaded "
            f"({type(error).__name__}); run it once with access to the model hub"
        ) from None
