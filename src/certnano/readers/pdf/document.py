"""A PDF as pages of positioned text, read within limits."""

import marshal
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from certnano.errors import UnreadableError
from certnano.readers.pdf.glyphs import Font, font_named, repair

MAX_PAGES = 1_000
MAX_CHARACTERS = 4_000_000
MAX_MEMORY = 768 * 2**20
MAX_SECONDS = 60
"""Of CPU time."""


@dataclass(slots=True)
class Run:
    """A word, or the part of one that is in a single style. ``y`` is the baseline, and grows down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font
    spaced: bool


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    """From 0."""
    top: float
    bottom: float
    runs: list[Run]
    """In the order drawn, and turned so that most of the page's text is upright."""
    sideways: str
    """The text that runs in other directions, such as arXiv's stamp."""


@dataclass(frozen=True, slots=True)
class Document:
    pages: list[Page]
    metadata: dict[str, str]


def load_document(data: bytes) -> Document:
    limits = (MAX_PAGES, MAX_CHARACTERS, MAX_MEMORY, MAX_SECONDS)
    command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), *map(str, limits)]
    try:
        worker = subprocess.run(command, input=data, capture_output=True, timeout=10 * MAX_SECONDS, check=True)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        raise UnreadableError(
            f"the PDF is damaged, or unpacks past the limits of {MAX_MEMORY >> 20} MB and {MAX_SECONDS} CPU seconds"
        ) from None
    return to_document(marshal.loads(worker.stdout))


def to_document(extracted: dict[str, Any]) -> Document:
    """The typed form of what ``worker.extract`` returns."""
    if "error" in extracted:
        raise UnreadableError(extracted["error"])
    return Document([_page(number, **page) for number, page in enumerate(extracted["pages"])], extracted["metadata"])


def _page(number: int, box: tuple[float, float, float, float], runs: list[tuple[Any, ...]]) -> Page:
    turns = Counter(run[-1][2] for run in runs)
    main_turn = max(range(4), key=turns.__getitem__)
    west, south, east, north = box
    top, bottom = ((-north, -south), (west, east), (south, north), (-east, -west))[main_turn]
    upright, sideways = [], []
    for raw, left, right, y, spaced, (size, name, turn, _) in _visible(runs):
        font = font_named(name)
        text = repair(raw, font)
        if turn != main_turn:
            sideways.append(" " + text if spaced else text)
        elif text and 1 <= size < 500 and top <= y <= bottom:
            upright.append(Run(text, left, right, y, size, font, spaced))
    return Page(number, top, bottom, upright, "".join(sideways))


def _visible(runs: list[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """Without hidden white text. White labels and titles, which stand on a coloured ground, are short or large."""
    for white, group in groupby(runs, key=lambda run: run[-1][3]):
        stretch = list(group)
        if not white or len(stretch) < 3 or stretch[0][-1][0] > 12 or 2 * len(stretch) > len(runs):
            yield from stretch
