"""From the blocks of a text to a paper: its title, metadata, sections, captions and reference list."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from certnano.identifiers import normalise_ids
from certnano.model.paper import Origin, Paper, SectionKind
from certnano.readers.builder import PaperBuilder
from certnano.readers.licences import stated_licence
from certnano.readers.paragraph import Paragraph
from certnano.readers.references import parse_reference_list
from certnano.readers.sections import is_appendix, is_reference_heading, section_kind
from certnano.readers.text.blocks import Block, Role
from certnano.readers.text.header import Header, authors_in, header_field
from certnano.readers.text.plain import is_standard_heading
from certnano.readers.values import year_in

_LABEL = r"(?:Supplementa\w+ )?(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE) S?\d{1,3}"
_CAPTION = re.compile(rf"({_LABEL})(?:[.:]| \|) ")
_CAPTION_TITLE = re.compile(rf"({_LABEL})[.:]? ")
_CAPTION_HEADING = re.compile(rf"{_LABEL}[.:]?")
_RUN_IN_HEADING = re.compile(
    r"(Abstract|ABSTRACT|Acknowledge?ments?|Funding|Key ?words|Competing interests)(?:[:.] |—)"
)
_LISTED = re.compile(r"\[[^\]\s]{1,40}\]:? \S")
_HEADER_BLOCKS = 12
_LONGEST_TITLE = 250


def assemble(blocks: Iterable[Block], header: Header, origin: Origin) -> Paper:
    body, listed = _split_off_references(list(blocks))
    body = _take_header(body, header)
    builder = PaperBuilder(origin)
    if body and _is_title(body, header):
        title = body.pop(0)
        header.setdefault("title", title.content.text)
        if title.role is not Role.HEADING:
            builder.guessed_heading(title.content.text, SectionKind.OTHER)
            builder.resume(0)
    for tabular, run in groupby(body, key=lambda block: block.role is Role.TABLE_ROW):
        if tabular:
            builder.aside(SectionKind.TABLE, "", (block.content for block in run))
        else:
            _add_prose(run, builder)
    return builder.build(
        ids=normalise_ids(**{name: header.get(name) for name in ("doi", "pmid", "pmcid", "arxiv")}),
        title=header.get("title"),
        year=year_in(header.get("year")),
        licence=stated_licence(header.get("licence")),
        authors=authors_in(header.get("authors", "")),
        references=parse_reference_list(line for block in listed for line in block.lines),
        find_citations=True,
    )


def _add_prose(blocks: Iterable[Block], builder: PaperBuilder) -> None:
    label: list[Paragraph] = []
    for block in blocks:
        text = block.content.text
        if label or (block.role is not Role.HEADING and _CAPTION_HEADING.fullmatch(text)):
            label.append(block.content)
            if len(label) > 1 and block.role is not Role.GUESSED_HEADING:
                builder.aside(SectionKind.CAPTION, label[0].text, label)
                label = []
        elif block.role is Role.HEADING:
            builder.heading(text, block.level)
        elif caption := (_CAPTION_TITLE if block.role is Role.GUESSED_HEADING else _CAPTION).match(text):
            builder.aside(SectionKind.CAPTION, caption.group(1), [block.content])
        elif run_in := _RUN_IN_HEADING.match(text):
            builder.aside(section_kind(run_in.group(1)) or SectionKind.BACK, run_in.group(1), [block.content])
        elif block.role is Role.GUESSED_HEADING:
            builder.guessed_heading(text)
        else:
            builder.paragraph(block.content)
    if label:
        builder.aside(SectionKind.CAPTION, label[0].text, label)


def _is_title(body: Sequence[Block], header: Header) -> bool:
    first = body[0]
    text = first.content.text
    if first.role is Role.PARAGRAPH:
        before_abstract = len(body) > 1 and body[1].content.text.lower() == "abstract"
        if len(text) > _LONGEST_TITLE or not (text.endswith("?") or before_abstract):
            return False
    elif first.role is Role.TABLE_ROW or is_standard_heading(text):
        return False
    if "title" in header:
        return text.casefold() == header["title"].casefold()
    return len(body) > 1 and not re.match(r"1\.? ", text)


def _take_header(blocks: Sequence[Block], header: Header) -> list[Block]:
    """Move lines such as "DOI: …" from the top of the text into ``header``."""
    kept: list[Block] = []
    for place, block in enumerate(blocks):
        if place >= _HEADER_BLOCKS or section_kind(block.content.text) in (
            SectionKind.INTRODUCTION,
            SectionKind.METHODS,
        ):
            return kept + list(blocks[place:])
        lines = [line.removeprefix("- ") for line in block.lines if line]
        fields = [field for line in lines if (field := header_field(line))]
        if len(fields) < len(lines) and (whole := header_field(block.content.text)) and len(fields) == 1:
            fields, lines = [whole], lines[:1]
        for name, value in fields if len(lines) < _HEADER_BLOCKS and block.role is not Role.HEADING else ():
            header.setdefault(name, value)
        if len(fields) < len(lines) or block.role is Role.HEADING:
            kept.append(block)
    return kept


def _split_off_references(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """The list runs from its heading to the next section. Without a heading, it is the closing run of ``[1] …``."""
    body: list[Block] = []
    listed: list[Block] = []
    inside = False
    for block in blocks:
        text = block.content.text
        if is_reference_heading(text):
            inside = True
            continue
        if is_reference_heading(first := next(filter(None, block.lines), "")):
            inside = True
            block = Block(block.role, block.content, block.lines[block.lines.index(first) + 1 :])
        elif block.role is Role.HEADING or _CAPTION.match(text) or _CAPTION_HEADING.fullmatch(text):
            inside = False
        elif block.role is Role.GUESSED_HEADING:
            inside = inside and not (is_standard_heading(text) or is_appendix(text))
        (listed if inside else body).append(block)
    if not listed:
        while len(body) > 1 and _LISTED.match(body[-1].content.text):
            listed.append(body.pop())
        listed.reverse()
    return body, listed
