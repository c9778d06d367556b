"""What provenance records of a model."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Stamp:
    name: str
    """Never a local path: it is published."""
    sha256: str
    """Of the weights and whatever else decides the model's output."""
