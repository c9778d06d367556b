"""Run a trained certainty network."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Self

import msgspec
import numpy as np

from certnano.certainty.layout import FORMAT, NETWORK_FILE, SETTINGS_FILE, SHIPPED, Architecture, Settings, tokenise
from certnano.certainty.wording import END, is_english, mask_words, split_words
from certnano.errors import ModelError
from certnano.model.certainty import Category, Certainty
from certnano.model.stamp import Stamp

WINDOW = 200
"""Tokens read at once. A longer statement gets the result of its least certain window."""
_OVERLAP = 20
_BATCH = 64
_Rows = tuple[int, ...]
_CATEGORIES = tuple(Category)

UNJUDGED = Certainty(category=Category.B, score=0.5, probabilities=(0.333, 0.334, 0.333), judged=False)


class CertaintyModel:
    def __init__(self, network: bytes, settings: Settings) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._architecture = settings.architecture
        self._rows = {word: row for row, word in enumerate(settings.vocabulary)}
        digest = hashlib.sha256(network + msgspec.json.encode(settings)).hexdigest()
        self.stamp = Stamp(name=settings.name, sha256=digest)

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """Load the shipped model, or a folder that ``certnano train`` wrote."""
        folder = path or SHIPPED
        advice = "give a folder that `certnano train --out` wrote"
        try:
            settings = msgspec.json.decode((folder / SETTINGS_FILE).read_bytes(), type=Settings)
            network = (folder / NETWORK_FILE).read_bytes()
        except OSError as error:
            raise ModelError(f"cannot read the certainty model {error.filename}: {error.strerror}; {advice}") from None
        except msgspec.DecodeError as error:
            raise ModelError(f"{folder / SETTINGS_FILE} is not a certainty model's ({error}); {advice}") from None
        if settings.format != FORMAT:
            raise ModelError(f"the certainty model in {folder} has format {settings.format}; upgrade certnano")
        try:
            model = cls(network, settings)
            model._run([(len(settings.vocabulary) - 1, model._rows[END])])
        except Exception:  # onnxruntime's errors share no narrower base.
            raise ModelError(f"{folder / NETWORK_FILE} is damaged or belongs to another model; {advice}") from None
        return model

    def predict(self, texts: Sequence[str]) -> list[Certainty]:
        """One result for each statement. Nothing is padded, so a result does not depend on its companions."""
        windows = [self._windows(text) for text in texts]
        by_length: defaultdict[int, list[_Rows]] = defaultdict(list)
        for window in dict.fromkeys(chain.from_iterable(windows)):
            by_length[len(window)].append(window)
        results: dict[_Rows, Certainty] = {}
        for group in by_length.values():
            for start in range(0, len(group), _BATCH):
                batch = group[start : start + _BATCH]
                results.update(zip(batch, self._run(batch), strict=True))
        return [max(map(results.__getitem__, each), key=_doubt, default=UNJUDGED) for each in windows]

    def _windows(self, text: str) -> list[_Rows]:
        words = split_words(text, self._rows)
        if not is_english(words, self._rows):
            return []
        if self._architecture is Architecture.DEFAULT:
            tokens = mask_words(words, self._rows)
        else:
            tokens = tokenise(text, self._architecture, self._rows)
        rows = [self._rows[token] for token in tokens]
        starts = range(0, max(len(rows) - _OVERLAP, 1), WINDOW - _OVERLAP)
        return [(*rows[start : start + WINDOW], self._rows[END]) for start in starts]

    def _run(self, batch: Sequence[_Rows]) -> list[Certainty]:
        [outputs] = self._session.run(["certainty"], {"rows": np.array(batch, dtype=np.int64).T})
        return [
            Certainty(category=_CATEGORIES[(a, b, c).index(max(a, b, c))], score=score, probabilities=(a, b, c))
            for a, b, c, score in outputs.astype(np.float64).round(3).tolist()
        ]


def _doubt(result: Certainty) -> tuple[Category, float]:
    return result.category, -result.score
