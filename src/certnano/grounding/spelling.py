"""Keys under which the spellings of one name meet: case, hyphens, spaces, Greek letters, British forms, plurals."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache, reduce

HYPHENS = "\\-‐‑‒–−\u00ad"
"""For use inside a character class."""
GREEK = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξοπρστυφχψω"
}
PIECE = re.compile(rf"[^\W_35][^\W_]*|[35]['′’](?!s\b)|[^\W_]+|(?<=\w)['’]s\b|[^\s_{HYPHENS}]")
"""A run of letters and digits, an end of a strand, a possessive ending, or punctuation other than a hyphen."""

_PLAIN = str.maketrans({**GREEK, "′": "'", "’": "'", "ß": "beta"})
_BRITISH = {
    "tumour": "tumor",
    "behaviour": "behavior",
    "colour": "color",
    "neighbour": "neighbor",
    "aemi": "emi",
    "haem": "hem",
    "oesophag": "esophag",
    "oestr": "estr",
    "oedema": "edema",
    "foet": "fet",
    "sulph": "sulf",
    "fibre": "fiber",
    "centre": "center",
    "alling": "aling",
    "elling": "eling",
    "isation": "ization",
}
_BRITISH_PART = re.compile("|".join(_BRITISH))
_PLURAL_ENDINGS = (
    ("s", ""),
    ("ies", "y"),
    ("ses", "s"),
    ("xes", "x"),
    ("hes", "h"),
    ("ses", "sis"),
    ("tes", "tis"),
    ("ices", "ex"),
    ("ices", "ix"),
    ("ae", "a"),
    ("i", "us"),
    ("a", "um"),
    ("ia", "ion"),
)
_ADJECTIVE_ENDINGS = (
    *(("al", noun) for noun in ("", "e", "um", "a", "on", "us")),
    *(("ic", noun) for noun in ("", "e")),
    ("onic", "o"),
    ("atic", ""),
)
_IRREGULAR = {"mice": "mouse", "teeth": "tooth", "feet": "foot", "corpora": "corpus"}
_AS_LETTER = re.compile(r"(?:alpha|beta|gamma|delta|epsilon|zeta|kappa)(?=[rb]?\d*$)")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@lru_cache(maxsize=2**16)
def fold(piece: str) -> str:
    """The part of a key that one piece makes."""
    if piece in ("'s", "’s"):
        return ""
    if piece[1:] in ("'", "′", "’"):
        return "threeprime" if piece[0] == "3" else "fiveprime"
    plain = piece.lower()
    if not plain.isascii():
        letters = unicodedata.normalize("NFKD", plain)
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN)
    return _BRITISH_PART.sub(lambda part: _BRITISH[part.group()], plain)


def extend(key: str, folded: str) -> str:
    """Add a piece to a key. Numbers stay apart, so that miR-16-1 is not miR-161."""
    return f"{key}-{folded}" if key[-1:].isdigit() and folded[:1].isdigit() else key + folded


@lru_cache(maxsize=2**16)
def name_key(name: str) -> str:
    return key_of(PIECE.findall(name))


def key_of(pieces: Iterable[str]) -> str:
    return reduce(extend, map(fold, pieces), "")


def singulars(piece: str) -> list[str]:
    """The folded words of which this piece could be the plural."""
    word = fold(piece)
    if word in _IRREGULAR:
        return [_IRREGULAR[word]]
    if len(piece) < 4 or not piece[-1].islower() or word.endswith("ss"):
        return []
    return [
        word.removesuffix(plural) + singular
        for plural, singular in _PLURAL_ENDINGS
        if word.endswith(plural) and (plural == "s" or len(word) > 4)
    ]


def nouns_of(piece: str) -> list[str]:
    """The folded words of which this piece could be the adjective, as "neuronal" is of "neuron"."""
    word = fold(piece)
    return [word.removesuffix(end) + noun for end, noun in _ADJECTIVE_ENDINGS if word.endswith(end) and len(word) > 6]


def with_latin_letters(folded: str) -> str:
    """As gene symbols write it: IL-1β is IL1B."""
    return _AS_LETTER.sub(lambda letter: letter.group()[0], folded)
