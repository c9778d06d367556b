"""The words by which two statements are compared: no markers, hedges, reporting verbs or inflection."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_FUNCTION_WORDS = """
a about above after again against al all along already also although am among an and another any are as at be because
been before being below between both but by can cannot did do does doing done during each eg either else et etc even
ever for from further furthermore had has have having he hence her here herein him his how however i ie if in indeed
instead into is it its itself just me moreover much my namely neither nevertheless no nor not now of off on once only
onto or other others otherwise our out over own per rather respectively s she since so some still such than that the
their them themselves then there thereby therefore these they this those though through throughout thus to too toward
towards under until up upon us very via vs was we well were what when where whereas whereby whether which while who
whom whose why will with within without yet you your fig figs figure figures table supplement supplementary see
"""
_STANCE_WORDS = """
may might could would should must possibly possible possibility perhaps probably probable likely unlikely presumably
putative putatively potential potentially apparently apparent seem seems seemed seemingly appear appears appeared
suggest suggests suggested suggesting suggestive speculate speculated speculates hypothesize hypothesized hypothesise
hypothesised hypothesizes postulate postulated propose proposed proposes believe believed thought think conceivable
conceivably plausible plausibly tempting indicate indicates indicated indicating imply implies implied implying show
shows showed shown showing demonstrate demonstrates demonstrated demonstrating reveal reveals revealed revealing
report reports reported found find finds known established confirm confirms confirmed prove proved proven conclude
concluded argue argued argues clearly definitely certainly undoubtedly previously previous recently recent earlier
study studies colleagues interestingly importantly notably surprisingly consistent consistently finding findings
evidence example instance addition additionally together taken
"""
STOP_WORDS = frozenset(f"{_FUNCTION_WORDS} {_STANCE_WORDS}".split())

_GREEK = re.compile("[α-ω]")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:[-‐‑–] ?\d{1,2}[a-z]?(?![\w.%]\w|\w))?")
_SUFFIX = re.compile(
    r"(?<=...)(?:i[sz]ations?|i[sz](?:e[sd]?|ing)|ations?|at(?:e[sd]?|ing|ors?|ory)|ions?|ings?|ments?|ness|it(?:y|ies)"
    r"|ive(?:ly)?|ally|al|ic|[ae]nc(?:e|es|y)|[ae]nt(?:s|ly)?|ors?|ory|ie[sd]|ly|e[sd]?|y|(?<![sui])s)$"
)
_STEM_LENGTH = 8
_BRACKETED = re.compile(
    r"\([^()]{0,400}?(?:\b(?:19|20)\d\d[a-z]?\b|\bFig|\bTable|\bVideo)[^()]{0,400}\)"
    r"|[\[(]\s*\d{1,3}(?:\s*[,;–−-]\s*\d{1,3})*\s*[\])]"
)
_NAMED = re.compile(r"\b[A-Z][\w'’-]{1,40},? et\.? al\b\.?")
_DEFINITION = re.compile(r"\(([A-Za-z][\w-]{1,9})[);,]")


def without_markers(text: str, spans: Iterable[tuple[int, int]] = ()) -> str:
    """The text with the given spans, and whatever looks like a citation or a pointer to a figure, blanked out."""
    for start, end in spans:
        text = text[:start] + " " * len(text[start:end]) + text[end:]
    if "(" in text or "[" in text:
        text = _BRACKETED.sub(_blank, text)
    return _NAMED.sub(_blank, text) if " al" in text else text


def _blank(match: re.Match[str]) -> str:
    return " " * len(match.group())


def terms(text: str) -> list[str]:
    """Stems in reading order. "IL-17" and "IL17" give the same one, and so do "inhibits" and "inhibition"."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("\N{SOFT HYPHEN} ", "").replace("\N{SOFT HYPHEN}", ""))
        text = _GREEK.sub(_letter_name, text.lower())
    return list(filter(None, map(_stem, _TOKEN.findall(text.lower()))))


def _letter_name(match: re.Match[str]) -> str:
    return f" {unicodedata.name(match.group()).split()[-1].lower()} "


@lru_cache(maxsize=100_000)
def _stem(token: str) -> str:
    if token in STOP_WORDS or len(token) < 2:
        return ""
    if not token.isalpha():
        return re.sub(r"[-‐‑–, ]", "", token)
    stem = _SUFFIX.sub("", token.replace("our", "or") if len(token) > 5 else token)
    stem = stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem
    return stem.replace("ae", "e")[:_STEM_LENGTH]


def abbreviations(text: str) -> dict[str, tuple[str, ...]]:
    """The terms that each short form stands for, from definitions such as "chronic liver disease (CLD)"."""
    found = {}
    for match in _DEFINITION.finditer(text):
        short = match.group(1)
        if sum(map(str.isupper, short)) < 2 or len(key := terms(short)) != 1:
            continue
        letters = [letter for letter in short.removesuffix("s").lower() if letter.isalpha()]
        words = re.findall(r"[^\W_]+", text[max(0, match.start() - 120) : match.start()].lower())
        for count in range(2, min(len(words), len(letters) + 3) + 1):
            rest = iter("".join(words[-count:]))
            if words[-count][0] == letters[0] and words[-count] not in STOP_WORDS and all(c in rest for c in letters):
                found[key[0]] = tuple(terms(" ".join(words[-count:])))
                break
    return found
