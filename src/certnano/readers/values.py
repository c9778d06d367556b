"""Years and names, as files spell them."""

import re

from certnano.readers.paragraph import tidy

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_GROUP = re.compile(r"\b(?:Group|Consortium|Laboratory|Team|Network|Committee|Collaboration|Project|Institute)\b")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def year_in(text: object) -> int | None:
    match = _YEAR.search(str(text))
    return int(match.group()) if match else None


def person(surname: str, given: str = "") -> str:
    """``Surname, Given``, or whichever of the two is known."""
    return ", ".join(filter(None, (tidy(surname), tidy(given))))


def person_from_full_name(name: str) -> str:
    """Turn "Ana van der Berg" or "Berg AV" into ``Surname, Given``. A group, or a name with a comma, is left alone."""
    words = tidy(name).split(" ")
    if "," in name or len(words) < 2 or len(words) > 6 or _GROUP.search(name):
        return tidy(name)
    if words[-1].isupper() and len(words[-1].replace(".", "")) <= 3 and not words[0].isupper():
        return person(" ".join(words[:-1]), words[-1])
    surname = next((place for place, word in enumerate(words) if place and word.islower()), len(words) - 1)
    return person(" ".join(words[surname:]), " ".join(words[:surname]))
