"""Linear classifiers over hashed words and word pairs, run with NumPy alone."""

import hashlib
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from certnano.assertions import grammar
from certnano.assertions.cues import FoundCue
from certnano.assertions.wording import Wording, word_set
from certnano.model.stamp import Stamp

WEIGHTS = Path(__file__).with_name("heads.npz")
SCALE = 1000
"""Weights are stored as whole thousandths, so that their sums are exact whatever else is in a batch."""

_START = "<start>"
_CUE_MARKS = ("<booster>", "<inference>", "<hedge>", "<speculation>")
# The labelled sets are too small to teach each of these words by itself.
_FAMILIES = {
    "<numeral>": "two three four five six seven eight nine ten twice half third quarter percent % million billion "
    "thousand hundred fold times",
    "<roughly>": "about approximately roughly nearly around almost estimated ~ ∼ least up dozens hundreds thousands "
    "millions",
    "<degree>": "much many most some few several slightly substantially greatly largely partly partially strongly "
    "highly markedly dramatically considerably significantly completely entirely fully mostly relatively somewhat very "
    "far often little small large moderate modest modestly",
    "<condition>": "if when unless provided depending depends whenever once under conditions only until",
    "<advice>": "should need needs needed must recommend recommended recommendations warranted future further required "
    "help useful consider considered implications target",
    "<report>": "said says say according found find finds showed show shows shown suggest suggests suggested report "
    "reported reports study researchers results findings evidence indicate indicates concluded demonstrate "
    "demonstrated revealed we our",
    "<outcome>": "significant higher lower better worse best greater larger smaller faster slower similar comparable "
    "increased decreased reduced elevated improves improved achieves achieved detected observed correlated associated "
    "however whereas although interestingly surprisingly notably",
}
_FAMILY_OF = {word: family for family, words in _FAMILIES.items() for word in words.split()}
_FAMILY_WORDS = frozenset(_FAMILY_OF)
_NUMBER = re.compile(r"[\d.,/-]+")
_FUNCTION_WORDS = (
    grammar.AUXILIARIES | grammar.PREPOSITIONS | grammar.PRONOUNS | grammar.DETERMINERS | grammar.RELATIVES
) | word_set(f"be been not , . {_START}")
_MIX = np.uint64(0x9E3779B97F4A7C15)


def tokens(wording: Wording, cues: Sequence[FoundCue]) -> list[str]:
    """What a head reads of a clause, given without its asides: its words, their families, its cues' strengths."""
    families = sorted({_FAMILY_OF[word] for word in wording.present & _FAMILY_WORDS})
    return [_START, *wording.words, *families, *[_CUE_MARKS[cue.strength] for cue in cues]]


@lru_cache(maxsize=2**17)
def _code(word: str) -> int:
    """The hashes of the word and of its coarse class, side by side. Numbers are alike, and so are gene-like names."""
    if not word.isalpha() and any(map(str.isdigit, word)):
        word = kind = "0" if _NUMBER.fullmatch(word) else "x0"
    elif word in _FUNCTION_WORDS:
        kind = word
    elif grammar.is_past(word):
        kind = "-ed"
    elif grammar.could_be_verb(word):
        kind = "-verb" if word in grammar.BASE_VERBS else "-verbs"
    else:
        kind = next((suffix for suffix in ("ing", "ly", "er") if word.endswith(suffix)), "-")
    return zlib.crc32(word.encode(errors="replace")) << 32 | zlib.crc32(f"class {kind}".encode())


def features(clauses: Sequence[list[str]], buckets: int) -> NDArray[np.intp]:
    """For every token of every clause, three buckets: of the word, of it with the word before, and of both classes."""
    codes = np.fromiter(map(_code, chain.from_iterable(clauses)), dtype=np.uint64)
    lengths = np.array(list(map(len, clauses)))
    before = np.roll(codes, 1)
    before[lengths.cumsum() - lengths] = 0
    half = np.uint64(32)
    word, kind = codes >> half, codes << half >> half
    keys = np.stack([word, before >> half << half | word, before << half | kind], axis=1)
    return np.asarray((keys * _MIX >> half) % np.uint64(buckets), dtype=np.intp)


@dataclass(frozen=True, slots=True)
class Head:
    weights: NDArray[np.int16]
    """One row a bucket and one column an output; the last row is the bias."""

    def score(self, clauses: Sequence[list[str]]) -> NDArray[np.float64]:
        """The logits of each clause, whose features are divided by the root of its length, as in training."""
        if not clauses:
            return np.empty((0, self.weights.shape[1]))
        lengths = np.array(list(map(len, clauses)))
        buckets = features(clauses, len(self.weights) - 1)
        starts = (lengths.cumsum() - lengths) * buckets.shape[1]
        totals = np.add.reduceat(self.weights.take(buckets.ravel(), axis=0), starts, dtype=np.int32)
        logits: NDArray[np.float64] = (totals / np.sqrt(lengths)[:, None] + self.weights[-1]) / SCALE
        return logits


@dataclass(frozen=True, slots=True)
class Heads:
    roles: Head
    """Two outputs: a claim or not; if not, an aim or a procedure."""
    aspects: Head
    """Two outputs for each aspect: present or not; if so, uncertain or certain."""
    stamp: Stamp


@cache
def load_heads() -> Heads:
    stamp = Stamp(name="certnano-assertion-heads", sha256=hashlib.sha256(WEIGHTS.read_bytes()).hexdigest())
    with np.load(WEIGHTS) as stored:
        roles, aspects = (Head(np.ascontiguousarray(stored[name])) for name in ("roles", "aspects"))
    return Heads(roles, aspects, stamp)
