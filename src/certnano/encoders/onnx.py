"""Sentence encoders exported to ONNX, run on one thread."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from certnano.encoders.interface import Vectors, unit, windows
from certnano.encoders.sources import POOLING_FILE, Source, read_settings
from certnano.errors import ModelError

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

WINDOW = 254
"""Tokens read at once, special ones aside: the length that the default model was made for."""


class OnnxEncoder:
    """Runs each text alone. On one thread a batch is no faster, and an 8-bit model scales its activations by the batch,
    which would make a vector depend on its companions. The model is loaded on first use."""

    follows_instructions = False

    def __init__(self, source: Source) -> None:
        self._source = source
        self._pools_first_token = read_settings(source.folder / POOLING_FILE).get("pooling_mode_cls_token", False)
        self.stamp = source.stamp()

    def encode(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return self.encode([""])[:0]
        vectors = {text: self._encode_text(text) for text in dict.fromkeys(texts)}
        return unit(np.stack([vectors[text] for text in texts]))

    def encode_queries(self, texts: Sequence[str], *, instruction: str) -> Vectors:
        return self.encode(texts)

    def _encode_text(self, text: str) -> Vectors:
        encoding = self._tokenizer.encode(text.encode(errors="replace").decode())
        content = [i for i, sequence in enumerate(encoding.sequence_ids) if sequence is not None]
        ids = encoding.ids
        start, end = (content[0], content[-1] + 1) if content else (0, 0)
        runs = [ids[:start] + run + ids[end:] for run in windows(ids[start:end], WINDOW)]
        total: Vectors = np.sum([len(run) * self._encode_window(run) for run in runs], axis=0)
        return total

    def _encode_window(self, ids: list[int]) -> Vectors:
        tokens = np.array([ids], dtype=np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        try:
            states = self._session.run(None, {slot.name: inputs[slot.name] for slot in self._session.get_inputs()})[0][
                0
            ]
        except ModelError:
            raise
        except Exception as error:  # onnxruntime's errors share no base class.
            raise ModelError(f"{self._source.name} does not run as a sentence encoder ({error})") from None
        if states.ndim == 2:
            states = states[0] if self._pools_first_token else states.mean(axis=0)
        return unit(states)

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        path = self._source.tokenizer
        try:
            tokenizer = Tokenizer.from_file(str(path))
        except Exception as error:
            raise ModelError(f"cannot load {path} ({error}); delete it and download the model again") from None
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        path = self._source.weights[0]
        try:
            return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
        except Exception as error:
            raise ModelError(f"cannot load {path} ({error}); delete it and download the model again") from None
