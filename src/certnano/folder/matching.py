"""When a reference, or a second file, names a paper of the corpus. A wrong match accuses the wrong authors."""

import re
import unicodedata
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from certnano.identifiers import DISTINCTIVE_TITLE
from certnano.model.paper import Identifiers, Reference

_PREPRINT_DOI = re.compile(r"10\.(48550/|1101/(\d{4}\.|\d{6}$)|21203/|20944/|2139/|31219/|31234/|26434/)")
_GREEK = {code: unicodedata.name(chr(code)).split()[-1].lower() for code in range(ord("α"), ord("ω") + 1)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """What identifies a paper."""

    ids: Identifiers
    title: str | None
    year: int | None
    authors: tuple[str, ...]


def lookup_names(work: Work | Reference) -> list[str]:
    """Keys under which to find possible matches, surest first."""
    ids = work.ids
    names = {"doi": ids.doi, "pmid": ids.pmid, "pmcid": ids.pmcid, "arxiv": ids.arxiv, "title": _squeezed(work.title)}
    if work.authors and work.year:
        # The title's first letters keep a common surname from matching thousands of papers.
        names["author"] = f"{_surname(work.authors[0])} {work.year} {_squeezed(work.title)[:3]}"
    return [f"{kind}:{value}" for kind, value in names.items() if value]


def listed_names(work: Work) -> set[str]:
    """Keys under which a paper can be found, even by a reference whose title could not be picked out."""
    return {*lookup_names(work), *lookup_names(replace(work, title=None))}


def same_paper(one: Work, other: Work) -> bool:
    """Whether two files hold one paper."""
    if _same_doi(one, other):
        return True
    if _conflict(one.ids, other.ids):
        return False
    title = _squeezed(one.title)
    return _share_identifier(one.ids, other.ids) or (
        len(title) >= DISTINCTIVE_TITLE and title == _squeezed(other.title) and _compatible(one, other)
    )


def match_strength(reference: Reference, work: Work) -> int:
    """0 if the reference does not name the work; else higher for surer evidence."""
    if _same_doi(reference, work):
        return 4
    if _conflict(reference.ids, work.ids):
        return 0
    if _share_identifier(reference.ids, work.ids):
        return 3
    title = _squeezed(work.title)
    if not title or not _compatible(reference, work):
        return 0
    same_author_and_year = bool(reference.authors and work.authors and reference.year and reference.year == work.year)
    if title == _squeezed(reference.title):
        return 2 if len(title) >= DISTINCTIVE_TITLE or same_author_and_year else 0
    if len(title) < DISTINCTIVE_TITLE or not same_author_and_year:
        return 0
    words = _words(work.title)
    if reference.title:
        return int(_respelt(_words(reference.title), words))
    return int(re.search(r"\W*".join(words) + r"\W?[.?!,”\"]", _folded(reference.text)) is not None)


def _same_doi(one: Work | Reference, other: Work) -> bool:
    return one.ids.doi is not None and one.ids.doi == other.ids.doi


def _share_identifier(one: Identifiers, other: Identifiers) -> bool:
    return any(a and a == b for a, b in ((one.pmid, other.pmid), (one.pmcid, other.pmcid), (one.arxiv, other.arxiv)))


def _conflict(one: Identifiers, other: Identifiers) -> bool:
    """A preprint's DOI does not rule out the article, nor a versioned DOI its stem."""
    if one.doi and other.doi:
        short, long = sorted((one.doi, other.doi), key=len)
        one_is_preprint = bool(_PREPRINT_DOI.match(short)) != bool(_PREPRINT_DOI.match(long))
        if not one_is_preprint and not re.fullmatch(re.escape(short) + r"(\.\d{1,3}|\.?v\d+|/[a-z]+)", long):
            return True
    return any(a and b and a != b for a, b in ((one.pmid, other.pmid), (one.arxiv, other.arxiv)))


def _compatible(one: Work | Reference, other: Work) -> bool:
    """Years differ between online, print and preprint dates; authors must overlap."""
    if one.year and other.year and abs(one.year - other.year) > 2:
        return False
    if not one.authors or not other.authors:
        return True
    return not _name_words(one.authors).isdisjoint(_name_words(other.authors))


def _respelt(one: list[str], other: list[str]) -> bool:
    """The same words but for one spelling or slip: "tumour" and "tumor", never "increases" and "decreases"."""
    if len(one) != len(other):
        return False
    differing = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    return len(differing) <= 2 and all(
        (a + b).isalpha() and min(len(a), len(b)) >= 5 and a[:3] == b[:3] and SequenceMatcher(None, a, b).ratio() > 0.88
        for a, b in differing
    )


def _folded(text: str | None) -> str:
    decomposed = unicodedata.normalize("NFKD", text or "").casefold().translate(_GREEK)
    return decomposed if decomposed.isascii() else "".join(c for c in decomposed if not unicodedata.combining(c))


def _words(text: str | None) -> list[str]:
    return re.findall(r"[^\W_]+", _folded(text))


def _squeezed(text: str | None) -> str:
    return "".join(_words(text))


def _surname(author: str) -> str:
    return _squeezed(author.partition(",")[0])


def _name_words(authors: tuple[str, ...]) -> set[str]:
    return {word for author in authors for word in _words(author.partition(",")[0]) if len(word) > 1}
