"""The order in which a page's blocks are read: by columns where it has them, else from the top."""

from collections.abc import Sequence
from itertools import chain, groupby

from certnano.readers.pdf.blocks import Block

_MAX_DEPTH = 12
_MAX_BANDS = 60


def reading_order(blocks: Sequence[Block], depth: int = 0) -> list[Block]:
    if len(blocks) > 1 and depth < _MAX_DEPTH:
        columns = _columns(blocks)
        parts = _fresh_starts(blocks) if len(columns) > 1 else _between_spanning(blocks)
        if len(parts) == 1:
            parts = columns
        if len(parts) > 1:
            return [block for part in parts for block in reading_order(part, depth + 1)]
    return sorted(blocks, key=lambda block: block.lines[0].drawn)


def _columns(blocks: Sequence[Block]) -> list[list[Block]]:
    columns: list[list[Block]] = []
    edge = 0.0
    for block in sorted(blocks, key=lambda block: block.left):
        if not columns or block.left > edge:
            columns.append([])
            edge = block.right
        columns[-1].append(block)
        edge = max(edge, _usual_right(block))
    return columns


def _usual_right(block: Block) -> float:
    """One overfull line must not close the gutter."""
    return sorted(line.right for line in block.lines)[-2] if len(block.lines) > 2 else block.right - 0.1


def _bands(blocks: Sequence[Block]) -> list[list[Block]]:
    bands: list[list[Block]] = []
    edge = 0.0
    for block in sorted(blocks, key=lambda block: block.top):
        if not bands or block.top > edge:
            bands.append([])
            edge = block.bottom
        bands[-1].append(block)
        edge = max(edge, block.bottom)
    return bands


def _between_spanning(blocks: Sequence[Block]) -> list[list[Block]]:
    """The bands that cross the gutter, such as a title, and the stretches of columns between them."""
    gutter = _gutter(blocks)
    regions = []
    for spanning, group in groupby(_bands(blocks), key=lambda band: any(_crosses(block, gutter) for block in band)):
        bands = list(group)
        regions += bands if spanning else [list(chain.from_iterable(bands))]
    return regions if len(regions) > 1 else _bands(blocks)


def _gutter(blocks: Sequence[Block]) -> float:
    """The left edge of the block that has most text on its thinner side."""

    def balance(x: float) -> int:
        left = sum(len(block.lines) for block in blocks if _usual_right(block) < x)
        return min(left, sum(len(block.lines) for block in blocks if block.left >= x))

    largest = sorted(blocks, key=lambda block: -len(block.lines))[:12]
    return max((block.left - 1 for block in largest), key=balance)


def _crosses(block: Block, x: float) -> bool:
    return block.left < x <= _usual_right(block)


def _fresh_starts(blocks: Sequence[Block]) -> list[list[Block]]:
    """Columns may start afresh lower on the page, as a reference list does, with nothing that spans them."""
    above: list[Block] = []
    bands = _bands(blocks)
    for place, band in enumerate(bands[:_MAX_BANDS]):
        if above and min(block.top for block in band) - max(block.bottom for block in above) > 1.8 * band[0].size:
            columns, below = _columns(above), list(chain.from_iterable(bands[place:]))
            if len(columns) > 1 and _drawn_before(_longest(columns), _longest(_columns(below))):
                return [above, below]
        above += band
    return [list(blocks)]


def _longest(columns: list[list[Block]]) -> list[Block]:
    return [max(column, key=lambda block: len(block.lines)) for column in columns]


def _drawn_before(earlier: list[Block], later: list[Block]) -> bool:
    """Geometry cannot tell new columns from old ones that pass a figure, but the order of drawing can."""
    return max(block.lines[-1].drawn for block in earlier) < min(block.lines[0].drawn for block in later)
