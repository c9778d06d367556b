"""What the network learns from."""

from dataclasses import dataclass

from certnano.model.certainty import Category


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    categories: str
    """The acceptable ones: "B", or "BC" for a statement only known to be hedged. "ABC" teaches nothing about them."""
    strength: float | None = None
    """How sure it sounds, from 0 to 1, where that is known more finely than by its category."""
    noise: float = 0.1
    """Bounds its loss, so that a label that no wording explains does not turn innocent words into cues."""

    @property
    def label(self) -> int:
        """The position of its one category."""
        return list(Category).index(Category(self.categories))
