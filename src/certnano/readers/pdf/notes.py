"""Footnotes, and the notices that publishers print around a paper."""

import re
from collections import defaultdict
from collections.abc import Sequence

from certnano.model.paper import SectionKind
from certnano.readers.pdf.blocks import BodyStyle
from certnano.readers.pdf.chunks import Chunk
from certnano.readers.pdf.glyphs import LOWER, RAISE
from certnano.readers.pdf.headings import run_in_heading
from certnano.readers.sections import is_reference_heading, section_kind
from certnano.readers.title_page import is_address

_NOTICE = re.compile(
    r"^\W{0,3}(?i:(?:additional )?key ?words?\b|index terms|ccs concepts|acm reference format|categories and subject"
    r"|general terms|citation:|cite this|how to cite|to cite this|please cite|copyright\b|correspond(?:ence|ing author)"
    r"|(?:address for|address|for) correspond|e-?mail|(?:manuscript )?received:? (?:on )?(?:\d|[a-z]+\.? \d)"
    r"|(?:academic |handling )?editor:|edited by|reviewed by|permission to make|publisher.s note|open access this"
    r"|electronic supplementary material the|abbreviations:|article history|authors?.{1,2} address|access this article)"
    r"|^©|^c ?[○\ufffd]|(?i:(?:article|work) is (?:an open.access|distributed under|licen[sc]ed under)"
    r"|this is an open.access|contributed equally|whom correspondence)"
)
_OWN_MARK = re.compile(f"{RAISE}([^{LOWER}]{{1,4}}){LOWER} ?")
_CALL = re.compile(rf"(?:(?<=[.,;:)”\]])|(?<=[^\W\d_]{{3}})){RAISE}([^{LOWER}]{{1,4}}){LOWER}")


def is_notice(chunk: Chunk) -> bool:
    text = chunk.text
    if _NOTICE.search(text[:300]) and not text.split()[0].islower():
        return True
    label = run_in_heading(chunk)
    return label is not None and section_kind(label) is SectionKind.BACK and not is_reference_heading(label)


def without_own_mark(marked: str) -> str:
    mark = _OWN_MARK.match(marked)
    return marked[mark.end() :] if mark else marked


class FootnoteCalls:
    """The raised numbers that call footnotes, which must not be taken for citations or stay in a sentence."""

    def __init__(self, chunks: Sequence[Chunk], body: BodyStyle) -> None:
        self._marks: defaultdict[int, set[str]] = defaultdict(set)
        for chunk in chunks:
            first = chunk.lines[0]
            address = is_address(first.text) and "://" not in chunk.text
            if chunk.size < 0.96 * body.size and not address and (mark := _OWN_MARK.match(first.marked)):
                self._marks[first.page].add(mark[1])
        if not any(page and any(map(str.isdecimal, marks)) for page, marks in self._marks.items()):
            self._marks.clear()  # On the first page alone, such notes are the authors' addresses.

    def removed(self, chunk: Chunk) -> list[str]:
        """The marked text of the chunk's lines."""
        marks = self._marks[chunk.lines[0].page]
        return [_CALL.sub(lambda call: "" if call[1] in marks else call[0], line.marked) for line in chunk.lines]
