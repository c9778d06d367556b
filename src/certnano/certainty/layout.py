"""A model folder: the network, and the settings that say how a statement becomes its input."""

import re
from collections.abc import Container
from enum import StrEnum
from pathlib import Path

import msgspec

from certnano.certainty.wording import mask

NETWORK_FILE = "network.onnx"
SETTINGS_FILE = "model.json"
SHIPPED = Path(__file__).parent / "weights"
FORMAT = 1

_WORD = re.compile(r"[^\W_]+")


class Architecture(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    name: str
    architecture: Architecture
    vocabulary: tuple[str, ...]
    """A word's position is its row in the network's table."""


def plain_words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def tokenise(text: str, architecture: Architecture, vocabulary: Container[str]) -> list[str]:
    """The paper's network reads every word that it has a vector for; the default one reads the masked wording."""
    if architecture is Architecture.PAPER:
        return [word for word in plain_words(text) if word in vocabulary]
    return mask(text, vocabulary)
