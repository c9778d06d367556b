"""What plain text and Markdown have in common once their layout is understood."""

from dataclasses import dataclass
from enum import Enum, auto

from certnano.readers.paragraph import Paragraph


class Role(Enum):
    PARAGRAPH = auto()
    HEADING = auto()
    GUESSED_HEADING = auto()
    TABLE_ROW = auto()


@dataclass(frozen=True, slots=True)
class Block:
    role: Role
    content: Paragraph
    lines: tuple[str, ...]
    """As printed, with list numbers and any blank line before: a reference list is cut from these."""
    level: int = 1
