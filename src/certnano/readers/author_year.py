"""Author-year citation markers: ``(Lee et al., 2019a; Wu and Roy 2020)``, ``Lee et al. [2019]``."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from certnano.model.paper import Citation, Reference
from certnano.readers.values import word_set

_PARTICLE = r"(?:(?:[Vv][ao]n|[Dd][aeiou]s?|[Dd]e[lnr]|[Dd]ella|[Ll][ae]|[Tt]e[nr]|[AaEe]l|St\.?) ){0,2}"
_NAME = rf"{_PARTICLE}(?:d['’])?[A-ZÀ-ÖØ-ÞĀ-Ž][^\W\d_]*+(?:[-‐'’´¨\u0300-\u036f][^\W\d_]++){{0,3}}"
_AUTHORS = re.compile(
    rf"(?<![\w-])(?P<first>{_NAME})(?:(?P<others>,? et\.? ?al\.?| and (?:colleagues|co-?workers))"
    rf"|(?P<middle>(?:, {_NAME}){{1,4}})?,? (?:and|&) (?P<last>{_NAME}))?(?:['’]s)?(?P<gap>(?: ?,)? ?(?:[(\[] ?)?)$"
)
_YEAR = r"(?:1[6-9]|20)\d\d"
_YEARS = re.compile(rf"(?<![\d.–/-]){_YEAR}[a-z]?(?:, ?[a-z]\b(?!\.)|[,;] ?{_YEAR}[a-z]?){{0,12}}(?![\w–/-])")
_ONE_YEAR = re.compile(rf"({_YEAR})?([a-z])?")
_CLOSE = re.compile(r"(?:[,:] ?(?:pp?\. ?)?\d{1,4}(?:[-–]\d{1,4})?)?[)\]]")
_NOT_NAMES = word_set("""
    January February March April May June July August September October November December Jan Feb Mar Apr Jun Jul Aug
    Sep Sept Oct Nov Dec Spring Summer Autumn Fall Winter In Since From Until By Before After During Between Of For
    The Table Figure Year Version Excel Office However Recently Similarly Moreover Furthermore Previously Indeed
    Finally Thus Therefore Additionally Interestingly Later First Second Also Here Notably Likewise Conversely
    Subsequently
""")
_WINDOW = 120


@dataclass(frozen=True, slots=True)
class Mention:
    """A work as running text names it."""

    first: str
    second: str | None
    count: int
    """How many authors are named; 0 for "et al."."""
    year: int
    suffix: str
    certain: bool
    """Whether its form alone shows it to be a citation, which "Paris 2015" does not."""


class ReferenceIndex:
    """A reference list by first author and year."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._entries: dict[tuple[str, int], list[Reference]] = defaultdict(list)
        self._surnames = {entry.key: entry.authors[0].partition(",")[0] for entry in references if entry.authors}
        for reference in references:
            if reference.authors and reference.year:
                for name in _forms(reference.authors[0]):
                    self._entries[name, reference.year].append(reference)

    def corrected(self, marker: str, key: str) -> list[str]:
        """Publishers sometimes link "Lee, 2013" to another work of 2013. What the authors wrote decides."""
        if len(marker) < 7 or self._surnames.get(key, "") in marker:
            return [key]
        named = [named for citation in find(marker[:_WINDOW], self.key) for named in citation.keys]
        return named if len(named) == 1 else [key]

    def key(self, mention: Mention) -> str | None:
        """The one reference that fits, or None where several do."""
        entries = next(filter(None, (self._entries.get((name, mention.year)) for name in _forms(mention.first))), [])
        entries = entries[:26]
        if mention.suffix:
            printed = [entry for entry in entries if f"{mention.year}{mention.suffix}" in entry.text]
            entries = printed or entries
        if len(entries) > 1:
            entries = [entry for entry in entries if _fits(mention, entry)] or entries
        if len(entries) > 1 and mention.suffix:
            entries = entries[ord(mention.suffix) - ord("a") :][:1]
        return entries[0].key if len(entries) == 1 else None


def own_key(mention: Mention) -> str | None:
    """A key for a mention that has no reference list to go to."""
    return f"{mention.first} {mention.year}{mention.suffix}" if mention.certain else None


def find(text: str, key_of: Callable[[Mention], str | None]) -> Iterator[Citation]:
    for years in _YEARS.finditer(text):
        position = max(years.start() - _WINDOW, 0)
        # "In Drosophila, Lee and Wu (2019)" starts with a name that is not an author: try each later start too.
        while authors := _AUTHORS.search(text, position, years.start()):
            position = authors.end("first")
            if not _opens_with_name(authors):
                continue
            closed = _CLOSE.match(text, years.end())
            bracketed = authors["gap"].rstrip().endswith(("(", "["))
            enclosed = closed is not None or text.startswith(";", years.end()) or _listed(text, authors)
            certain = bool(authors["others"]) or (enclosed and (bracketed or not authors["first"].isupper()))
            if keys := tuple(filter(None, map(key_of, _mentions(authors, years.group(), certain)))):
                end = closed.end() - (not bracketed) if closed else years.end()
                yield Citation(start=authors.start(), end=end, keys=keys)
                break


def with_authors(text: str, citation: Citation) -> Citation:
    """Some publishers tag only the year of "Lee et al., 2019". The names are part of the marker all the same."""
    year = citation.start + text.startswith(("(", "["), citation.start)
    if not _YEARS.match(text, year):
        return citation
    authors = _AUTHORS.search(text, max(year - _WINDOW, 0), year)
    if authors and not _opens_with_name(authors):
        authors = _AUTHORS.search(text, authors.end("first"), year)
    return replace(citation, start=authors.start()) if authors and _opens_with_name(authors) else citation


def _opens_with_name(authors: re.Match[str]) -> bool:
    """May is a month in "May 2019" and an author in "May et al., 2019" or "May and Wu, 2019"."""
    with_others = authors["others"] or (authors["last"] and not authors["middle"] and authors["last"] not in _NOT_NAMES)
    return authors["first"] not in _NOT_NAMES or bool(with_others)


def _listed(text: str, authors: re.Match[str]) -> bool:
    """Whether "Lee, 2019" stands within brackets that are still open."""
    window = max(authors.start() - _WINDOW, 0), authors.start()
    return "," in authors["gap"] and text.rfind("(", *window) > text.rfind(")", *window)


def _mentions(authors: re.Match[str], years: str, certain: bool) -> Iterator[Mention]:
    names = [authors["first"], *(authors["middle"] or "").split(", ")[1:], *filter(None, [authors["last"]])]
    year = 0
    for part in re.split("[,;] ?", years):
        if match := _ONE_YEAR.fullmatch(part):
            year = int(match.group(1) or year)
            second = names[1] if len(names) > 1 else None
            count = 0 if authors["others"] else len(names)
            yield Mention(
                names[0].removesuffix("'s").removesuffix("’s"), second, count, year, match.group(2) or "", certain
            )


def _fits(mention: Mention, entry: Reference) -> bool:
    if mention.count == 0:
        return len(entry.authors) > 2 or "et al" in entry.text
    if mention.count != len(entry.authors):
        return False
    return mention.second is None or not set(_forms(mention.second)).isdisjoint(_forms(entry.authors[1]))


def _forms(author: str) -> list[str]:
    """A surname whole, and its last word alone, because lists and markers disagree on "van der" and on double names."""
    surname = unicodedata.normalize("NFKD", author.partition(",")[0]).casefold().replace("ı", "i")
    words = [word for part in surname.split() if (word := "".join(filter(str.isalpha, part)))]
    return list(dict.fromkeys(["".join(words), *words[-1:]]))
