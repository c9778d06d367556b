"""How papers report rigour, after James et al. (2024). It describes the writing, and is no grade of the science."""

from certnano.rigour.criteria import INSTRUCTION, Criteria, load_criteria
from certnano.rigour.labellers import CosineLabeller, HeadLabeller, Labeller, Labels, choose_labeller
from certnano.rigour.profile import Profiler, profiler_stamp

__all__ = [
    "INSTRUCTION",
    "CosineLabeller",
    "Criteria",
    "HeadLabeller",
    "Labeller",
    "Labels",
    "Profiler",
    "choose_labeller",
    "load_criteria",
    "profiler_stamp",
]
