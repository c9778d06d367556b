"""Sentence boundaries in scientific text, by rule, in one pass."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from certnano.model.paper import Citation
from certnano.readers.grouping import DASHES
from certnano.readers.limits import MAX_SENTENCE_CHARACTERS
from certnano.readers.values import word_set

_NEVER_FINAL = word_set("""
    e.g i.e eg ie vs cf viz Dr Drs Prof Profs Mr Mrs Ms Messrs St Mt Fig Figs fig figs FIG Eq Eqs Eqn Eqns eq eqs eqn
    Suppl suppl Supp approx Approx pv cv var subsp ssp bv sv syn incl esp w.r.t a.k.a E.g I.e Cf Vs Dept Univ Natl chr
    Ph Sect Tab Thm Alg Def Prop Lem Ext Assoc
""")
_BEFORE_NUMBERS = word_set("""
    no nos ref refs vol vols p pp ca c cat ch chap sec secs app ex exp expt v ver rev art chr pt lot acc nr pos est
    avg av max min ed resp tbl jan feb mar apr jun jul aug sep sept oct nov dec figure figures table id conc temp
""")
_SOMETIMES_FINAL = word_set("""
    al etc inc ltd co corp sp spp resp jr sr bros pty gen nov ed eds no nos ref refs vol cat ca conc wt mol sci res
    biol chem natl acad proc inst lab int aq sat anh lam linn mill benth hook willd ibid sq dia diam ver exp temp
""")
_STARTERS = word_set("""
    A About According Accordingly Additional Additionally After Again All Also Alternatively Although Among An
    Analysis Another Any As At Based Because Before Besides Both Briefly But By Cells Collectively Consequently
    Consistent Conversely Currently Data Despite Due During Each Either Even Fig Figure Finally First Following For
    Four From Further Furthermore Given Hence Here How However If Importantly In Indeed Instead Interestingly It Its
    Likewise Many Meanwhile Mice More Moreover Most Much Neither Nevertheless Next No None Nonetheless Not Notably
    Note Of On Once One Only Other Others Our Overall Patients Previous Previously Recent Recently Results Samples
    Scale Second See Several Similar Similarly Since Some Specifically Studies Subsequently Such Surprisingly Table
    Taken That The Their Then There Therefore These They Third This Those Though Three Thus To Together Two Under
    Unlike Upon Using Values We What When Where Whereas Whether Which While With Within Without Yet
""")
_CONTINUERS = word_set("""
    a an and are as at be between but by can did do does for from had has have in into is it may nor not of on or per
    respectively showed such than that the then to under using versus vs was we were when where whereas which while
    who will with
""")
_BEFORE_NAMES = word_set("""
    and by from of to with thank thanks acknowledge see author authors professor professors dr drs prof mr mrs ms
    courtesy late for & sir
""")
_LETTERED = word_set("""
    vitamin hepatitis protein group type class figure fig table appendix panel phase complex factor kinase cyclin
    influenza section supplement buffer solution model algorithm category grade site chromosome experiment
""")

_STOP = re.compile(r"""[.!?](?<![.!?]{2})[.!?]*+["'”’)\]]*+""")
_GLUED_MARKER = re.compile(rf"\d{{1,3}}(?:[,{DASHES}] ?\d{{1,3}}){{0,30}}(?= [A-Z])|\[[\d, {DASHES}]{{1,80}}\]")
_BRACKET = re.compile(r"[()\[\]]")
_NEXT = re.compile(r"""\s+(["'“‘(\[]*+)(\S{0,40})""")
_WORD = re.compile(r"[^\W\d_]+")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]")
_INITIALS = re.compile(r"(?:[A-Z]\.-?)*[A-Z]")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|[ivx]{1,4}|[IVX]{1,4})\)?")
_PANEL = re.compile(rf"(?:[A-Za-z]|[ivx]{{1,4}}|\d{{1,2}})['′’]*(?:[,{DASHES}] ?[A-Za-z]['′’]*| and [A-Za-z])*[)\]] \S")
_COMMON_ENDING = re.compile(r"[A-Z][a-z]{2,}(?:tions?|ments?|ally|ously|ently|ated|ized|ysis|ities|ity|ives?|ical)")
_LONGEST_ASIDE = 400


def split_sentences(text: str, citations: Sequence[Citation] = ()) -> list[tuple[int, int]]:
    """The spans of the sentences of one paragraph. ``citations`` are in order, and none is cut."""
    spans: list[tuple[int, int]] = []
    start = len(text) - len(text.lstrip())
    markers = _Spans([(citation.start, citation.end) for citation in citations])
    asides = _Spans(_asides(text))
    for stop in _STOP.finditer(text):
        if stop.start() < start or markers.around(stop.end()):
            continue
        end = _past_marker(text, stop, markers)
        following = _NEXT.match(text, end)
        if not following or not following.group(2):
            continue
        aside = asides.around(end)
        if (not aside or aside[0] <= start) and _ends_sentence(text, start, stop, following):
            spans.extend(_bounded(text, start, end, markers))
            start = following.start(1)
    spans.extend(_bounded(text, start, len(text.rstrip()), markers))
    return spans


class _Spans:
    """Ordered spans that do not overlap."""

    def __init__(self, spans: list[tuple[int, int]]) -> None:
        self._spans = spans
        self._starts = [start for start, _ in spans]
        self.end_of = dict(spans)

    def around(self, offset: int) -> tuple[int, int] | None:
        index = bisect_right(self._starts, offset - 1) - 1
        return self._spans[index] if index >= 0 and offset < self._spans[index][1] else None


