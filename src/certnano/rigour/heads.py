"""The default labeller's model: one linear head a criterion, over terms and cues."""

import hashlib
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from certnano.rigour.features import CUES_FILE, extract

WEIGHTS_FILE = Path(__file__).parent / "data" / "labeller.npz"

Scores = NDArray[np.float64]


@dataclass(frozen=True, kw_only=True)
class Heads:
    criteria: tuple[str, ...]
    model_labelled: frozenset[str]
    """The criteria for which no public labels exist."""
    terms: Sequence[str]
    term_weights: NDArray[np.int8]
    term_scale: Scores
    cues: Sequence[str]
    cue_weights: NDArray[np.int16]
    """In thousandths."""
    gates: NDArray[np.bool_]
    """Which cues open each head. A head that has such cues labels no sentence without one."""
    bias: Scores
    """Includes each head's threshold, so that a positive margin means a label."""

    def margins(self, texts: Sequence[str]) -> Scores:
        """A row a text and a column a criterion. Weights are summed as integers, so no platform rounds differently."""
        if not texts:
            return np.zeros((0, len(self.criteria)))
        terms, cues = zip(*map(extract, texts), strict=True)
        lengths = np.sqrt([max(len(row), 1) for row in terms])[:, None]
        by_terms = self._term_table.sum_rows(terms) * self.term_scale / lengths
        by_cues, opened = np.hsplit(self._cue_table.sum_rows(cues), 2)
        margins = np.round(by_terms + by_cues / 1000 + self.bias, 3)
        return np.where(self.gates.any(axis=0) & (opened == 0), -np.inf, margins)

    def save(self, path: Path) -> None:
        buffer = io.BytesIO()
        np.savez_compressed(
            buffer,
            criteria=_pack(self.criteria),
            model_labelled=_pack(sorted(self.model_labelled)),
            terms=_pack(self.terms),
            term_weights=np.asfortranarray(self.term_weights),
            term_scale=self.term_scale,
            cues=_pack(self.cues),
            cue_weights=self.cue_weights,
            gates=self.gates,
            bias=self.bias,
        )
        path.write_bytes(buffer.getvalue())

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(
                criteria=tuple(_unpack(arrays["criteria"])),
                model_labelled=frozenset(_unpack(arrays["model_labelled"])),
                terms=_unpack(arrays["terms"]),
                term_weights=arrays["term_weights"],
                term_scale=arrays["term_scale"],
                cues=_unpack(arrays["cues"]),
                cue_weights=arrays["cue_weights"],
                gates=arrays["gates"],
                bias=arrays["bias"],
            )

    @cached_property
    def _term_table(self) -> "_Table":
        return _Table(self.terms, self.term_weights)

    @cached_property
    def _cue_table(self) -> "_Table":
        return _Table(self.cues, np.hstack([self.cue_weights, self.gates]))


class _Table:
    """Weights by feature. Row 0 holds zeros, for unknown features."""

    def __init__(self, features: Sequence[str], weights: NDArray[np.integer[Any]]) -> None:
        self._rows = {feature: row for row, feature in enumerate(features, start=1)}
        self._weights = np.ascontiguousarray(np.pad(weights, ((1, 0), (0, 0))))

    def sum_rows(self, groups: Sequence[Iterable[str]]) -> NDArray[np.int32]:
        rows: list[int] = []
        starts = []
        for features in groups:
            starts.append(len(rows))
            rows.append(0)  # reduceat cannot sum an empty group.
            rows.extend(map(self._rows.get, features, repeat(0)))
        sums: NDArray[np.int32] = np.add.reduceat(self._weights[rows], starts, dtype=np.int32)
        return sums


@cache
def shipped_heads() -> Heads:
    return Heads.load(WEIGHTS_FILE)


def shipped_digest() -> str:
    cues = CUES_FILE.read_text(encoding="utf-8").encode()
    return hashlib.sha256(WEIGHTS_FILE.read_bytes() + cues).hexdigest()


def _pack(strings: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(strings).encode(), dtype=np.uint8)


def _unpack(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().splitlines()
