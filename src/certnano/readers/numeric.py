"""Numeric citation markers: ``[3–6]``, ``(3, 4)``, and superscripts, raised or run into the text."""

import re
from collections.abc import Callable, Iterator

from certnano.model.paper import Citation
from certnano.readers.grouping import DASHES
from certnano.readers.limits import MAX_RANGE
from certnano.readers.paragraph import Paragraph

KeyOf = Callable[[int], str | None]

_NUMBER = r"[1-9]\d{0,2}"
_LIST = rf"{_NUMBER}(?:(?: ?(?:[,;]|[{DASHES}]{{1,2}}) ?|,? and ){_NUMBER}){{0,60}}"
_TIGHT_LIST = rf"{_NUMBER}(?:[,{DASHES}]{_NUMBER}){{0,60}}"
_LEAD = r"(?:(?:see|e\.g\.|cf\.|reviewed in|[Rr]efs?\.?|references?|also),? ){0,3}"
_LOCATOR = r"(?:, (?:pp?\.|[Cc]h\w*\.?|[Ss]ec\w*\.?|§|Fig\w*\.?|Table|Theorem|Thm\.|Lemma) ?[\w.–-]{1,12})?"
_BRACKETS = re.compile(rf"\[ ?{_LEAD}({_LIST}){_LOCATOR} ?\]")
_PARENTHESES = re.compile(rf"\((?<![^\s.,]\() ?{_LEAD}({_LIST}) ?\)")
_NAMED = re.compile(rf"\b[Rr]efs?\.? ?({_TIGHT_LIST})\b")
_RAISED = re.compile(rf"\^?[\[(]?({_LIST})[\])]?[,.]?")
_SPACED_TAIL = rf"(?:, {_TIGHT_LIST}){{1,30}}(?= [A-Z]|\.?$|\. )"
_GLUED = re.compile(rf"(?<=[^\s\d(\[/=<>~±×_{DASHES}])({_TIGHT_LIST}(?:{_SPACED_TAIL})?)(?=[.,;:)]?(?: |$))")
_AFTER_NAME = re.compile(rf"(?<=\d[.^])({_TIGHT_LIST})(?= [A-Z][a-z]| A |$)")
_SUPERSCRIPT_DIGITS = re.compile(r"[¹²³⁴-⁹][⁰¹²³⁴-⁹]*+(?>(?:[,˒⁻–-][⁰¹²³⁴-⁹]++)*)")
_TO_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒", "0123456789-,")
_ITEM = re.compile(rf"(\d+)(?: ?[{DASHES}]{{1,2}} ?(\d+))?")
_WORD_BREAK = re.compile(r"[\s(\[/]")
_NUMBERED_THING = re.compile(
    r"\b(?:eqs?|eqns?|equations?|formulae?|steps?|compounds?|figs?|figures?|tables?|sections?|examples?|items?|cases?"
    r"|constraint|condition|line|rule|sentence|types?|no|version|v|chr|pp?|vol)\.? ?$",
    re.IGNORECASE,
)
_ABBREVIATED_LABEL = re.compile(r"(?:eqs?|eqns?|figs?|tab|sec|no|ver|chr|ch|pp|vol|exp?|ca|approx|vs)\.", re.IGNORECASE)
_QUANTITY = re.compile(r"(?:(?<!\S)(?!(?:19|20)\d\d )[\d.,]*\d(?: (?:years|months|weeks|days|h))?|:) $")
_INTERVAL = re.compile(r"(?:\b(?:range|interval|CI|IQR|shape)(?: of)?|[=∈×]) ?$")
_UNIT = re.compile(r"[\d.]*(?:[kcmnμµd]?m|ms|s|in|ft|Å|[RrχxXnN]|sp|cos|sin|log|chi|[\d.]+)")
_NUMBERED_WORDS = re.compile(
    r"(?:caspase|cyclin|histone|exon|intron|day|week|type|group|class|stage|phase|site|layer|level|step|claudin|notch"
    r"|alpha|beta|gamma|delta|conv|word|top|log|table|figure|model|sample|line|clone|chromosome|\w+lin|\w+xin)s?"
)


def in_brackets(paragraph: Paragraph, key_of: KeyOf) -> Iterator[Citation]:
    text = paragraph.text
    for match in _BRACKETS.finditer(text):
        before = text[max(match.start() - 20, 0) : match.start()]
        # An index, as in x[1], or a chemical name, as in benzo[1,2]pyrene.
        attached = text[match.end() : match.end() + 1].islower() or len(_last_word(before).strip(".,)]")) == 1
        if not (attached and before[-1:].isalpha()) and not _INTERVAL.search(before):
            yield from _cite(match.group(1), match.span(), key_of)


def in_parentheses(paragraph: Paragraph, key_of: KeyOf) -> Iterator[Citation]:
    text = paragraph.text
    matches = list(_PARENTHESES.finditer(text))
    enumerated = _enumerated(text, matches)
    for match in matches:
        before = text[max(match.start() - 20, 0) : match.start()]
        if not before or match.start() in enumerated or _QUANTITY.search(before):
            continue
        if not _NUMBERED_THING.search(before) and not _INTERVAL.search(before):
            yield from _cite(match.group(1), match.span(), key_of)
    yield from _named(text, key_of)


