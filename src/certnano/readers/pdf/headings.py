"""Which chunks are headings, how deep they are, and the headings that run into their paragraph."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from certnano.model.paper import SectionKind
from certnano.readers.pdf.blocks import FUNCTION_WORD, BodyStyle
from certnano.readers.pdf.chunks import BULLET, Chunk, is_finished, is_named_heading
from certnano.readers.pdf.lines import Line
from certnano.readers.sections import is_reference_heading, numbered_level, section_kind

RUN_IN_LEVEL = 9
_LETTER_SPACED = re.compile(r"(?:[A-Za-z] ){5,}[A-Za-z]")
_LETTERED = re.compile(r"[A-H]\.? [A-Z]")
_ABSTRACT_LABEL = re.compile(r"(?:Abstract|ABSTRACT|Summary|SUMMARY)(?: ?[.:—–-] ?| (?=[A-Z]))")
_PART = (
    r"(?:background|context|introduction|importance|objectives?|aims?|purpose|settings?|design|subjects|patients"
    r"|participants|materials?|methods?|methodology|interventions?|statistical analysis(?: used)?"
    r"|(?:main |key )?results?|(?:principal )?findings|discussion|conclusions?|interpretation|significance|relevance)"
)
_STRUCTURE_LABEL = re.compile(rf"(?=[A-Z])(?i:{_PART}(?:(?: and | & |, |/){_PART}){{0,2}}): (?![a-z]+\b)")
INLINE_LABEL = re.compile(rf"(?<=[.)]) ({_STRUCTURE_LABEL.pattern})")
"""Heads a part of a structured abstract that is printed as one paragraph."""
_MAIN_KINDS = (
    SectionKind.INTRODUCTION,
    SectionKind.RELATED_WORK,
    SectionKind.METHODS,
    SectionKind.RESULTS,
    SectionKind.DISCUSSION,
    SectionKind.CONCLUSION,
)


@dataclass(frozen=True, slots=True, order=True)
class Prominence:
    size: float
    capitals: bool
    bold: bool
    font: str

    @classmethod
    def of(cls, chunk: Chunk) -> "Prominence":
        line = chunk.lines[0]
        first = next((run for run in line.runs if run.text[0].isalpha()), line.runs[0])
        return cls(line.size, line.text.isupper(), first.font.bold, line.font)


def title_of(text: str) -> str:
    return text.replace(" ", "") if _LETTER_SPACED.fullmatch(text) else text


def is_heading(chunk: Chunk, following: Chunk | None, body: BodyStyle, *, interrupts: bool) -> bool:
    """``interrupts`` says that the sentence before is unfinished, so that only a clear case counts."""
    text = title_of(chunk.text)
    if chunk.formula or len(chunk.lines) > 4 or chunk.size < 0.75 * body.size or not _reads_as_title(text):
        return False
    larger = chunk.size > 1.06 * body.size
    like_prose = following is not None and len(following.lines) > 2 and _same_style(chunk, following)
    marked = (chunk.emphasised and not like_prose) or larger or text.isupper()
    leads = following is not None and _leads(chunk, following, body)
    if is_named_heading(text):
        return (leads and (marked or not text.endswith("."))) or (marked and is_reference_heading(text)) or larger
    if text.endswith(".") and not (marked and len(FUNCTION_WORD.findall(text)) < 2):
        return False
    if marked and (numbered_level(text) or _LETTERED.match(text)):
        return leads or larger
    if not following or not leads or interrupts or chunk.lines[0].tabular or chunk.size < 0.88 * body.size:
        return False
    # The words in a figure stand over one another too, but not over prose.
    over_text = following.block.right - following.block.left > 0.5 * body.width
    over_subheading = following.size >= 0.88 * body.size and _reads_as_title(following.text)
    return (over_text or over_subheading) and (marked or _stands_alone(chunk, following, body))


def _same_style(one: Chunk, other: Chunk) -> bool:
    return one.lines[0].font == other.lines[1].font and one.size == other.size


def _stands_alone(chunk: Chunk, following: Chunk, body: BodyStyle) -> bool:
    """A heading in the text's own font is told only by the space around it."""
    last = chunk.lines[-1]
    return (
        len(chunk.lines) == len(chunk.block.lines) < 3
        and last.width < 0.92 * body.width
        and not is_finished(last)
        and not last.tabular
        and (len(following.lines) > 2 or following.emphasised or (len(chunk.lines) == 1 and len(chunk.text) < 60))
        and len(chunk.text) < 110
    )


