"""Follow claims along citations: align, judge and chain."""

from certnano.drift.chains import build_chains
from certnano.drift.corrections import Corrections
from certnano.drift.linker import Linker

__all__ = ["Corrections", "Linker", "build_chains"]
