"""What a title page says without tagging it, in PDF and LaTeX alike."""

import re

from certnano.model.paper import Identifiers

_NAME_BREAK = re.compile(r"[,;·•|&*∗†‡§¶\d]|\band\b|\bAND\b|  ")
_NAME = re.compile(r"((?:[A-ZÀ-Ž][\w’'.-]* ){1,3}?)((?:(?i:van|von|de[rnl]?|d[ai]|l[ae]) ){0,2}[A-ZÀ-Ž][\w’'-]+)")
_ADDRESS = re.compile(
    r"(?i:universi|institut|department|school|college|laborator|\blabs?\b|cent(?:er|re)\b|hospital|research|\binc\b"
    r"|faculty|academy|science|technolog|google|microsoft|corporation|\bUSA\b|\bIEEE\b|member|anonymous|author|@)"
)
_TEMPLATE_DOI = re.compile(r"x{5}|n{5}|^10\.1145/1122445\.", re.IGNORECASE)


def is_address(text: str) -> bool:
    return _ADDRESS.search(text) is not None


def names_in(byline: str) -> list[str]:
    """The people in a line of authors, each as ``Surname, Given``. Two spaces part names as a comma does."""
    parts = [part.strip() for part in _NAME_BREAK.split(byline[:20_000]) if not is_address(part)]
    matches = (_NAME.fullmatch(part.title() if part.isupper() else part) for part in parts if len(part) < 60)
    return [f"{match[2]}, {match[1].strip()}" for match in matches if match]


def is_template_doi(doi: str) -> bool:
    """Whether this is the dummy that a publisher's template prints, which would make different papers one."""
    return _TEMPLATE_DOI.search(doi) is not None


def arxiv_year(ids: Identifiers) -> int | None:
    if not ids.arxiv:
        return None
    short = int(ids.arxiv.rpartition("/")[2][:2])
    return short + (1900 if short > 90 else 2000)
