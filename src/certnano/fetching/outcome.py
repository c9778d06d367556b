"""What became of each thing that was asked for."""

from dataclasses import dataclass
from enum import StrEnum

from certnano.errors import ServiceError


class Status(StrEnum):
    FETCHED = "fetched"
    PRESENT = "present"
    """Already in the folder."""
    UNAVAILABLE = "unavailable"
    """The service answered that it cannot be had."""
    FAILED = "failed"
    """The service gave no usable answer, so another run may get it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    id: str
    status: Status
    file: str | None = None
    via: str
    """How it came to be wanted: ``named``, ``query``, ``cites X`` or ``cited by X``."""
    note: str | None = None
    """Why it was not fetched, or a vocabulary's licence."""


class NotOfferedError(ServiceError):
    """The service works, and says that it has no such full text to give."""
