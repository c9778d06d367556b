"""Normal forms of identifiers, and the IRIs of works and claims."""

import hashlib
import re
import unicodedata
from urllib.parse import quote, unquote

from certnano.model.paper import Identifiers, Paper, Reference

DISTINCTIVE_TITLE = 24
"""In letters. Shorter titles ("Editorial", "Deep learning") are shared by unrelated works."""

_BASE = "https://w3id.org/certnano/"
_DOI = re.compile(r"10\.\d{1,9}(?:\.\d+)*/\S+")
_ARXIV = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)")
_ARXIV_DOI = "10.48550/arxiv."
_OPENER = {")": "(", "]": "[", ">": "<", "}": "{"}


def normalise_doi(text: str | None) -> str | None:
    """The bare lower-case DOI in ``text``, without the punctuation of the sentence around it."""
    if text and "doi.org/" in text.lower():
        text = unquote(text)
    match = _DOI.search(text or "")
    if not match:
        return None
    doi = match.group()[:512].lower()
    while doi[-1] in ".,;:'\"”’" or (doi[-1] in _OPENER and doi.count(doi[-1]) > doi.count(_OPENER[doi[-1]])):
        doi = doi[:-1]
    return doi if _DOI.fullmatch(doi) else None


def normalise_ids(
    *, doi: str | None = None, pmid: str | None = None, pmcid: str | None = None, arxiv: str | None = None
) -> Identifiers:
    """Parse identifiers as files spell them. One that does not parse is left out."""
    doi = normalise_doi(doi)
    if doi and doi.startswith(_ARXIV_DOI):
        arxiv = arxiv or doi.removeprefix(_ARXIV_DOI)
    pubmed = re.fullmatch(r"(?:pmid:?\s*)?0*([1-9]\d{0,8})", (pmid or "").strip().lower())
    central = re.fullmatch(r"(?:pmc)?([1-9]\d{0,8})(?:\.\d+)?", (pmcid or "").strip().lower())
    preprint = _ARXIV.search((arxiv or "").lower())
    return Identifiers(
        doi=doi,
        pmid=pubmed.group(1) if pubmed else None,
        pmcid=f"PMC{central.group(1)}" if central else None,
        arxiv=preprint.group(1) if preprint else None,
    )


def title_key(title: str) -> str:
    """A title without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))


def doi_iri(doi: str) -> str:
    return "https://doi.org/" + quote(doi, safe="/;:()", errors="replace")


def paper_iri(paper: Paper) -> str:
    """The IRI of the work. A paper with neither an identifier nor a distinctive title is named by its text."""
    title = paper.title if len(title_key(paper.title or "")) >= DISTINCTIVE_TITLE else None
    return work_iri(paper.ids, title, paper.year) or (
        f"{_BASE}work/{_digest(*(section.text for section in paper.sections))}"
    )


def reference_iri(reference: Reference) -> str | None:
    """The IRI of a cited work as the reference alone gives it, whatever else the corpus holds."""
    return work_iri(reference.ids, reference.title, reference.year)


def claim_iri(work: str, quote: str) -> str:
    """The name of a claim across runs: its paper and its quote, ignoring case, spacing and Unicode form."""
    return f"{_BASE}claim/{_digest(work, ' '.join(unicodedata.normalize('NFKC', quote).casefold().split()))}"


def link_iri(citing_claim: str, cited_work: str) -> str:
    return f"{_BASE}link/{_digest(citing_claim, cited_work)}"


def chain_iri(origin_claim: str, page: int) -> str:
    return f"{_BASE}chain/{_digest(origin_claim)}/{page}"


def work_iri(ids: Identifiers, title: str | None, year: int | None) -> str | None:
    if ids.doi:
        return doi_iri(ids.doi)
    if ids.pmid:
        return f"https://pubmed.ncbi.nlm.nih.gov/{ids.pmid}"
    if ids.arxiv:
        return f"https://arxiv.org/abs/{ids.arxiv}"
    if ids.pmcid:
        return f"https://pmc.ncbi.nlm.nih.gov/articles/{ids.pmcid}"
    key = title_key(title or "")
    return f"{_BASE}work/{_digest(key, str(year or ''))}" if key else None


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]
