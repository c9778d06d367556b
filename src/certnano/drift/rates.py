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
    ErrorRate("citations that people judged accurate were flagged as escalated", 3, 180, "labelled by people"),
    ErrorRate("planted escalations were missed", 31, 72, "model-written"),
    ErrorRate("planted faithful restatements were flagged as escalated", 1, 72, "model-written"),
)
