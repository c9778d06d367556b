"""From an encoder's name to its files on this machine, and their stamp."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from certnano.atomic import replacing
from certnano.encoders import hub, resources
from certnano.errors import ModelError, require_extra
from certnano.locations import cache_folder
from certnano.model.stamp import Stamp

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
POOLING_FILE = "1_Pooling/config.json"

_GRITLM = {"gritlm": "GritLM/GritLM-7B", "gritlm-embedding": "GritLM/emb_m7_nodes16_fast"}
_GRITLM_BYTES = 14_500_000_000
_GRITLM_TYPES = ("mistral", "mixtral")
_ALIASES = {"minilm": DEFAULT_ENCODER, **_GRITLM}
_ONNX_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TORCH_FILES = (
    "model.safetensors.index.json",
    "model.safetensors",
    "pytorch_model.bin.index.json",
    "pytorch_model.bin",
)
_TOKENIZER_FILES = ("tokenizer.json", "tokenizer.model")
_HUB_ID = re.compile(r"\w[\w.-]{0,94}\w/\w[\w.-]{0,94}\w", re.ASCII)
_SLOW_TO_HASH = 500_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    name: str
    folder: Path
    weights: tuple[Path, ...]
    tokenizer: Path

    @property
    def is_gritlm(self) -> bool:
        return self.weights[0].suffix != ".onnx"

    def stamp(self) -> Stamp:
        digests = b"".join(_digest(path) for path in (*self.weights, self.tokenizer))
        return Stamp(name=self.name, sha256=hashlib.sha256(digests).hexdigest())


def locate(name: str | None) -> Source:
    """Find an encoder by alias, folder or hub id, downloading what is missing."""
    name = _ALIASES.get(name.lower(), name) if name else DEFAULT_ENCODER
    folder = Path(name).expanduser()
    if folder.is_dir():
        source = _in_folder(folder, folder.resolve().name)
    elif is_hub_id(name):
        config = hub.cached(name, "config.json")
        source = (config and _in_folder(config.parent, name)) or _in_folder(_download(name), name)
    else:
        raise ModelError(f"there is no encoder named {name}; give {', '.join(_ALIASES)}, a hub id or a model's folder")
    if source is None:
        raise ModelError(
            f"{name} is not a whole encoder of a kind that certnano runs. It needs either tokenizer.json and "
            "onnx/model.onnx, or the configuration, tokenizer and weights of a GritLM (Mistral) model"
        )
    if source.is_gritlm:
        _require_torch()
    return source


def is_hub_id(name: str) -> bool:
    return _HUB_ID.fullmatch(name) is not None and ".." not in name and "--" not in name


def read_settings(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise ModelError(f"{path} is damaged ({error}); delete it and download the model again") from None


def _in_folder(folder: Path, name: str) -> Source | None:
    def present(file: str) -> Path | None:
        return folder / file if (folder / file).is_file() else None

    gritlm = _is_gritlm(folder)
    entry = _first(present, _TORCH_FILES if gritlm else _ONNX_FILES)
    tokenizer = _first(present, _TOKENIZER_FILES if gritlm else _TOKENIZER_FILES[:1])
    weights = (tuple(folder / shard for shard in _shards(entry)) or (entry,)) if entry else ()
    if not tokenizer or not weights or not all(path.is_file() for path in weights):
        return None
    return Source(name=name, folder=folder, weights=weights, tokenizer=tokenizer)


def _download(name: str) -> Path:
    """Weights come last, so that a model whose weights are there is whole."""
    known = name in _GRITLM.values()
    if known:
        _require_torch()
        resources.announce_download(name, _GRITLM_BYTES)
    folder = hub.require(name, "config.json").parent
    _first(lambda file: hub.fetch(name, file), _TOKENIZER_FILES)
    if not _is_gritlm(folder):
        hub.fetch(name, POOLING_FILE)
        _first(lambda file: hub.fetch(name, file), _ONNX_FILES)
        return folder
    _require_torch()
    hub.fetch(name, "tokenizer_config.json")
    hub.fetch(name, "special_tokens_map.json")
    for entry in _TORCH_FILES:
        if hub.remote_size(name, entry) is not None:
            files = _shards(hub.require(name, entry)) if entry.endswith(".json") else [entry]
            if not known:
                resources.announce_download(name, sum(hub.remote_size(name, file) or 0 for file in files))
            for file in files:
                hub.require(name, file)
            break
    return folder


def _is_gritlm(folder: Path) -> bool:
    return read_settings(folder / "config.json").get("model_type") in _GRITLM_TYPES


def _first(find: Callable[[str], Path | None], files: tuple[str, ...]) -> Path | None:
    return next(filter(None, map(find, files)), None)


def _shards(entry: Path) -> list[str]:
    listed = read_settings(entry).get("weight_map", {}) if entry.suffix == ".json" else {}
    return sorted({Path(shard).name for shard in listed.values()})


def _require_torch() -> None:
    require_extra("gritlm", "torch", "transformers", "psutil", purpose="GritLM")


def _digest(path: Path) -> bytes:
    """A large file's digest is remembered for as long as its size and time stay the same."""
    status = path.stat()
    identity = f"{path.resolve()} {status.st_size} {status.st_mtime_ns}".encode(errors="replace")
    note = cache_folder() / "digests" / hashlib.sha256(identity).hexdigest()
    if status.st_size >= _SLOW_TO_HASH and note.is_file():
        return note.read_bytes()
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").digest()
    if status.st_size >= _SLOW_TO_HASH:
        with replacing(note) as output:
            output.write(digest)
    return digest
