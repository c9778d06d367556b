"""A quoted sentence, cut into runs so that the compared clause and its cues can be marked."""

from dataclasses import dataclass
from itertools import pairwise

from certnano.model.drift import Quote

MAX_CLAUSE = 1200
MAX_CONTEXT = 400


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    compared: bool
    """Whether it lies in the clause that was compared, not in the rest of its sentence."""
    cue: bool = False


def runs(quote: Quote) -> list[Run]:
    """The sentence in order. An ellipsis stands for what a very long one loses."""
    sentence = quote.sentence
    end = min(quote.end, quote.start + MAX_CLAUSE, len(sentence))
    first = max(0, quote.start - MAX_CONTEXT)
    last = end if end < quote.end else min(len(sentence), end + MAX_CONTEXT)
    cues = [(max(cue.start, quote.start), min(cue.end, end)) for cue in quote.cues]
    cues = [(start, stop) for start, stop in cues if start < stop]
    cuts = sorted({first, quote.start, end, last}.union(*cues))
    found = [
        Run(sentence[left:right], quote.start <= left < end, any(start <= left < stop for start, stop in cues))
        for left, right in pairwise(cuts)
    ]
    return [Run("… ", False)] * (first > 0) + found + [Run(" …", False)] * (last < len(sentence))


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit].rstrip() + " …"