def raised(paragraph: Paragraph, key_of: KeyOf) -> Iterator[Citation]:
    """Superscripts that are not exponents, isotopes or charges."""
    text = paragraph.text
    for start, end in paragraph.raised:
        if (match := _RAISED.fullmatch(text, start, end)) and _can_be_marker(text, start, end):
            yield from _cite(match.group(1), (start, end - text.endswith((",", "."), start, end)), key_of)
    yield from _superscript_digits(text, key_of)
    yield from _named(text, key_of)


def glued(paragraph: Paragraph, key_of: KeyOf, *, after_letters: bool = True) -> Iterator[Citation]:
    """Superscripts that lost their height when the text was copied, as in "in mice.12 We".

    One number straight after a word may be part of a name, as in claudin5: it counts only with ``after_letters``.
    """
    text = paragraph.text
    for match in _GLUED.finditer(text):
        before = text[max(match.start() - 30, 0) : match.start()]
        could_be_name = before[-1].isalpha() and match.group().isdigit() and not before.endswith(" et al")
        if (after_letters or not could_be_name) and _follows_prose(before):
            yield from _cite(match.group(1), (match.start() - before.endswith("^"), match.end()), key_of)
    for match in _AFTER_NAME.finditer(text):
        word = _last_word(text[max(match.start() - 30, 0) : match.start() - 1])
        if word[:1].isalpha() and not re.fullmatch(r"(?:v|pH|[EP]|.*[=<>]|[a-zA-Z]+[v_])[\d.]+|.*\..*", word):
            yield from _cite(match.group(1), (match.start() - (text[match.start() - 1] == "^"), match.end()), key_of)
    yield from _superscript_digits(text, key_of)
    yield from _named(text, key_of)


def numbers_in(marker: str) -> list[int]:
    """Every number that a list such as "3, 5–7" names; none if a range runs backwards or is too long."""
    numbers: list[int] = []
    for low, high in _ITEM.findall(marker[:400]):
        first, last = int(low), int(high or low)
        if not 0 <= last - first <= MAX_RANGE:
            return []
        numbers.extend(range(first, last + 1))
    return numbers


def _cite(marker: str, span: tuple[int, int], key_of: KeyOf) -> Iterator[Citation]:
    """A citation, unless one of the numbers is not in the reference list: then they are something else."""
    keys = [key_of(number) for number in numbers_in(marker)]
    if keys and all(keys):
        yield Citation(start=span[0], end=span[1], keys=tuple(key for key in keys if key))


def _named(text: str, key_of: KeyOf) -> Iterator[Citation]:
    for match in _NAMED.finditer(text):
        yield from _cite(match.group(1), match.span(), key_of)


def _superscript_digits(text: str, key_of: KeyOf) -> Iterator[Citation]:
    for match in _SUPERSCRIPT_DIGITS.finditer(text):
        marker = match.group().translate(_TO_DIGITS)
        if re.fullmatch(_LIST, marker) and _can_be_marker(text, *match.span()):
            yield from _cite(marker, match.span(), key_of)


def _can_be_marker(text: str, start: int, end: int) -> bool:
    before = text[max(start - 30, 0) : start]
    if not before or text[end : end + 1].isalpha() or text.startswith(("+", "⁺"), end) or before.endswith("⁻"):
        return False
    word = _last_word(before.removesuffix("^"))
    number = word.replace(".", "").isdigit() and not word.endswith(".")
    if number or word.endswith("×10"):
        return re.fullmatch(r"(?:19|20)\d\d", word) is not None
    return not (_UNIT.fullmatch(word) and text[start:end] in ("2", "3", "²", "³"))


def _follows_prose(before: str) -> bool:
    if before.endswith((" et al", " et al.")):
        return True
    word = _last_word(before)
    stem = word.rstrip(".,;:)]”’\"'^")
    if stem != word:
        if word[len(stem)] in ")]”’\"'" and word[-1] in ".,;":
            return True
        return not _ABBREVIATED_LABEL.fullmatch(word) and (
            len(stem) > 1 and not stem[-1].isdigit() and not _UNIT.fullmatch(stem) and word[-1] != ":"
        )
    last = word.rpartition("-")[2]
    return len(last) > 3 and last.isalpha() and last.islower() and not _NUMBERED_WORDS.fullmatch(last)


def _enumerated(text: str, matches: list[re.Match[str]]) -> set[int]:
    """Where "(1) … (2) …" number the items of a list: such a number leads a phrase, and a marker ends one."""
    starts: set[int] = set()
    run: list[int] = []
    for match in matches:
        leads = text.startswith(" ", match.end())
        if leads and match.group(1) == "1":
            run = [match.start()]
        elif leads and run and match.group(1) == str(len(run) + 1):
            run.append(match.start())
            if text.endswith((", ", "; ", ". ", "and ", "or "), 0, match.start()):
                starts.update(run[-2:])
    return starts


def _last_word(text: str) -> str:
    return _WORD_BREAK.split(text)[-1]
