"""A text's own metadata: YAML front matter, or lines such as ``DOI: 10.5555/abc`` at its top."""

import re
from collections.abc import Mapping
from typing import Any

from certnano.errors import UnreadableError
from certnano.readers.values import person, person_from_full_name

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=\s*(?:#.*\n\s*)*[\w-]+ *:)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_LONGEST_FRONT_MATTER = 100_000
_FIELD = re.compile(r"(title|authors?|year|date|published|doi|pmid|pmcid|arxiv|licen[cs]e) ?: ?(\S.{0,1000})", re.I)
_DOI_LINE = re.compile(r"(?:doi:? ?)?(?:https?://(?:dx\.)?doi\.org/)?10\.\d{4,9}/\S+", re.IGNORECASE)
_SYNONYMS = {"author": "authors", "date": "year", "published": "year", "license": "licence"}

Header = dict[str, str]
"""Any of title, authors (separated by semicolons), year, doi, pmid, pmcid, arxiv and licence."""


def split_front_matter(text: str) -> tuple[Header, str]:
    match = _FRONT_MATTER.match(text, 0, _LONGEST_FRONT_MATTER)
    if not match:
        return {}, text
    import yaml

    try:
        # The base loader keeps every value as text, so the arXiv id 2004.10150 does not lose its zero.
        fields = yaml.load(match.group(1), Loader=yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f" at line {mark.line + 1 + text.count(chr(10), 0, match.start(1))}" if mark else ""
        raise UnreadableError(
            f"its front matter is not valid YAML{line}; put quotes around text with a colon"
        ) from None
    header: Header = {}
    for name, value in sorted(fields.items(), reverse=True) if isinstance(fields, dict) else ():
        name = _SYNONYMS.get(name.lower(), name.lower())
        if name == "authors" and isinstance(value, list):
            value = ";".join(map(_author, value))
        if isinstance(value, str) and value:
            header.setdefault(name, value)
    return header, text[match.end() :]


def header_field(line: str) -> tuple[str, str] | None:
    if _DOI_LINE.fullmatch(line):
        return "doi", line
    match = _FIELD.fullmatch(line)
    return (_SYNONYMS.get(match.group(1).lower(), match.group(1).lower()), match.group(2)) if match else None


def authors_in(field: str) -> list[str]:
    """Names separated by semicolons, by "and", or by commas where each part is a whole name."""
    names = re.split(r";|,? and | & ", field)
    parts = [part for name in names for part in name.split(",") if part.strip()]
    if ";" not in field and all(" " in part.strip() for part in parts):
        names = parts
    return [person_from_full_name(name) for name in names]


def _author(value: str | Mapping[str, Any] | list[Any]) -> str:
    if isinstance(value, Mapping):
        name, family, given = (
            part if isinstance(part := value.get(key), str) else "" for key in ("name", "family", "given")
        )
        return name or person(family, given)
    return value if isinstance(value, str) else ""
