"""Captions and tables, taken off the page so that the running text can flow past them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from certnano.readers.pdf.blocks import FUNCTION_WORD, Block, BodyStyle, same_size
from certnano.readers.pdf.lines import Line

_CAPTION = re.compile(
    r"((?i:(?:supplementary |extended data |appendix )?"
    r"(?:f ?i ?g(?: ?u ?r ?e)?|t ?a ?b ?l ?e|scheme|algorithm|listing))"
    r"\.? ?(?:[A-Z]?\.?\d{1,3}(?:\.\d{1,2})?|[IVX]{1,5}\b))(?: ?[.:|—–](?!\d) ?| (?=[A-Z(]|[a-z] [A-Z]|[a-z]+[A-Z])|$)"
)
_REFERENCE = re.compile(r"(?:^|\. )\[?\d{1,3}[.\]] [A-Z]\S* [A-Z]")
_RELATION = re.compile(r"[=≤≥≈∈∝≡←→∑∫]|\(\d{1,2}[a-z]?\)$")


@dataclass(slots=True)
class Float:
    label: str
    place: Block
    caption: list[list[Line]]
    """Its paragraphs. The first opens with the label."""
    cells: list[list[Line]] = field(default_factory=list)

    @property
    def is_table(self) -> bool:
        return _names_table(self.label)


@dataclass(frozen=True, slots=True)
class SortedPage:
    text: list[Block]
    floats: list[Float]


def sort_pages(pages: Sequence[list[Block]], body: BodyStyle) -> list[SortedPage]:
    captions = _captions([block for blocks in pages for block in blocks], body)
    return [_sort_page(blocks, captions, body) for blocks in pages]


def without_label(caption: str) -> str:
    match = _CAPTION.match(caption)
    return caption[match.end() :] if match else caption


def is_formula(block: Block, body: BodyStyle) -> bool:
    text = block.text
    return (
        block.size > 0.85 * body.size
        and _RELATION.search(text) is not None
        and len(block.lines) < 6
        and len(FUNCTION_WORD.findall(text)) < 2
        and any(run.font.mathematical or run.font.italic for line in block.lines for run in line.runs)
        and not any(
            line.font == body.font and line.width > 0.97 * body.width and not line.tabular for line in block.lines
        )
    )


def add_cells(floats: Sequence[Float], lines: list[Line]) -> None:
    """Give stray text to the nearest table. That nearer to a figure is its labels, which are not kept."""
    middle = (lines[0].left + lines[0].right) / 2

    def distance(candidate: Float) -> float:
        place = candidate.place
        beside = max(0, place.left - middle, middle - max(place.right, place.left + 250))
        return 3 * beside + min(abs(lines[0].y - place.top), abs(lines[0].y - place.bottom))

    nearest = min(floats, key=distance, default=None)
    if nearest and nearest.is_table:
        nearest.cells.append(lines)


def _captions(blocks: list[Block], body: BodyStyle) -> dict[Block, str]:
    """A sentence can start or end with "Figure 2" too, so where captions have a style of their own, it decides."""
    labelled = {block: match[1] for block in blocks if (match := _CAPTION.match(block.lines[0].text))}
    resized = {block: label for block, label in labelled.items() if not same_size(block.size, body.size)}
    styled = {block: label for block, label in labelled.items() if block.lines[0].runs[0].font.name != body.font}
    if 2 * len(resized) > len(labelled):
        return resized | {block: label for block, label in labelled.items() if f"{label}:" in block.lines[0].text}
    return resized | styled if 2 * len(styled) > len(labelled) else labelled


def _sort_page(blocks: list[Block], captions: dict[Block, str], body: BodyStyle) -> SortedPage:
    has_table = any(_names_table(captions.get(block, "Figure")) for block in blocks)
    tabular = {
        block
        for place, block in enumerate(blocks)
        if block not in captions
        and (
            _is_tabular(block, blocks[max(0, place - 30) : place + 30], body)
            or (has_table and _is_list_of_terms(block, body))
        )
    }
    rest = [block for block in blocks if block not in captions and block not in tabular]
    floats = [_float(block, captions[block], rest, body) for block in blocks if block in captions]
    for block in sorted(tabular, key=lambda block: block.lines[0].drawn):
        is_rows = 2 * sum(line.tabular for line in block.lines) >= len(block.lines)
        for lines in [[line] for line in block.lines] if is_rows else [block.lines]:
            add_cells(floats, lines)
    return SortedPage(rest, floats)


def _names_table(label: str) -> bool:
    return "table" in label.lower().replace(" ", "")


def _is_list_of_terms(block: Block, body: BodyStyle) -> bool:
    text = block.text
    narrow = block.right - block.left < 0.7 * body.width
    return narrow and len(block.lines) > 2 and text[-1] != "." and not FUNCTION_WORD.search(text)


def _is_tabular(block: Block, nearby: list[Block], body: BodyStyle) -> bool:
    if is_formula(block, body):
        return False
    rows = sum(line.tabular for line in block.lines)
    if 2 * rows > len(block.lines) or (rows > 1 and not FUNCTION_WORD.search(block.text) and block.text[-1] != "."):
        return True
    # A narrow block with another beside it, both within the width of one column.
    return block.right - block.left < 0.6 * body.width and any(
        other is not block
        and other.top < block.bottom
        and block.top < other.bottom
        and (other.left > block.right or other.right < block.left)
        and max(other.right, block.right) - min(other.left, block.left) < body.width
        and (same_size(other.size, block.size) and len(FUNCTION_WORD.findall(block.text)) < 6)
        for other in nearby
    )


def _float(block: Block, label: str, rest: list[Block], body: BodyStyle) -> Float:
    """The caption that starts in ``block``. The blocks that carry it on are removed from ``rest``."""
    rows = next((index for index, line in enumerate(block.lines) if index and line.tabular), len(block.lines))
    found = Float(label, block, [block.lines[:rows]], [[line] for line in block.lines[rows:]])
    last = block
    while not found.cells and (following := _next_part(found, last, rest, body)):
        rest.remove(following)
        if following.top < last.bottom and not found.caption[-1][-1].text.endswith("."):
            found.caption[-1] += following.lines
        else:
            found.caption.append(following.lines)
        last = following
    return found


def _next_part(found: Float, last: Block, rest: list[Block], body: BodyStyle) -> Block | None:
    bare = last is found.place and not without_label(last.text).strip()
    for block in rest:
        below = 0 < block.top - last.bottom < 1.6 * last.size and block.left < last.right and last.left < block.right
        level = abs(block.top - last.top) < 1.5 * last.size and abs(len(block.lines) - len(last.lines)) < 3
        beside = level and 0 < block.left - last.right < 4 * last.size and not _REFERENCE.search(block.text)
        alike = same_size(block.size, last.size) and not same_size(block.size, body.size)
        if (below and (bare or (alike and not found.is_table))) or (beside and alike and len(last.lines) > 1):
            return block
    return None
