"""What a citation rests on besides the cited paper, and whose paper that is."""

import re
from collections.abc import Mapping

from certnano.drift.citance import Citance
from certnano.identifiers import title_key
from certnano.model.assertion import Assertion, Basis, Source
from certnano.model.drift import Support
from certnano.model.paper import Paper

_OWN = (Source.AUTHOR_EXPLICITLY, Source.AUTHOR_IMPLICITLY)
_EXHIBIT = re.compile(r"\b(?:Fig(?:ure)?s?\.?|Tables?) ?S?\d")
_ELSEWHERE = re.compile(r"\b(?:Fig(?:ure)?s?\.?|Tables?) ?S?\d\S* (?:in|of|from)\b")


def support_of(citance: Citance, assertion: Assertion, works: Mapping[str, str], cited_work: str) -> Support:
    others = [key for key in assertion.cites if works.get(key) != cited_work]
    in_corpus = sum(key in works for key in others)
    return Support(own_data=shows_own_data(citance), co_cited=len(others), co_cited_in_corpus=in_corpus)


def shows_own_data(citance: Citance) -> bool:
    text = citance.sentence.text
    return any(one.source in _OWN and one.basis is Basis.DATA for one in citance.assertions) or bool(
        _EXHIBIT.search(text) and not _ELSEWHERE.search(text)
    )


def share_an_author(one: Paper, other: Paper) -> bool:
    """Surnames must agree, and given names as far as both are spelled out."""
    given_names: dict[str, list[str]] = {}
    for surname, given in map(_name, one.authors):
        given_names.setdefault(surname, []).append(given)
    return any(
        given and known and (given.startswith(known) or known.startswith(given))
        for surname, given in map(_name, other.authors)
        for known in given_names.get(surname, ())
    )


def _name(author: str) -> tuple[str, str]:
    surname, _, given = author.partition(",")
    first = next(iter(given.replace(".", " ").split()), "")
    return title_key(surname), title_key(first[:1] if first.isupper() and len(first) <= 3 else first)
