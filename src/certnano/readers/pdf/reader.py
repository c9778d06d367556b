"""From a PDF's positioned text to a Paper."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from certnano.errors import UnreadableError
from certnano.model.paper import Origin, Paper, SectionKind
from certnano.readers.builder import PaperBuilder
from certnano.readers.licences import find_licence
from certnano.readers.paragraph import Paragraph, ParagraphWriter
from certnano.readers.pdf.blocks import Block, body_style, find_blocks, same_size
from certnano.readers.pdf.document import Document, load_document
from certnano.readers.pdf.floats import Float, sort_pages, without_label
from certnano.readers.pdf.flow import Flow, Heading, Passage, follow
from certnano.readers.pdf.front import find_authors, find_own_ids, find_title, find_year
from certnano.readers.pdf.furniture import split_furniture, without_line_numbers
from certnano.readers.pdf.glyphs import LOWER, RAISE
from certnano.readers.pdf.headings import INLINE_LABEL, RUN_IN_LEVEL, levels
from certnano.readers.pdf.joining import Joiner
from certnano.readers.pdf.lines import Line, find_lines

MAX_LINES_A_PAGE = 1_500
"""Beyond this a page is a drawing, such as a map, and only its longest lines are kept."""
_OWN_LICENCE = re.compile(r"©|\b[Tt]his (?:is an open.access )?(?:article|work)\b")
_MARK = re.compile(f"[{RAISE}{LOWER}]")


def read_pdf(data: bytes, origin: Origin) -> Paper:
    if not data:
        raise UnreadableError("it is empty")
    return read_document(load_document(data), data, origin)


def read_document(document: Document, data: bytes, origin: Origin) -> Paper:
    runs = without_line_numbers(document.pages)
    found = [_longest(find_lines(on_page, number)) for number, on_page in enumerate(runs)]
    pages, furniture = split_furniture(document.pages, found)
    lines = [line for on_page in pages for line in on_page]
    _require_text(lines, len(pages))
    body, joiner = body_style(pages), Joiner(lines)
    blocks = find_blocks(pages)
    flow = follow(sort_pages(blocks, body), body)

    builder = PaperBuilder(origin)
    _write(flow, builder, joiner)
    # A title that is also the running head is still the title.
    first_page = find_blocks([next(on_page for on_page in found if on_page)])[0]
    heads = [text for text, _ in Counter(line.text for line in furniture).most_common(50)]
    title, title_bottom = find_title(first_page, document.metadata["Title"], heads, body, joiner)
    small_print = _small_print(flow, first_page, body.size, joiner)
    ids = find_own_ids(data, document.metadata, document.pages[0].sideways, [*heads, *small_print])
    closing = [joiner.join(line.text for line in block.lines) for page in blocks[-2:] for block in page]
    return builder.build(
        ids=ids,
        title=title,
        year=find_year(ids, heads, small_print),
        licence=find_licence(" ".join([*small_print, *heads, *filter(_OWN_LICENCE.search, closing)])),
        authors=find_authors(first_page, title_bottom) if title else (),
        references=flow.references.parse(joiner),
        find_citations=True,
    )


def _longest(lines: list[Line]) -> list[Line]:
    if len(lines) <= MAX_LINES_A_PAGE:
        return lines
    return sorted(sorted(lines, key=lambda line: -len(line.text))[:MAX_LINES_A_PAGE], key=lambda line: line.drawn)


def _require_text(lines: Sequence[Line], pages: int) -> None:
    text = "".join(line.text for line in lines)
    if len(text) < 20 * pages or not text:
        raise UnreadableError("the PDF has no text layer, so it is probably a scan; run OCR on it first")
    if 3 * sum(map(str.isalpha, text[:20_000])) < len(text[:20_000].replace(" ", "")):
        raise UnreadableError("the PDF's fonts do not say which letters they draw; run OCR on it first")


def _small_print(flow: Flow, first_page: Sequence[Block], body_size: float, joiner: Joiner) -> list[str]:
    """The front matter and notices. Not the text or the references, whose DOIs and years are other papers'."""
    references = set(flow.references.lines)
    blocks = [chunk.block for chunk in flow.front]
    blocks += [block for block in first_page if len(block.lines) < 4 or not same_size(block.size, body_size)]
    blocks += [item.last.block for item in flow.items if isinstance(item, Passage) and item.aside is SectionKind.BACK]
    unique = [block for block in dict.fromkeys(blocks) if block.lines[0] not in references]
    return [joiner.join(line.text for line in block.lines) for block in unique]


def _write(flow: Flow, builder: PaperBuilder, joiner: Joiner) -> None:
    depths = levels([item.chunk for item in flow.items if isinstance(item, Heading) and item.chunk])
    for item in flow.items:
        if isinstance(item, Float):
            _write_float(item, builder, joiner)
        elif isinstance(item, Heading):
            if item.chunk and len(item.chunk.lines) > 1:
                item.title = joiner.join(line.text for line in item.chunk.lines)
            level = depths[item.chunk] if item.chunk else RUN_IN_LEVEL
            builder.heading(item.title, 1 if item.top else level, item.kind)
        elif item.aside:
            builder.aside(item.aside, "Note", [_paragraph(joiner.join(item.lines))])
        else:
            text = joiner.join(item.lines)
            for place, part in enumerate(INLINE_LABEL.split(text) if item.in_abstract else [text]):
                if place % 2:
                    builder.heading(part.rstrip(": "), RUN_IN_LEVEL)
                else:
                    builder.paragraph(_paragraph(part))


def _write_float(item: Float, builder: PaperBuilder, joiner: Joiner) -> None:
    def texts(parts: Iterable[list[Line]]) -> list[str]:
        return [joiner.join(line.marked for line in lines) for lines in parts]

    first, *rest = texts(item.caption)
    builder.aside(SectionKind.CAPTION, item.label, map(_paragraph, [without_label(first), *rest]))
    builder.aside(SectionKind.TABLE, item.label, map(_paragraph, texts(item.cells)))


def _paragraph(marked: str) -> Paragraph:
    writer = ParagraphWriter()
    for place, part in enumerate(_MARK.split(marked)):
        (writer.superscript if place % 2 else writer.add)(part)
    return writer.take()
