"""The order in which a page's blocks are read: by columns where it has them, else from the top."""

from collections.abc import Sequence

from certnano.readers.pdf.blocks import Block

_MAX_DEPTH = 12


def reading_order(blocks: Sequence[Block], depth: int = 0) -> list[Block]:
    if len(blocks) > 1 and depth < _MAX_DEPTH:
        parts = _regions(blocks)
        if len(parts) == 1:
            parts = _columns(blocks)
        if len(parts) == 1:
            parts = _bands(blocks)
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
    return sorted(line.right for line in block.lines)[-2] if len(block.lines) > 3 else block.right - 0.1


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


def _regions(blocks: Sequence[Block]) -> list[list[Block]]:
    """Bands of the page, joined wherever the same columns run on through the space between them."""
    regions: list[list[Block]] = []
    for band in _bands(blocks):
        if regions and _runs_on(regions[-1], band):
            regions[-1] += band
        else:
            regions.append(band)
    return regions


def _runs_on(region: list[Block], band: list[Block]) -> bool:
    above, together = _columns(region), _columns(region + band)
    if len(above) == 1 or len(together) == 1:
        # One column may start lower than its neighbour, beneath a figure.
        return len(together) > 1 and not _drawn_before(region, band)
    gap = min(block.top for block in band) - max(block.bottom for block in region)
    return gap < 1.8 * band[0].size or not _drawn_before(_longest(above), band)


def _longest(columns: list[list[Block]]) -> list[Block]:
    return [max(column, key=lambda block: len(block.lines)) for column in columns]


def _drawn_before(earlier: list[Block], later: list[Block]) -> bool:
    """Geometry cannot tell new columns, as of a reference list, from old ones that pass a figure; the drawing can."""
    return max(block.lines[-1].drawn for block in earlier) < min(block.lines[0].drawn for block in later)
