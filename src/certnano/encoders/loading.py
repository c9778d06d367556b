"""The two ways in: make sure of an encoder, or load it."""

from certnano.encoders.interface import Encoder
from certnano.encoders.onnx import OnnxEncoder
from certnano.encoders.sources import locate
from certnano.model.stamp import Stamp


def prepare_encoder(name: str | None = None) -> Stamp:
    """Download the encoder if need be and identify it, without loading it."""
    return locate(name).stamp()


def load_encoder(name: str | None = None) -> Encoder:
    """``name`` is an alias, a hub id or a folder."""
    return OnnxEncoder(locate(name))
