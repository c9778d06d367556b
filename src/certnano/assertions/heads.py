"""Linear classifiers over words and word pairs, run with NumPy alone."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from certnano.assertions import grammar
from certnano.assertions.cues import FoundCue
from certnano.model.stamp import Stamp

WEIGHTS = Path(__file__).with_name("heads.npz")
SCALE = 1000
"""Weights are stored as whole thousandths, so that their sums are exact in any order."""

_NUMBER = re.compile(r"[\d.,/-]+")
_BE = ("is", "are", "was", "were", "been", "be")


@lru_cache(maxsize=2**16)
def _forms(word: str) -> tuple[str, str]:
    """The word with numbers and gene-like names made alike, and its coarse class."""
    if not word.replace("-", "").isalpha() and any(character.isdigit() for character in word):
        form = "0" if _NUMBER.fullmatch(word) else "x0"
        return form, form
    if word in grammar.AUXILIARIES or word in grammar.PREPOSITIONS or word in grammar.PRONOUNS or word in _BE:
        return word, word
    if grammar.is_past(word):
        return word, "-ed"
    if grammar.could_be_verb(word):
        return word, "-verb" if word in grammar.BASE_VERBS else "-verbs"
    suffix = next((suffix for suffix in ("ing", "ly", "er") if word.endswith(suffix)), None)
    return word, f"-{suffix}" if suffix else word if word in grammar.DETERMINERS or word == "that" else "-"


def features(words: Sequence[str], cues: Sequence[FoundCue]) -> set[str]:
    """Words, pairs of words, pairs of word classes, and the strengths of the cues."""
    if not words:
        return set()
    forms, classes = zip(*map(_forms, words), strict=True)
    found = {*forms, *map(" ".join, pairwise(("^", *forms))), *map("|".join, pairwise(("^", *classes)))}
    found.update([f"cue={cue.strength.value}" for cue in cues] or ["cue=none"])
    return found


@dataclass(frozen=True, slots=True)
class Heads:
    rows: dict[str, int]
    weights: NDArray[np.int32]
    """One row a feature and one column an output; the last row is the bias."""
    outputs: tuple[str, ...]
    stamp: Stamp

    def score(self, found: set[str]) -> dict[str, float]:
        """Each output's logit. Features are scaled to unit length, as in training."""
        rows = [row for row in map(self.rows.get, found) if row is not None]
        total = self.weights.take(rows, axis=0).sum(axis=0) / max(len(found), 1) ** 0.5 + self.weights[-1]
        return dict(zip(self.outputs, (total / SCALE).tolist(), strict=True))


@cache
def load_heads() -> Heads:
    with np.load(WEIGHTS) as stored:
        names = stored["features"].tobytes().decode().split("\n")
        return Heads(
            rows={name: row for row, name in enumerate(names)},
            weights=stored["weights"].astype(np.int32),
            outputs=tuple(stored["outputs"].tolist()),
            stamp=Stamp(name="certnano-assertion-heads", sha256=hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()),
        )
