"""Training of the default rigour labeller."""

from certnano.training.rigour.train import train_heads

__all__ = ["train_heads"]
