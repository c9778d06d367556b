"""From an encoder's name to its files on this machine, and their stamp."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from certnano.encoders import hub
from certnano.errors import ModelError
from certnano.model.stamp import Stamp

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
_ALIASES = {"minilm": DEFAULT_ENCODER}
_ONNX_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
POOLING_FILE = "1_Pooling/config.json"
_HUB_ID = re.compile(r"\w[\w.-]{0,94}\w/\w[\w.-]{0,94}\w", re.ASCII)


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    name: str
    folder: Path
    weights: tuple[Path, ...]

    @property
    def is_onnx(self) -> bool:
        return self.weights[0].suffix == ".onnx"

    def stamp(self) -> Stamp:
        digest = hashlib.sha256()
        for path in (*self.weights, self.folder / "tokenizer.json"):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return Stamp(name=self.name, sha256=digest.hexdigest())


def locate(name: str | None) -> Source:
    """Find an encoder by alias, folder or hub id, downloading what is missing."""
    name = _ALIASES.get(name.lower(), name) if name else DEFAULT_ENCODER
    folder = Path(name).expanduser()
    if folder.is_dir():
        return _in_folder(folder, folder.resolve().name)
    if not _HUB_ID.fullmatch(name):
        raise ModelError(f"there is no encoder named {name}; give {', '.join(_ALIASES)}, a hub id or a model's folder")
    if not (any(hub.cached(name, file) for file in _ONNX_FILES) and hub.cached(name, "tokenizer.json")):
        hub.require(name, "config.json")
        hub.fetch(name, POOLING_FILE)
        next(filter(None, (hub.fetch(name, file) for file in _ONNX_FILES)), None)
    return _in_folder(hub.require(name, "tokenizer.json").parent, name)


def read_settings(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise ModelError(f"{path} is damaged ({error}); download the model again") from None


def _in_folder(folder: Path, name: str) -> Source:
    weights = [folder / file for file in _ONNX_FILES if (folder / file).is_file()][:1]
    if not weights or not (folder / "tokenizer.json").is_file():
        raise ModelError(f"{name} is not an encoder that certnano can run: it needs tokenizer.json and onnx/model.onnx")
    return Source(name=name, folder=folder, weights=tuple(weights))
