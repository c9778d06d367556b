"""Text encoders: a small ONNX model by default, GritLM on request."""

from certnano.encoders.interface import Encoder, Vectors
from certnano.encoders.loading import is_large_encoder, load_encoder, prepare_encoder
from certnano.encoders.sources import DEFAULT_ENCODER

__all__ = ["DEFAULT_ENCODER", "Encoder", "Vectors", "is_large_encoder", "load_encoder", "prepare_encoder"]
