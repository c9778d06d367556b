"""What the linker has learned."""

import hashlib
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

SHIPPED = Path(__file__).with_name("weights.json")
_UNSEEN = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Background:
    """How many sentences of general scientific prose hold each common term."""

    sentences: int
    counts: dict[str, int]

    def rarity(self, term: str) -> float:
        """From 0 for a term in every sentence to 1 for one never seen."""
        return math.log(self.sentences / (self.counts.get(term, 0) + _UNSEEN)) / math.log(self.sentences / _UNSEEN)


@dataclass(frozen=True, slots=True, kw_only=True)
class Weights:
    ranking: dict[str, float]
    """Of a linear ranker, by feature."""
    confidence: dict[str, float]
    """Of a logistic regression, by signal."""
    background: Background

    def as_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self, order="sorted"), indent=1) + b"\n"

    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self, order="sorted")).hexdigest()


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=Weights)
