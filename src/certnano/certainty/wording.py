"""What the network is shown of a statement: its wording, without its citations or its subject matter.

Markers, numbers and punctuation are dropped, and each run of words outside a closed vocabulary becomes one `NAME`.
So citing a source or renaming a gene leaves the network's input, and hence its output, exactly as it was.
"""

import re
import unicodedata
from collections.abc import Container

NAME = "<name>"
END = "<end>"
COULD_NOT = "could-not"
"""One token, because it is a confident negative where "could" alone is a strong hedge."""

_LATEX_CITATION = re.compile(r"\\[A-Za-z]{0,8}cite[a-z]{0,8}\*?(?:\[[^\[\]]*\]){0,2}\{[^{}]*\}")
_SUPERSCRIPT = re.compile(r"[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹⁻˒]*|</?su[pb]>")
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_WHOLLY_BRACKETED = re.compile(r"\s*\[([^\[\]]*)\][.\s]*")
_BRACKET_DEPTH = 3
_CONTRACTION = re.compile(r"\b(?:(can)(?:not|'t)|([a-z]+)n't)\b", re.IGNORECASE)
_MONTH = re.compile(
    r"\bMay\b(?=,? (?:\d|et al|and\b|to\b|of\b)|\s*(?:[.,;)]|$))|(?<=\b(?:[Ii]n|of|to|by) )May\b"
    r"|(?<=\w )May(?= [a-z]{2,}ed\b| (?:was|is|has|had)\b)"
)
_TOKEN = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*|[%?]")
_GLUED_MARKER = re.compile(r"([a-z]{4,})\d[\d-]*")
_NUMBER = re.compile(r"[\d-]+")
_PLAIN = str.maketrans({"’": "'", "‐": "-", "‑": "-", "–": "-", "\xad": None, "\u200b": None})

_CITING_WORDS = frozenset(
    """
    a al also and but by cf data details discussed discussion e eg elsewhere et example examples fig figure for from g
    i ie in instance not observations of others our p personal pp preparation press recent ref reference references refs
    results review reviewed reviews see shown study submitted table the therein this unpublished work
    """.split()  # noqa: SIM905
)
_FOREIGN_WORDS = frozenset(
    """
    aber auch auf dass dem diese durch eine einen einer für ist kann können könnte nicht sich sind und vermutlich von
    werden wir wird wurde zu avec ces cette dans des du est et la le les nous pas peut pourrait pour que qui sont sur
    une con de del el en estos las los para podría por puede se una y che della di gli il potrebbe può sono com da em
    não os pode um uma dat een het kan niet zijn das der die ein mit
    """.split()  # noqa: SIM905
)


def mask(text: str, vocabulary: Container[str]) -> list[str]:
    """The statement's vocabulary words, in lower case, with a `NAME` for each run of other words."""
    return mask_words(split_words(text, vocabulary), vocabulary)


def split_words(text: str, vocabulary: Container[str]) -> list[str]:
    """Words as they are written, without citation markers and numbers."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(" ", text)).translate(_PLAIN)
    if "\\" in text or "<" in text:
        text = _SUPERSCRIPT.sub(" ", _LATEX_CITATION.sub(" ", text))
    if whole := _WHOLLY_BRACKETED.fullmatch(text):  # PubMed writes translated titles so.
        text = whole[1]
    for _ in range(_BRACKET_DEPTH):
        text, found = _BRACKETED.subn(lambda group: _aside(group[1], vocabulary), text)
        if not found:
            break
    if "n't" in text or "annot" in text:
        text = _CONTRACTION.sub(lambda match: f"{match[1] or match[2]} not", text)
    if "May" in text:
        text = _MONTH.sub("Month", text)
    return [word for word in _TOKEN.findall(text) if not (word[0].isdigit() and _NUMBER.fullmatch(word))]


def mask_words(words: list[str], vocabulary: Container[str]) -> list[str]:
    shouted = len(words) > 3 and not any(word.isalpha() and word.islower() for word in words)
    tokens: list[str] = []
    for word in words:
        if word not in vocabulary:
            word = _known_form(word, vocabulary, shouted=shouted)
        if word == "not" and tokens and tokens[-1] == "could" and COULD_NOT in vocabulary:
            tokens[-1] = COULD_NOT
        elif word != NAME or not tokens or tokens[-1] != NAME:
            tokens.append(word)
    return tokens


def is_english(words: list[str], vocabulary: Container[str]) -> bool:
    """False when there are no words, or other scripts or other languages' function words outweigh English wording."""
    letters = "".join(words)
    if not any(map(str.isalpha, letters)):
        return False
    foreign = len(_FOREIGN_WORDS.intersection(words))
    if not letters.isascii():
        # Latin letters end at U+024F. Greek ones are common in names, and count only in words of their own.
        foreign += sum(len(word) // 3 for word in words if sum(letter > "\u024f" for letter in word) > 2)
    return foreign < 2 or foreign <= sum(len(word) > 2 and word in vocabulary for word in words)


def _aside(inside: str, vocabulary: Container[str]) -> str:
    """Keep what brackets hold only if it says something: markers, abbreviations and pointers to figures do not."""
    speaks = any(word in vocabulary and word not in _CITING_WORDS and word != "%" for word in _TOKEN.findall(inside))
    return f" {inside} " if speaks else " "


def _known_form(word: str, vocabulary: Container[str], *, shouted: bool) -> str:
    if word.istitle() or word[1:].islower() or (shouted and word.isupper()):
        word = word.lower()
        if word in vocabulary:
            return word
    glued = _GLUED_MARKER.fullmatch(word)
    return glued[1] if glued and glued[1] in vocabulary else NAME
