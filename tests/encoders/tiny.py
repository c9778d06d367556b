"""Tiny random models saved to disk, and an encoder that needs no model."""

import zlib

import numpy as np
import pytest

from certnano.encoders.interface import unit
from certnano.model.stamp import Stamp
from certnano.rigour.features import words


class WordEncoder:
    """A bag of words, so that texts are as similar as their shared words make them."""

    stamp = Stamp(name="words", sha256="0" * 64)

    def __init__(self, follows_instructions=False):
        self.follows_instructions = follows_instructions
        self.seen = []

    def encode(self, texts):
        self.seen += texts
        vectors = np.zeros((len(texts), 4096))
        for row, text in zip(vectors, texts, strict=True):
            np.add.at(row, [zlib.crc32(word.encode()) % 4096 for word in words(text)], 1)
        return unit(vectors)

    def encode_queries(self, texts, *, instruction):
        return self.encode(texts)


def save_byte_tokenizer(folder):
    transformers = pytest.importorskip("transformers")
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

    pieces = ["<unk>", "<s>", "</s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    core = Tokenizer(models.BPE({piece: i for i, piece in enumerate(pieces)}, []))
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    core.decoder = decoders.ByteLevel()
    core.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=core, bos_token="<s>", eos_token="</s>")
    tokenizer.save_pretrained(folder)
    return len(pieces)


def save_mistral(folder, *, head=True, **saving):
    """With ``head`` it is laid out as GritLM-7B is, naming remote code that must not be run."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    config = transformers.MistralConfig(
        vocab_size=save_byte_tokenizer(folder),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        initializer_range=0.2,
    )
    if head:
        config.auto_map = {"AutoModel": "remote.MistralModel"}
        (folder / "remote.py").write_text("raise SystemExit('remote code was run')")
    torch.manual_seed(0)
    (transformers.MistralForCausalLM if head else transformers.MistralModel)(config).save_pretrained(folder, **saving)
    return folder
