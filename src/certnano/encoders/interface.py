"""What the stages ask of an encoder."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from certnano.model.stamp import Stamp

Vectors = NDArray[np.float32]


class Encoder(Protocol):
    @property
    def stamp(self) -> Stamp: ...

    @property
    def follows_instructions(self) -> bool:
        """Whether this is an instruction-tuned language model, as James et al.'s labelling rule presumes."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text. A text longer than the model's window is read in windows, never cut."""

    def encode_queries(self, texts: Sequence[str], *, instruction: str) -> Vectors:
        """Likewise for queries. An encoder that follows no instructions ignores the instruction."""


def unit(vectors: NDArray[np.floating[Any]]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Vectors = (vectors / np.maximum(lengths, 1e-12)).astype(np.float32)
    return scaled


def windows(tokens: Sequence[int], size: int) -> list[list[int]]:
    """The fewest runs of nearly equal length, at most ``size`` each, that cover the tokens."""
    count = max(1, -(-len(tokens) // size))
    return [list(tokens[len(tokens) * i // count : len(tokens) * (i + 1) // count]) for i in range(count)]
