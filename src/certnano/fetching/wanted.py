"""The identifiers that users ask for papers by."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from certnano.errors import InputError
from certnano.identifiers import normalise_ids
from certnano.userfiles import read_text


class Scheme(StrEnum):
    DOI = "doi"
    PMID = "pmid"
    PMCID = "pmcid"
    ARXIV = "arxiv"


_SITE = r"(?:https?://)?(?:www\.)?"
_FORMS = {
    Scheme.ARXIV: rf"(?:arxiv: ?|{_SITE}(?:export\.)?arxiv\.org/\w+/|(?:doi: ?|{_SITE}doi\.org/)?10\.48550/arxiv\.)?"
    r"((?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d{1,3})?)(?:\.pdf)?",
    Scheme.PMCID: rf"(?:pmcid: ?|{_SITE}(?:(?:pmc\.)?ncbi\.nlm\.nih\.gov|europepmc\.org)/[a-z/]*)?(pmc\d+)",
    Scheme.PMID: rf"(?:pmid:? ?|{_SITE}(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed|"
    r"europepmc\.org/\w+/med)/)?(\d+)",
    Scheme.DOI: rf"((?:doi:? ?|{_SITE}(?:dx\.)?doi\.org/)?10\.\d+[\d.]*(?:/|%2f)\S+)",
}


@dataclass(frozen=True, slots=True)
class Wanted:
    scheme: Scheme
    value: str
    """In its normal form. An arXiv id keeps its version."""

    @classmethod
    def parse(cls, text: str) -> "Wanted":
        """From an identifier as people paste it: bare, with its prefix, or as its page's URL."""
        typed = text.strip().strip("\"'").rstrip("/.,;").lower()
        for scheme, form in _FORMS.items():
            if match := re.fullmatch(form, typed):
                value = match[1] if scheme is Scheme.ARXIV else getattr(normalise_ids(**{scheme: match[1]}), scheme)
                if value:
                    return cls(scheme, re.sub(r"\.[a-z]{2}/", "/", value) if scheme is Scheme.ARXIV else value)
        raise InputError(f"{text[:200]!r} is not a DOI, PMID, PMCID or arXiv id")

    def __str__(self) -> str:
        return {Scheme.PMID: "PMID:", Scheme.ARXIV: "arXiv:"}.get(self.scheme, "") + self.value


def read_wanted(path: Path) -> list[Wanted]:
    """One identifier a line. Blank lines, ``#`` comments and a column heading such as "DOI" are passed over."""
    wanted = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        text = line.strip(' \t\xa0",;')
        if text and not text.startswith("#") and text.lower() not in ("id", *Scheme):
            try:
                wanted.append(Wanted.parse(text))
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
    return wanted