def _reads_as_title(text: str) -> bool:
    words = text.split()
    return (
        len(words) <= 30
        and not re.match(r"(?:[\d.)]+ )?(?:[a-z]+\b(?!\))|\\)", text)
        and not text.endswith((",", ";", "-"))
        and not BULLET.match(text)
        and not re.search("[=@©]|://", text)
        and sum(map(str.isalpha, text)) > max(2, 0.5 * len(text))
    )


def _leads(chunk: Chunk, following: Chunk, body: BodyStyle) -> bool:
    """Whether text starts directly beneath the chunk, flush with it or centred on it."""
    first, last, below = chunk.lines[0], chunk.lines[-1], following.lines[0]
    if below.page != last.page or below.y < last.y:
        return first.runs[0].font.bold and chunk.size >= body.size and not below.text[0].islower()
    left = min(below.left, following.block.left)
    right = max(following.block.right, left + 0.9 * body.width)
    aligned = abs(first.left - left) < 4 * body.size or abs(first.left + first.right - left - right) < 6 * body.size
    if len(following.lines) == 1 and following.emphasised:  # A subheading, which may be flush under a centred one.
        aligned = aligned or left < first.left < right
    return aligned and below.y - last.y < 4.5 * max(body.size, chunk.size) and below.size > 0.6 * body.size


def run_in_heading(chunk: Chunk) -> str | None:
    """The heading that opens the chunk's first line, as in "**Datasets.** We use", with the space after it."""
    line = chunk.lines[0]
    if label := _ABSTRACT_LABEL.match(line.text) or _STRUCTURE_LABEL.match(line.text):
        return label.group()
    lead = _lead(line)
    rest = line.text.removeprefix(lead)
    if not 3 < len(lead) < len(line.text) or not line.text.startswith(lead) or not _reads_as_title(lead.strip()):
        return None
    if rest[0] in ".:—":
        lead, rest = lead + rest[0], rest[1:]
    closed = lead.rstrip()[-1] in ".:—" and (len(lead.split()[-1]) > 3 or line.runs[0].font.bold)
    fresh = rest.lstrip()[:1].isupper() or (closed and lead.rstrip()[-1] == ":")
    if fresh and (closed or (line.runs[0].font.bold and rest[0] == " ")):
        return lead + " " * rest.startswith(" ")
    return None


def _lead(line: Line) -> str:
    """The line's text up to its first upright word in a regular font, if it starts in another."""
    opening = line.runs[0].font
    end = 0
    for run in line.runs:
        font = run.font
        if font.name != opening.name and not (font.bold or font.italic or font.mathematical):
            return line.text[:end]
        if opening.name == line.font and not (opening.bold or opening.italic):
            break
        end = line.text.find(run.text, end) + len(run.text)
    return ""


def levels(headings: Sequence[Chunk]) -> dict[Chunk, int | None]:
    """Depth by number, else by whether a heading looks like the paper's "Introduction" and "Results"."""
    main = [chunk for chunk in headings if is_named_heading(chunk.text) and section_kind(chunk.text) in _MAIN_KINDS]
    top = max(map(Prominence.of, main), default=None)
    has_numbers = top is None or any(numbered_level(chunk.text) for chunk in main if Prominence.of(chunk) == top)

    def level(chunk: Chunk) -> int | None:
        own, numbered = Prominence.of(chunk), numbered_level(chunk.text)
        if top is None or (has_numbers and numbered and (numbered > 1 or own.size >= top.size)):
            return numbered if top is None or own.capitals >= top.capitals or numbered != 1 else 2
        if own == top or own.size > top.size + 0.3:
            return 1
        return 1 if section_kind(title_of(chunk.text)) in (SectionKind.BACK, SectionKind.ABSTRACT) else RUN_IN_LEVEL - 1

    return {chunk: level(chunk) for chunk in headings}
