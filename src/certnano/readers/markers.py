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
    named = [list(author_year.find(paragraph.text, index.keys)) for paragraph in paragraphs]
    labels = {reference.key for reference in references if not reference.key.isdigit()}
    labelled = [list(_labels(paragraph.text, labels)) for paragraph in paragraphs]
    finders = [numeric.in_brackets, numeric.in_parentheses]
    finders.append(numeric.raised if any(paragraph.raised for paragraph in paragraphs) else numeric.glued)
    bracketed, *doubtful = ([list(finder(part, numbers.get)) for part in paragraphs] for finder in finders)
    printed = any(reference.key.isdigit() for reference in references)
    rival = max(doubtful, key=_breadth)
    certain = max(_breadth(bracketed), _breadth(named), _breadth(labelled))
    styles = [named, labelled]
    if _breadth(rival) > certain and (printed or _breadth(rival) * _RIVAL_SHARE >= len(references)):
        styles.append(rival)
    if _breadth(bracketed) * _RIVAL_SHARE >= max(map(_breadth, styles)):
        styles.append(bracketed)
    return [[citation for style in styles for citation in style[number]] for number in range(len(paragraphs))]


def loose_sentence(text: str) -> Sentence:
    """A statement that comes without its paper. The keys of its citations are the markers' own numbers and names."""
    paragraph = Paragraph(text)
    found = [*numeric.in_brackets(paragraph, str), *author_year.find(text, author_year.own_key)]
    found = found or [*numeric.in_parentheses(paragraph, str), *numeric.glued(paragraph, str)]
    keys = dict.fromkeys(key for citation in found for key in citation.keys)
    numbers = [int(key) for key in keys if key.isdigit()]
    order = [*map(str, range(1, max(numbers, default=0) + 1)), *(key for key in keys if not key.isdigit())]
    return Sentence(text=text, section=0, start=0, citations=CitationGrouper(order).group(text, found))


def _numbers(references: Sequence[Reference]) -> Mapping[int, str]:
    """Each reference under its printed number or, in a list that shows none, under its place."""
    printed = {int(entry.key): entry.key for entry in references if entry.key.isdecimal() and len(entry.key) < 6}
    return printed or {place: entry.key for place, entry in enumerate(references, start=1)}


def _labels(text: str, labels: set[str]) -> Iterator[Citation]:
    """Markers such as ``[Knu84, LM+19]``."""
    for match in _LABEL.finditer(text):
        if keys := tuple(key for part in re.split("[,;]", match.group(1)) if (key := part.strip()) in labels):
            yield Citation(start=match.start(), end=match.end(), keys=keys)


def _breadth(style: Sequence[Sequence[Citation]]) -> int:
    return len({key for citations in style for citation in citations for key in citation.keys})
