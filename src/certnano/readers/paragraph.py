"""A paragraph on its way from a reader to the builder."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from certnano.model.paper import Citation

# A soft hyphen before a space is where a printed line broke, and shows that the two halves are one word.
_INVISIBLE = (
    r"(?:[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u2060-\u2064\ufeff\ud800-\udfff\ufffe\uffff]"
    r"|\xad(?!(?<=\w\xad) \w))"
)
_UNTIDY = re.compile(rf"(?:\s|{_INVISIBLE}){{2,}}+|[^\S ]|{_INVISIBLE}|\A | \Z")
_HIDDEN = re.compile(_INVISIBLE)
_SPACE = re.compile(r"\s")
_NUMBER = re.compile(r"[-−–+]?\d")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    citations: tuple[Citation, ...] = ()
    raised: tuple[tuple[int, int], ...] = ()
    """The spans that are printed as superscripts."""

    def tidied(self) -> "Paragraph":
        """With single spaces between words and nothing invisible. Spans keep selecting the same words."""
        if not self.citations and not self.raised:
            return Paragraph(tidy(self.text))
        pieces: list[str] = []
        old_ends, new_ends = [0], [0]
        for match in _UNTIDY.finditer(self.text) if tidy(self.text) != self.text else ():
            kept = self.text[old_ends[-1] : match.start()]
            inside = match.start() > 0 and match.end() < len(self.text)
            pieces.append(kept + " " if inside and _SPACE.search(match.group()) else kept)
            old_ends.append(match.end())
            new_ends.append(new_ends[-1] + len(pieces[-1]))
        text = "".join(pieces) + self.text[old_ends[-1] :]
        new_ends.append(len(text))

        def moved(offset: int) -> int:
            run = bisect_right(old_ends, max(offset, 0)) - 1
            return min(new_ends[run] + max(offset, 0) - old_ends[run], new_ends[run + 1])

        def trimmed(start: int, end: int) -> tuple[int, int]:
            start, end = moved(start), moved(end)
            return start + text.startswith(" ", start), end - text.endswith(" ", 0, end)

        cited = [(*trimmed(citation.start, citation.end), citation.keys) for citation in self.citations]
        raised = [trimmed(*span) for span in self.raised]
        return Paragraph(
            text,
            tuple(Citation(start=start, end=end, keys=keys) for start, end, keys in cited if start < end),
            tuple((start, end) for start, end in raised if start < end),
        )


class ParagraphWriter:
    """Collects the pieces of a paragraph and remembers where its citations and superscripts lie."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._citations: list[Citation] = []
        self._raised: list[tuple[int, int]] = []

    def add(self, text: str | None) -> None:
        if text:
            self._pieces.append(text)
            self._length += len(text)

    def cite(self, marker: str, keys: Iterable[str]) -> None:
        if self._citations and self._citations[-1].end == self._length and self._runs_on(marker):
            self.add(",")
        start = self._length
        self.add(self._kept_apart(marker))
        self._citations.append(Citation(start=start, end=self._length, keys=tuple(keys)))

    def superscript(self, text: str) -> None:
        start = self._length
        self.add(self._kept_apart(text))
        self._raised.append((start, self._length))

    def take(self) -> Paragraph:
        """The paragraph so far. The writer starts on the next one."""
        paragraph = Paragraph("".join(self._pieces), tuple(self._citations), tuple(self._raised))
        self._pieces, self._length, self._citations, self._raised = [], 0, [], []
        return paragraph

    def _kept_apart(self, text: str) -> str:
        """A raised number after a digit gets a caret, so that ten to the fifth is not read as 105."""
        return f"^{text}" if self._runs_on(text) else text

    def _runs_on(self, text: str) -> bool:
        return bool(self._pieces and self._pieces[-1][-1].isdigit() and _NUMBER.match(text))


def tidy(text: str) -> str:
    """``text`` with single spaces between words and nothing invisible."""
    return " ".join((text if text.isprintable() else _HIDDEN.sub("", text)).split())
