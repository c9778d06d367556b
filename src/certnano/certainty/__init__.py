"""How certain a statement is: a five-layer LSTM network, run on onnxruntime."""

from certnano.certainty.classifier import CertaintyModel

__all__ = ["CertaintyModel"]
