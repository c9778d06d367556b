"""Markdown without its markup."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from certnano.readers.paragraph import ParagraphWriter
from certnano.readers.text.blocks import Block, Role
from certnano.readers.text.plain import Unwrapper, is_standard_heading

# Without the rule for link definitions, `[1]: Lee, 2019` and `[^1]: …` stay text and can be read as references.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["reference", "html_block"])
_FOOTNOTE = re.compile(r"\[\^(?=[^\]\s]{1,40}\])")
_RAISED = re.compile(r"\^([\d,–−+-]{1,40})\^")
_NUMBERS = re.compile(r"\d[\d,–-]{0,40}")
_TAGS = re.compile(r"</?(?:a|b|i|u|em|strong|span|sub|sup|div|p|br|img|small|center|font)\b|<!--", re.IGNORECASE)
_LONGEST_INLINE = 5000
"""The parser is quadratic in the length of a paragraph, so a longer one is parsed in pieces."""


def markdown_blocks(text: str) -> Iterator[Block]:
    tokens: list[Token] = []
    _PARSER.block.parse(_FOOTNOTE.sub("[", text), _PARSER, {}, tokens)
    unwrapper = Unwrapper(text)
    writer = ParagraphWriter()
    prefix = ""
    numbers: list[int] = []
    for place, token in enumerate(tokens):
        opener = tokens[place - 1]
        if token.type.endswith("_list_open"):
            numbers.append(int(token.attrs.get("start", 1)))
        elif token.type.endswith("_list_close"):
            numbers.pop()
        elif token.type == "list_item_open":
            # Markdown counts a list that is written "1. 1. 1." itself.
            numbers[-1] = max(numbers[-1], int(token.info or 0))
            prefix = f"{numbers[-1]}. " if token.info else "- "
            numbers[-1] += 1
        elif token.type == "tr_close":
            row = writer.take()
            yield Block(Role.TABLE_ROW, row, (row.text,))
        elif token.type == "inline" and opener.tag in ("td", "th"):
            writer.add(" | " if tokens[place - 2].type != "tr_open" else "")
            _write(token.content, writer)
        elif token.type == "inline":
            lines = [line.strip() for line in token.content.split("\n")]
            _write(unwrapper.join(lines), writer)
            content = writer.take()
            printed = [_plain(line) for line in lines]
            printed[0] = prefix + printed[0]
            if opener.type == "heading_open":
                yield Block(Role.HEADING, content, ("", *printed), int(opener.tag[1]))
            else:
                role = Role.GUESSED_HEADING if is_standard_heading(content.text) else Role.PARAGRAPH
                yield Block(role, content, ("", *printed))
            prefix = ""


def _plain(source: str) -> str:
    """A line without markup, but with the targets of its links, which is where references keep their DOIs."""
    writer = ParagraphWriter()
    links = _write(source[:_LONGEST_INLINE], writer)
    text = writer.take().text
    return " ".join([text, *(link for link in links if link not in text)])


def _write(source: str, writer: ParagraphWriter) -> list[str]:
    """Write a paragraph's text, and return the addresses that it links to."""
    links: list[str] = []
    raised = internal = False
    for token in _inline_tokens(source):
        if token.type in ("link_open", "link_close"):
            target = str(token.attrs.get("href", ""))
            internal = target.startswith("#")
            links.extend([target] if "://" in target else [])
        elif token.type == "html_inline" and _TAGS.match(token.content):
            tag = token.content.lower()
            raised = tag.startswith("<sup") or (raised and not tag.startswith("</sup"))
            writer.add(" " if tag.startswith(("<br", "<p", "<div")) else "")
        elif raised or (internal and _NUMBERS.fullmatch(token.content)):
            writer.superscript(token.content)
        elif token.type != "image":
            for place, part in enumerate(_RAISED.split(token.content)):
                (writer.superscript if place % 2 else writer.add)(part)
    return links


def _inline_tokens(source: str) -> Sequence[Token]:
    tokens: list[Token] = []
    start = 0
    while start < len(source):
        end = start + _LONGEST_INLINE
        if end < len(source):
            end = source.rfind(". ", start, end) + 1 or end
        piece: list[Token] = []
        _PARSER.inline.parse(source[start:end], _PARSER, {}, piece)
        tokens.extend(piece)
        start = end
    return tokens