def _asides(text: str) -> list[tuple[int, int]]:
    """The outermost bracketed spans. Brackets that are far apart are more likely two slips than a pair."""
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    for bracket in _BRACKET.finditer(text):
        if bracket.group() in "([":
            opened.append(bracket.start())
        elif opened and bracket.end() - (start := opened.pop()) <= _LONGEST_ASIDE:
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.end()))
    return spans


def _past_marker(text: str, stop: re.Match[str], markers: _Spans) -> int:
    """A marker after the full stop belongs to the sentence before it, unless it is the subject of the next one."""
    end = stop.end()
    if end in markers.end_of:
        end = markers.end_of[end]
    elif text.startswith(" ", end) and end + 1 in markers.end_of and not text[end + 1].isalpha():
        following = _NEXT.match(text, markers.end_of[end + 1])
        if markers.end_of[end + 1] == len(text) or (following and not following.group(2).islower()):
            end = markers.end_of[end + 1]
    elif glued := _GLUED_MARKER.match(text, end):
        word = text[max(stop.start() - 20, 0) : stop.start()].rpartition(" ")[2]
        if not word[-1:].isdigit() or glued.group().startswith("["):
            end = glued.end()
    return end


def _ends_sentence(text: str, start: int, stop: re.Match[str], following: re.Match[str]) -> bool:
    opening, token = following.groups()
    before = text[max(start, stop.start() - 80) : stop.start()].split(" ")
    word = before[-1].lstrip("([\"'“‘~").rpartition("(")[2]
    letters = _WORD.match(token)
    next_word = letters.group() if letters else ""
    starter = next_word in _STARTERS and not token.startswith("A.") and not opening.startswith(("(", "["))
    plain_lower = token[0].isascii() and token.rstrip(",;:.)").isalpha() and token.islower()
    if token[0] in ",;:.)]=&%" or (len(before) == 1 and _ENUMERATOR.fullmatch(before[0])):
        return False
    if opening.startswith(("(", "[")) and _PANEL.match(text, following.start(2)):
        return word not in _NEVER_FINAL and word != "al"
    if stop.group()[0] != "." or stop.group().startswith(".."):
        return not plain_lower and not opening.startswith(("(", "["))
    if stop.group()[-1] in ")]":
        return not plain_lower and (token[0].isalpha() or not _is_abbreviation(word))
    if word in _NEVER_FINAL:
        return starter and word.lower() not in ("e.g", "i.e", "cf", "vs", "eg", "ie", "viz") and next_word != "A"
    if word.lower() in _BEFORE_NUMBERS and any(map(str.isdigit, token)) and not _is_unit(word, before):
        return False
    if starter:
        return True
    if _INITIALS.fullmatch(word):
        return not opening and _after_capital(before, word, token)
    if word.lower() in _SOMETIMES_FINAL or _DOTTED.fullmatch(word):
        if word.isupper() and len(word) > 1:
            return not plain_lower
        ordinary = word in ("etc", "resp", "al", "spp") or (word.islower() and "." in word)
        return not opening and token[0].isupper() and (ordinary or _COMMON_ENDING.fullmatch(next_word) is not None)
    if plain_lower:
        return next_word not in _CONTINUERS and not opening and (len(word) > 4 or not word.isalpha())
    return True


def _is_abbreviation(word: str) -> bool:
    return word in _NEVER_FINAL or word.lower() in _SOMETIMES_FINAL or _DOTTED.fullmatch(word) is not None


def _is_unit(word: str, before: list[str]) -> bool:
    """Whether this is the "min" of "for 5 min." rather than of "min. 5"."""
    return word in ("min", "sec", "C") and len(before) > 1 and before[-2][-1:] in "0123456789°"


def _after_capital(before: list[str], word: str, token: str) -> bool:
    """Whether a lone capital ends a sentence ("vitamin D. Doses") or is an initial ("by D. Jones", "E. coli")."""
    previous = before[-2] if len(before) > 1 else ""
    name = token.rstrip(",;:.)")
    if not previous or (name.islower() and name.replace("-", "").isalpha()) or _INITIALS.fullmatch(name):
        return False
    if previous.lower() in _LETTERED or _COMMON_ENDING.fullmatch(name):
        return True
    if len(word) > 1 and not token[0].isupper():
        return False
    if not name.istitle() or not name.replace("-", "").isalpha():
        return not name.startswith(("Mc", "Mac", "O'", "O’", "De", "Di", "Le", "La")) and not token[0].islower()
    if previous == "and" and len(before) > 2 and len(before[-3].rstrip(",")) <= 2 and "." not in before[-3]:
        return True
    if previous.lower().strip(".(") in _BEFORE_NAMES or previous[-1] in ",;:." or previous.istitle():
        return False
    return len(word) == 1 and not before[-1].startswith("(")


def _bounded(text: str, start: int, end: int, markers: _Spans) -> Iterator[tuple[int, int]]:
    """Cut a run without a full stop, such as a flattened table, into pieces that later stages can take."""
    while end - start > MAX_SENTENCE_CHARACTERS:
        limit = start + MAX_SENTENCE_CHARACTERS
        cut = text.rfind(" ", start + MAX_SENTENCE_CHARACTERS // 2, limit)
        cut = limit if cut < 0 else cut
        cut = marker[1] if (marker := markers.around(cut)) else cut
        yield start, cut
        start = cut + text.startswith(" ", cut)
    if start < end:
        yield start, end
