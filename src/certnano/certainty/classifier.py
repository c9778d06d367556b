"""Run a trained certainty network."""

import hashlib
import os
from collections.abc import Sequence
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
            model._run([settings.vocabulary[-1]])
        except Exception:  # onnxruntime's errors share no narrower base.
            raise ModelError(f"{folder / NETWORK_FILE} is damaged or belongs to another model; {advice}") from None
        return model

    def predict(self, texts: Sequence[str]) -> list[Certainty]:
        """One result for each statement. Each is run alone, so that not even rounding depends on its companions."""
        return [self._judge(text) for text in texts]

    def _judge(self, text: str) -> Certainty:
        words = split_words(text, self._rows)
        if not is_english(words, self._rows):
            return UNJUDGED
        if self._architecture is Architecture.DEFAULT:
            tokens = mask_words(words, self._rows)
        else:
            tokens = tokenise(text, self._architecture, self._rows)
        if len(tokens) <= WINDOW:
            return self._run(tokens)
        starts = range(0, len(tokens) - _OVERLAP, WINDOW - _OVERLAP)
        windows = (self._run(tokens[start : start + WINDOW]) for start in starts)
        return max(windows, key=lambda result: (result.category, -result.score))

    def _run(self, tokens: list[str]) -> Certainty:
        rows = np.array([self._rows[token] for token in (*tokens, END)], dtype=np.int64)
        a, b, c, score = (round(value, 3) for value in self._session.run(["certainty"], {"rows": rows})[0].tolist())
        probabilities = (a, b, c)
        category = _CATEGORIES[probabilities.index(max(probabilities))]
        return Certainty(category=category, score=score, probabilities=probabilities)
