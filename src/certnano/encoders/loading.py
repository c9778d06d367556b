"""The ways in: make sure of an encoder, or load it. A name is an alias, a hub id or a folder."""

from certnano.encoders.cache import CachedEncoder
from certnano.encoders.gritlm import GritlmEncoder
from certnano.encoders.interface import Encoder
from certnano.encoders.onnx import OnnxEncoder
from certnano.encoders.sources import locate
from certnano.model.stamp import Stamp


def prepare_encoder(name: str | None = None) -> Stamp:
    """Download the encoder if need be and identify it, without loading it."""
    return locate(name).stamp()


def is_large_encoder(name: str | None) -> bool:
    """Whether a machine should hold one copy of it, not one a worker."""
    return locate(name).is_gritlm


def load_encoder(name: str | None = None, *, cached: bool = False) -> Encoder:
    """``cached`` keeps vectors on disk, as GritLM's always are."""
    source = locate(name)
    if source.is_gritlm:
        return CachedEncoder(GritlmEncoder(source))
    return CachedEncoder(OnnxEncoder(source)) if cached else OnnxEncoder(source)
