"""Lines joined into running text, with the words that were broken between them mended."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from certnano.readers.pdf.glyphs import LOWER, RAISE
from certnano.readers.pdf.lines import Line
from certnano.readers.values import word_set

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_BROKEN = re.compile(r"([^\W_]+)-$")
_OPENING = re.compile(r"[^\W_]+")
_LINK = re.compile(r"https?:|www\.|\b10\.\d{4,9}/|doi\.org|doi:10\.")
_REST_OF_LINK = re.compile(r"(?!https?:|www\.|doi:|\[|\()(?:[/.#?_-]|\S*\w[/._=-]\w|\d[\w-]*\.?$)")
_SUSPENDED = frozenset({"and", "or", "to"})
"""As in "pre- and post-treatment"."""
_COMPOUND_ENDS = word_set(
    """associated based binding containing deficient dependent derived driven free independent induced level like
    linked mediated negative positive related resistant rich scale specific treated type"""
)
_COMPOUND_STARTS = word_set("""cross dose five four half high long low mid non self short three two well wild""")
_AFFIXES = word_set(
    """able ably age al an ance ant anti ate auto be bio co con de dis down en er ever ex for fore ful hyper hypo im
    in ing inter intra less ly macro ment micro mis mono multi nano ness neuro on out over per poly post pre pro
    re semi sub super trans ultra un under up where with"""
)


class Joiner:
    """Whether a hyphen belongs to its word is judged by how the same paper spells the word elsewhere."""

    def __init__(self, lines: Sequence[Line]) -> None:
        words = Counter(_WORD.findall(" ".join(_unbroken(lines)).lower()))
        self._compounds = {pair for word in words if "-" in word for pair in pairwise(word.split("-"))}
        self._words = {part for word in words for part in word.split("-")}
        self._stems = {word[:length] for word in self._words for length in range(5, min(len(word), 20) + 1)}
        breaks = [pair for before, after in pairwise(lines) if (pair := _halves(before.text, after.text))]
        # Word processors do not hyphenate, so there every hyphen at the end of a line is the author's.
        self._hyphenates = 6 * sum(head + tail in self._words for head, tail in breaks) >= len(breaks)

    def join(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in lines:
            if parts:
                last_word = parts[-1].rpartition(" ")[2]
                if (mended := self._mend(last_word, line)) is None:
                    parts.append(" ")
                else:
                    parts[-1] = parts[-1].removesuffix(last_word)
                    line = mended + line
            parts.append(line)
        return "".join(parts).replace(LOWER + RAISE, "").replace(f"{LOWER} {RAISE}", " ")

    def _mend(self, word: str, line: str) -> str | None:
        """``word`` as it should be if ``line`` carries it on, or None if a space belongs between them."""
        if len(word) > 300:
            return None
        following = line.partition(" ")[0]
        if _LINK.search(word) and (word.endswith(("-", "_", "=", ":")) or _REST_OF_LINK.match(following)):
            return word
        if word.rstrip(LOWER).endswith(("–", "—", "/")) and len(word) > 1:
            return word
        if not word.rstrip(LOWER).endswith("-") or len(word) == 1:
            return None
        if (halves := _halves(word, line)) is None:
            return word
        if following in _SUSPENDED and "".join(halves) not in self._words:
            return None
        return word if self._keeps_hyphen(*halves, word, line) else word[:-1]

    def _keeps_hyphen(self, head: str, tail: str, word: str, line: str) -> bool:
        if (head, tail) in self._compounds:
            return True
        if head + tail in self._words:
            return False
        if not (word[-2].islower() and line[0].islower()):
            return not (word.isupper() and len(head) > 3 and line[: len(tail)].isupper() and tail.isalpha())
        if (head + tail)[: len(head) + 3] in self._stems:
            return False
        if not self._hyphenates or tail in _COMPOUND_ENDS or len(head) == 1:
            return True
        known = [len(half) > 2 and half in self._words and half not in _AFFIXES for half in (head, tail)]
        in_compound = "-" in word[:-1] or line.startswith("-", len(tail))
        if head in _COMPOUND_STARTS:
            return known[1] or in_compound or len(tail) > 4
        participle = known[0] and len(head) > 3 and len(tail) > 6 and tail.endswith(("ed", "ing"))
        return all(known) or participle or (in_compound and head in self._words and tail in self._words)


def _halves(before: str, after: str) -> tuple[str, str] | None:
    if not before.endswith("-"):
        return None
    head, tail = _BROKEN.search(before[-40:]), _OPENING.match(after)
    return (head[1].lower(), tail[0].lower()) if head and tail else None


def _unbroken(lines: Sequence[Line]) -> Iterable[str]:
    """The lines without the halves of broken words."""
    broken = False
    for line in lines:
        text = line.text.partition(" ")[2] if broken else line.text
        broken = text.endswith("-")
        yield text.rpartition(" ")[0] if broken else text
