"""Follow claims along citations: align, judge and chain."""

from certnano.drift.chains import build_chains
from certnano.drift.corrections import Corrections
from certnano.drift.linker import Linker
from certnano.drift.rates import ERROR_RATES, ErrorRate

__all__ = ["ERROR_RATES", "Corrections", "ErrorRate", "Linker", "build_chains"]
