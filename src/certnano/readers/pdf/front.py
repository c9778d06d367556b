"""The paper's title, authors, identifiers and year, from its first page, running heads and metadata."""

import re
from collections.abc import Sequence

from certnano.identifiers import normalise_ids, title_key
from certnano.model.paper import Identifiers
from certnano.readers.pdf.blocks import Block, BodyStyle
from certnano.readers.pdf.chunks import is_named_heading
from certnano.readers.pdf.glyphs import LOWER, RAISE
from certnano.readers.pdf.joining import Joiner
from certnano.readers.pdf.lines import Line
from certnano.readers.references import find_ids
from certnano.readers.title_page import arxiv_year, is_address, is_template_doi, names_in

_RAISED = re.compile(f"{RAISE}[^{LOWER}]*{LOWER}")
_NOT_A_TITLE = re.compile(
    r"(?i:\bjournal\b|^proceedings|^(?:original|research|review|brief|short|regular) (?:article|paper|research|report"
    r"|communication)s?$|^open access$|^(?:accepted|author) manuscript|public access$|www\.|https?:|^arxiv:)"
)
_STAMP = re.compile(r"arXiv: ?(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)? ?\[")
_XMP_DOI = re.compile(rb"(?:prism|pdfx|crossmark):doi(?:>|=['\"]) ?(10\.[^<'\"\s]{3,200})", re.IGNORECASE)
_OTHER_WORK = re.compile(r"(?i:dryad|zenodo|figshare|osf\.io|^10\.13039/|\.[gts]\d{3}$)")
_YEAR = r"\b((?:19|20)\d\d)\b(?![-–./]\d{3})"
_DATED = [
    re.compile(pattern)
    for pattern in (
        rf"(?i:published|available online)\D{{0,20}}(?:\d\d?\D{{1,12}})?{_YEAR}",
        rf"(?i:©|copyright)\D{{0,24}}{_YEAR}",
    )
]
_VENUE = re.compile(r"(?i:proceedings|conference|workshop|symposium|preprint|\bvol(?:ume|\.)|\bpages \d)")


def find_title(
    blocks: Sequence[Block], stated: str, heads: Sequence[str], body: BodyStyle, joiner: Joiner
) -> tuple[str | None, float]:
    """The title, and how far down the first page it ends. ``stated`` is believed only if it is printed there too."""
    key = title_key(stated)
    journal = title_key(" ".join(heads))
    candidates = []
    for block in blocks:
        text = joiner.join(_RAISED.sub("", line.marked) for line in block.lines).rstrip("*∗†‡⋆☆ ")
        prominent = block.size > 1.08 * body.size or (block.lines[0].font != body.font and block.size >= body.size)
        if len(key) > 20 and title_key(text) == key:
            return text, block.bottom
        if prominent and 8 <= len(text) < 400 and not is_named_heading(text) and not _NOT_A_TITLE.search(text):
            # A journal's name is often larger than the title, but it is short, and heads every page.
            words = len(text.split())
            weight = min(1, 0.4 + 0.12 * words) * (0.6 if words < 8 and title_key(text) in journal else 1)
            weight *= 0.5 if len(names_in(text)) > 2 else 1
            candidates.append((block.size * weight, -block.top, text, block.bottom))
    if not candidates:
        return None, 0
    _, _, text, bottom = max(candidates)
    return stated if len(text) < len(stated) and key.startswith(title_key(text)) else text, bottom


def find_authors(blocks: Sequence[Block], title_bottom: float) -> list[str]:
    """The names in the first lines under the title, for as long as these keep their style."""
    lines = sorted((line for block in blocks for line in block.lines if line.y > title_bottom), key=_place)
    first = next((line for line in lines[:3] if names_in(_byline(line))), None)
    if first is None:
        return []
    alike = [line for line in lines[:60] if line.font == first.font and line.size == first.size]
    text, last = "", first
    for line in alike[alike.index(first) :]:
        if line.y - last.y > 2.5 * first.size or not names_in(_byline(line)):
            break
        wraps = "," in last.text and line.y > last.y + 1 and not is_address(last.text)
        text += (" " if wraps else "  ") + _byline(line)
        last = line
    return names_in(text)


def _place(line: Line) -> tuple[int, float]:
    return round(line.y / 3), line.left


def _byline(line: Line) -> str:
    """The line without its superscripts and any address, and with two spaces at each wide gap."""
    text = line.marked
    position = 0
    for before, run in zip(line.runs, line.runs[1:], strict=False):
        position = max(text.find(before.text, position), position) + len(before.text)
        if run.left - before.right > 0.7 * line.size:
            text = f"{text[:position]} {text[position:]}"
    return _RAISED.sub("  ", text.partition(",")[0] if is_address(text) else text)


def find_own_ids(data: bytes, metadata: dict[str, str], sideways: str, texts: Sequence[str]) -> Identifiers:
    """``texts`` are the places where a paper prints its own DOI, the likeliest first."""
    embedded = _XMP_DOI.search(data)
    stated = [
        embedded[1].decode("latin-1") if embedded else "",
        metadata["doi"],
        metadata["Subject"],
        metadata["Title"],
    ]
    dois = (find_ids(text).doi for text in (*stated, *texts, sideways) if "10." in text)
    doi = next((doi for doi in dois if doi and not _OTHER_WORK.search(doi) and not is_template_doi(doi)), None)
    stamp = _STAMP.search(" ".join((sideways, *texts)))
    return normalise_ids(doi=doi, arxiv=stamp[1] if stamp else None)


def find_year(ids: Identifiers, heads: Sequence[str], texts: Sequence[str]) -> int | None:
    """The year of publication, from a dateline, the running heads, the venue, a copyright line or the arXiv id."""
    published, copyrighted = _DATED
    year = re.compile(_YEAR)
    bare_heads = [re.sub(r"\S*10\.\d{4}\S*|(?i:downloaded .*)", "", head) for head in heads if " " in head]
    venues = [text for text in texts if _VENUE.search(text)]
    for pattern, places in ((year, bare_heads), (published, texts), (year, venues), (copyrighted, texts)):
        if match := next(filter(None, map(pattern.search, places)), None):
            return int(match[1])
    return arxiv_year(ids)
