"""The abbreviations that a paper defines, by Schwartz and Hearst's rule of matching letters from the right."""

import re
from collections.abc import Iterator

_SHORT = r"[^\W_][\w‐‑-]{1,11}"
_SHORT_IN_BRACKETS = re.compile(rf" \(({_SHORT})(?:\)|[;,] )")
_LONG_IN_BRACKETS = re.compile(r" \((?:for )?([^(),;]{6,100})\)")
_CLAUSE_BREAK = re.compile(r".*[;:()\[\]]|.*, ", re.DOTALL)
_WINDOW = 200


def definitions(sentence: str) -> Iterator[tuple[str, str]]:
    """Each short form with its long form, from "long form (LF)" and "LF (long form)"."""
    if "(" not in sentence:
        return
    for bracket in _SHORT_IN_BRACKETS.finditer(sentence):
        short = bracket[1]
        before = _CLAUSE_BREAK.sub("", sentence[max(0, bracket.start() - _WINDOW) : bracket.start()], count=1)
        if long := _long_form(short, before):
            yield short, long
    for bracket in _LONG_IN_BRACKETS.finditer(sentence):
        short, long = sentence[: bracket.start()].rpartition(" ")[2], bracket[1]
        if " " in long and re.fullmatch(_SHORT, short) and _long_form(short, long) == long:
            yield short, long


def _long_form(short: str, before: str) -> str | None:
    if (short[1:].islower() and not short.istitle()) or not any(map(str.isupper, short)):
        return None
    letters = [letter for letter in short.lower() if letter.isalnum()]
    text = " ".join(before.split()[-min(len(letters) + 5, 2 * len(letters)) :])
    position = len(text)
    for index in reversed(range(len(letters))):
        position -= 1
        while position >= 0 and (
            text[position].lower() != letters[index] or (index == 0 and text[position - 1 : position].isalnum())
        ):
            position -= 1
        if position < 0:
            return None
    long = text[position:]
    return long if len(long) > len(short) and short not in long.split() else None
