"""Plain text and Markdown, with or without YAML front matter."""

import re

from certnano.errors import UnreadableError
from certnano.model.paper import Origin, Paper
from certnano.readers import limits
from certnano.readers.text.assembly import assemble
from certnano.readers.text.header import split_front_matter
from certnano.readers.text.plain import plain_blocks
from certnano.userfiles import decode

_MARKDOWN_HEADING = re.compile(r"^#{1,3} +\w", re.MULTILINE)


def read_text(data: bytes, origin: Origin, *, markdown: bool) -> Paper:
    text = decode(data)
    if len(text) > limits.MAX_PAPER_CHARACTERS:
        raise UnreadableError(f"its text is longer than the limit of {limits.MAX_PAPER_CHARACTERS:,} characters")
    if text.count("\n") > limits.MAX_LINES:
        raise UnreadableError(f"it has more than the limit of {limits.MAX_LINES:,} lines")
    header, text = split_front_matter(text.replace("\xad\n", "").replace("\xa0", " "))
    if markdown or len(_MARKDOWN_HEADING.findall(text)) > 1:
        from certnano.readers.text.markdown import markdown_blocks

        return assemble(markdown_blocks(text), header, origin)
    return assemble(plain_blocks(text), header, origin)
