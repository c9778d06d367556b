"""Finds citation markers in text that does not tag them, and ties them to a reference list."""

import re
from collections.abc import Iterator, Mapping, Sequence

from certnano.model.paper import Citation, Reference, Sentence
from certnano.readers import author_year, numeric
from certnano.readers.grouping import CitationGrouper
from certnano.readers.paragraph import Paragraph

_LABEL = re.compile(r"\[([^\[\]]{1,200})\]")
_RIVAL_SHARE = 3
"""A style is a paper's own if it names at least a third as many references as its commonest style."""


def find_markers(paragraphs: Sequence[Paragraph], references: Sequence[Reference]) -> list[list[Citation]]:
    """The markers of each paragraph.

    A paper cites in one style, and that decides the doubtful cases: where citations look like ``[3]``, ``(3)`` is an
    equation or an item in a list.
    """
    numbers = _numbers(references)
    index = author_year.ReferenceIndex(references)
    named = [list(author_year.find(paragraph.text, index.key)) for paragraph in paragraphs]
    printed = any(reference.key.isdigit() for reference in references)
    if not printed and any(paragraph.citations for paragraph in paragraphs):
        return [_untagged(found, paragraph) for found, paragraph in zip(named, paragraphs, strict=True)]
    labels = {reference.key for reference in references if not reference.key.isdigit()}
    labelled = [list(_labels(paragraph.text, labels)) for paragraph in paragraphs]
    finders = [numeric.in_brackets, numeric.in_parentheses]
    finders.append(numeric.raised if any(paragraph.raised for paragraph in paragraphs) else numeric.glued)
    bracketed, *doubtful = ([list(finder(part, numbers.get)) for part in paragraphs] for finder in finders)
    rival = max(doubtful, key=_breadth)
    certain = max(_breadth(bracketed), _breadth(named), _breadth(labelled))
    styles = [named, labelled]
    if _breadth(rival) > certain and (printed or _breadth(rival) * _RIVAL_SHARE >= len(references)):
        styles.append(rival)
    if _breadth(bracketed) * _RIVAL_SHARE >= max(map(_breadth, styles)):
        styles.append(bracketed)
    return [[citation for style in styles for citation in style[number]] for number in range(len(paragraphs))]


def find_unlisted_markers(paragraphs: Sequence[Paragraph]) -> list[list[Citation]]:
    """Markers in text that has no reference list. Their keys are their own numbers and names."""
    plain = [
        [*numeric.in_brackets(part, str), *author_year.find(part.text, author_year.own_key)] for part in paragraphs
    ]
    if any(plain):
        return plain
    bracketed = [list(numeric.in_parentheses(part, str)) for part in paragraphs]
    lifted = [[*numeric.raised(part, str), *numeric.glued(part, str, after_letters=False)] for part in paragraphs]
    return max(bracketed, lifted, key=_breadth)


def keys_in_order(markers: Sequence[Sequence[Citation]]) -> list[str]:
    """The keys of unlisted markers, as a reference list would order them."""
    keys = dict.fromkeys(key for citations in markers for citation in citations for key in citation.keys)
    return sorted(keys, key=lambda key: int(key) if key.isdigit() else 0)


def loose_sentence(text: str) -> Sentence:
    """A statement that comes without its paper, with its citation markers found."""
    markers = find_unlisted_markers([Paragraph(text)])
    citations = CitationGrouper(keys_in_order(markers)).group(text, markers[0])
    return Sentence(text=text, section=0, start=0, citations=citations)


def _numbers(references: Sequence[Reference]) -> Mapping[int, str]:
    """Each reference under its printed number or, in a list that shows none, under its place."""
    printed = {int(entry.key): entry.key for entry in references if entry.key.isdecimal() and len(entry.key) < 6}
    return printed or {place: entry.key for place, entry in enumerate(references, start=1)}


def _untagged(found: Sequence[Citation], paragraph: Paragraph) -> list[Citation]:
    """Those that a converter such as GROBID missed. Only names are safe: its list may have lost a numbered entry."""
    tagged = {offset for citation in paragraph.citations for offset in range(citation.start, citation.end)}
    return [citation for citation in found if tagged.isdisjoint(range(citation.start, citation.end))]


def _labels(text: str, labels: set[str]) -> Iterator[Citation]:
    """Markers such as ``[Knu84, LM+19]``."""
    for match in _LABEL.finditer(text):
        if keys := tuple(key for part in re.split("[,;]", match.group(1)) if (key := part.strip()) in labels):
            yield Citation(start=match.start(), end=match.end(), keys=keys)


def _breadth(style: Sequence[Sequence[Citation]]) -> int:
    return len({key for citations in style for citation in citations for key in citation.keys})
