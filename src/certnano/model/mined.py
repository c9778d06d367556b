"""Everything that is known of one paper without the rest of the corpus."""

from dataclasses import dataclass

from certnano.model.assertion import Assertion
from certnano.model.paper import Paper
from certnano.model.rigour import RigourProfile
from certnano.model.stamp import Stamp


@dataclass(frozen=True, slots=True, kw_only=True)
class MinedPaper:
    work: str
    """The paper's IRI."""
    paper: Paper
    assertions: tuple[Assertion, ...]
    """Of every role, in reading order."""
    rigour: RigourProfile
    certainty_model: Stamp
    encoder: Stamp
