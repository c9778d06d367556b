"""Joins neighbouring citation markers into the runs that a reader sees: ``[3–6]``, ``(Lee, 2010; Wu, 2011)``."""

import re
from collections.abc import Iterable, Sequence

from certnano.model.paper import Citation
from certnano.readers.limits import MAX_RANGE, MAX_SENTENCE_CHARACTERS

DASHES = r"\-‐‑‒–—−"
"""For use inside a character class."""
_SEPARATOR = re.compile(r"[\])]? ?[,;]? ?[\[(]?")
_RANGE = re.compile(rf"[\])]? ?[{DASHES}]{{1,2}} ?[\[(]?")
_NUMERIC = re.compile(rf"[\d\s,;^\[\](){DASHES}]+")
_CLOSERS = {"(": ")", "[": "]"}


class CitationGrouper:
    def __init__(self, keys: Sequence[str]) -> None:
        """``keys`` are the paper's references in printed order, which is what a range runs through."""
        self._keys = keys
        self._position = {key: position for position, key in enumerate(keys)}

    def group(self, text: str, citations: Iterable[Citation]) -> tuple[Citation, ...]:
        """Ordered citations that do not overlap, each with at least one known key."""
        runs: list[tuple[int, int, list[str]]] = []
        for citation in sorted(citations, key=lambda citation: (citation.start, citation.end)):
            keys = [key for key in citation.keys if key in self._position]
            if not keys:
                continue
            if runs:
                start, end, run = runs[-1]
                numeric = _NUMERIC.fullmatch(text, citation.start, citation.end)
                ranged = numeric and _RANGE.fullmatch(text, end, citation.start)
                adjacent = ranged or _SEPARATOR.fullmatch(text, end, citation.start)
                if citation.start < end or (adjacent and end - start < MAX_SENTENCE_CHARACTERS // 2):
                    run.extend(self._between(run[-1], keys[0]) if ranged else ())
                    run.extend(keys)
                    runs[-1] = (start, max(end, citation.end), run)
                    continue
            runs.append((citation.start, citation.end, keys))
        grouped: list[Citation] = []
        for index, (start, end, keys) in enumerate(runs):
            floor = grouped[-1].end if grouped else 0
            ceiling = runs[index + 1][0] if index + 1 < len(runs) else len(text)
            start, end = _with_brackets(text, start, end, floor, ceiling)
            grouped.append(Citation(start=start, end=end, keys=tuple(dict.fromkeys(keys))))
        return tuple(grouped)

    def _between(self, first: str, last: str) -> Sequence[str]:
        low, high = self._position[first], self._position[last]
        return self._keys[low + 1 : high] if high - low <= MAX_RANGE else ()


def _with_brackets(text: str, start: int, end: int, floor: int, ceiling: int) -> tuple[int, int]:
    """Widen a span over the brackets that hold nothing else, or that it opens or closes itself."""
    left = start - 1 - text.endswith(" ", floor, start)
    right = end + text.startswith(" ", end, ceiling)
    before = text[left] if left >= floor else ""
    after = text[right] if right < ceiling else ""
    for opener, closer in _CLOSERS.items():
        unclosed = text.count(opener, start, end) - text.count(closer, start, end)
        if before == opener and after == closer and unclosed == 0:
            return left, right + 1
        if after == closer and unclosed > 0:
            return start, right + 1
        if before == opener and unclosed < 0:
            return left, end
    return start, end
