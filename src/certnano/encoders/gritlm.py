"""GritLM's embeddings from a stock Mistral model, with no remote code."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from certnano.encoders import resources
from certnano.encoders.interface import Vectors, unit, windows
from certnano.encoders.pretrained import load_model, load_pretrained
from certnano.encoders.sources import Source
from certnano.errors import ModelError

WINDOW = 2048
"""Tokens read at once, the prefix included: the length of the passages that GritLM was trained on."""

BATCH_TOKENS = 8192
DOCUMENT_PREFIX = "<|embed|>\n"


class GritlmEncoder:
    """Attends both ways over prefix and text, and averages the last hidden states of the text's tokens alone.
    The model is loaded on first use."""

    follows_instructions = True

    def __init__(self, source: Source) -> None:
        self._source = source
        self.stamp = source.stamp()

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self._encode(texts, DOCUMENT_PREFIX)

    def encode_queries(self, texts: Sequence[str], *, instruction: str) -> Vectors:
        return self._encode(texts, f"<|user|>\n{instruction}\n{DOCUMENT_PREFIX}")

    def hidden_states(self, rows: Sequence[Sequence[int]]) -> Any:
        """The last hidden states of rows of token ids, which are padded on the right to one length."""
        import torch

        model = self._model
        width = max(map(len, rows))
        ids = torch.tensor([[*row, *[0] * (width - len(row))] for row in rows], device=model.device)
        padding = torch.tensor([[i >= len(row) for i in range(width)] for row in rows], device=model.device)
        # transformers takes an additive 4D mask as it is, in place of its causal one. Boolean masks see the padding.
        mask = torch.zeros(padding.shape, dtype=model.dtype, device=model.device)
        mask = mask.masked_fill(padding, torch.finfo(model.dtype).min)[:, None, None, :].expand(-1, 1, width, -1)
        try:
            with torch.inference_mode():
                return model(input_ids=ids, attention_mask=mask, use_cache=False).last_hidden_state
        except torch.OutOfMemoryError:
            raise self._out_of_memory() from None

    def _encode(self, texts: Sequence[str], prefix: str) -> Vectors:
        skipped = len(self._tokenise(prefix))
        rows = [(index, row) for index, text in enumerate(texts) for row in self._rows(prefix + text, skipped)]
        sums = np.zeros((len(texts), self._model.config.hidden_size), dtype=np.float32)
        for batch in _batches(sorted(rows, key=lambda pair: -len(pair[1]))):
            for (index, row), states in zip(batch, self.hidden_states([row for _, row in batch]), strict=True):
                first = min(skipped, len(row) - 1)  # An empty text has only the prefix's last token to offer.
                sums[index] += states[first : len(row)].float().sum(dim=0).cpu().numpy()
        return unit(sums)

    def _rows(self, prefixed: str, skipped: int) -> list[list[int]]:
        """Prefix and text are tokenised together, as upstream does. Each window of a long text repeats the prefix."""
        ids = self._tokenise(prefixed)
        room = min(WINDOW, self._model.config.max_position_embeddings) - skipped
        if room < 1:
            raise ModelError(f"the instruction alone fills the window of {self._source.name}")
        return [ids[:skipped] + run for run in windows(ids[skipped:], room)]

    def _tokenise(self, text: str) -> list[int]:
        """With the start token and no end token, whatever the tokenizer's own settings."""
        ids = self._tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False)
        return [self._model.config.bos_token_id, *ids]

    @cached_property
    def _tokenizer(self) -> Any:
        from transformers import AutoTokenizer

        return load_pretrained(AutoTokenizer, str(self._source.folder))

    @cached_property
    def _model(self) -> Any:
        import torch
        from transformers import AutoModel

        resources.require_memory(self._source.name, sum(path.stat().st_size for path in self._source.weights))
        device = resources.device()
        dtype = torch.bfloat16 if device.type == "cuda" and torch.cuda.is_bf16_supported() else "auto"
        model = load_model(AutoModel, str(self._source.folder), dtype=dtype, attn_implementation="sdpa")
        try:
            return model.to(device).eval()
        except torch.OutOfMemoryError:
            raise self._out_of_memory() from None

    def _out_of_memory(self) -> ModelError:
        return ModelError(f"the GPU ran out of memory with {self._source.name}; stop what else is using it, and rerun")


def _batches(longest_first: list[tuple[int, list[int]]]) -> Iterator[list[tuple[int, list[int]]]]:
    start = 0
    while start < len(longest_first):
        size = max(1, BATCH_TOKENS // len(longest_first[start][1]))
        yield longest_first[start : start + size]
        start += size
