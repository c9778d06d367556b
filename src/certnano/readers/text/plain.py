"""Paragraphs and headings in plain text, whether it is hard-wrapped or has a paragraph on each line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from certnano.readers.paragraph import Paragraph, tidy
from certnano.readers.sections import numbered_level, section_kind
from certnano.readers.text.blocks import Block, Role
from certnano.readers.text.header import header_field

_WIDEST_WRAP = 200
_RULE = re.compile(r"[-=_*~ ]{3,}")
_ITEM = re.compile(r"[-*•‣◦] (?=[^\d\s])")
_CLOSED = re.compile(r"""[.!?]["'”’)\]]*[\d,–⁰¹²³⁴-⁹\[\]-]{0,20}$|[:;,]$""")
_OPEN = re.compile(r"(?:\b(?:a|an|and|as|at|by|for|from|in|is|of|on|or|that|the|to|was|were|with|al\.)|[,(=-])$")
_MINOR = ("a", "an", "and", "as", "by", "for", "from", "in", "of", "on", "the", "to", "with")
_BROKEN_WORD = re.compile(r"[a-zA-Z]+(?=-$)")
_WORD = re.compile(r"[a-z]+")


def plain_blocks(text: str) -> Iterator[Block]:
    lines = ["" if _RULE.fullmatch(line) else line for line in map(tidy, text.splitlines())]
    width = _wrap_width(lines)
    unwrapper = Unwrapper(text)
    run: list[str] = []
    spaced = False
    for line in [*lines, ""]:
        if run and not (line and _continues(run, line, width)):
            joined = unwrapper.join(run)
            role = Role.GUESSED_HEADING if looks_like_heading(joined) else Role.PARAGRAPH
            content = Paragraph(joined[2:] if _ITEM.match(joined) else joined)
            yield Block(role, content, ("", *run) if spaced else tuple(run))
            run, spaced = [], False
        if line:
            run.append(line)
        else:
            spaced = True


def looks_like_heading(line: str) -> bool:
    if len(line) > 250 or line.count(" ") > 30 or _ITEM.match(line) or not _WORD.search(line.lower()):
        return False
    words = line.split(" ")
    if 1 < len(words) <= 8 and line.count(".") == 1 and all(word[0].isupper() or word in _MINOR for word in words):
        return line[0].isupper() and not line.endswith(",")
    return is_standard_heading(line) or not (
        _CLOSED.search(line) or (line.split(" ")[0].isalpha() and line[0].islower())
    )


def is_standard_heading(line: str) -> bool:
    """Whether a line is "Methods" or "2. Results and discussion", and not a sentence that starts with such a word."""
    words = line.split(" ")[1 if numbered_level(line) else 0 :]
    short = len(words) <= (1 if line.endswith(".") else 5) and line[:1] == line[:1].upper()
    return short and section_kind(line) is not None and ": " not in line


class Unwrapper:
    """Joins hard-wrapped lines. A hyphen at a line's end goes only if the text has that word without one."""

    def __init__(self, text: str) -> None:
        self._words = set(_WORD.findall(text.lower())) if "-\n" in text else set()

    def join(self, lines: Sequence[str]) -> str:
        return "".join(self.ending(line, following) for line, following in pairwise(lines)) + lines[-1]

    def ending(self, line: str, following: str) -> str:
        """``line`` as it reads before ``following``."""
        if not line.endswith("-") or line.endswith(" -") or following.startswith(("and ", "or ", "to ")):
            return f"{line} "
        first, second = _BROKEN_WORD.search(line[-40:]), _WORD.match(following)
        return line[:-1] if first and second and first.group().lower() + second.group() in self._words else line


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The width that the text is wrapped at, if it is. A few longer lines, such as links, do not count."""
    lengths = sorted(len(line) for line in lines if " " in line)
    width = lengths[(len(lengths) - 1) * 95 // 100 if len(lengths) > 20 else -1] if lengths else 0
    cut = sum(
        _is_full(line, following, width) and not _CLOSED.search(line[-30:]) for line, following in pairwise(lines)
    )
    return width if cut and width <= _WIDEST_WRAP else None


def _is_full(line: str, following: str, width: int) -> bool:
    return bool(following) and len(line) + 1 + len(following.partition(" ")[0]) > width * 0.85


def _continues(run: Sequence[str], following: str, width: int | None) -> bool:
    line = run[-1]
    if header_field(following) and following.count(" ") < 3 + 30 * following[0].isupper():
        return False
    word = following.partition(" ")[0].rstrip(",.")
    lower = word.isalpha() and word.islower()
    closed = _CLOSED.search(line[-30:]) is not None
    if len(run) == 1 and not lower and (is_standard_heading(line) or header_field(line)):
        return False
    if _ITEM.match(following) and (closed or _ITEM.match(run[0])):
        return False
    if is_standard_heading(following) and not following.endswith(".") and not _OPEN.search(line[-10:]):
        return not closed and len(run) > 1 and width is not None and _is_full(line, following, width)
    if width is not None and _is_full(line, following, width):
        titled = numbered_level(following) and len(following) < width * 0.7 and looks_like_heading(following)
        return not (closed and titled)
    return _OPEN.search(line[-10:]) is not None or (lower and (not closed or width is not None))
