"""Text encoders: a small ONNX model by default, GritLM on request."""

from certnano.encoders.interface import Encoder, Vectors
from certnano.encoders.loading import load_encoder, prepare_encoder
from certnano.encoders.sources import DEFAULT_ENCODER

__all__ = ["DEFAULT_ENCODER", "Encoder", "Vectors", "load_encoder", "prepare_encoder"]
