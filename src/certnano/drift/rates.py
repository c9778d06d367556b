"""How often the linker was wrong when last measured. docs/drift.md gives the method of each figure."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ErrorRate:
    what: str
    """Completes "``count`` of ``total``"."""
    count: int
    total: int
    labelled_by: str

    @property
    def share(self) -> float:
        return self.count / self.total


ERROR_RATES = (
    ErrorRate("escalations flagged between the parts of real papers did not hold", 13, 29, "model-labelled"),
    ErrorRate("citations that people judged accurate were flagged as escalated", 2, 180, "labelled by people"),
    ErrorRate("aligned citations missed the evidence that people marked", 126, 266, "labelled by people"),
    ErrorRate("planted escalations were missed", 26, 110, "model-written"),
    ErrorRate("planted faithful restatements were flagged as escalated", 0, 110, "model-written"),
)
