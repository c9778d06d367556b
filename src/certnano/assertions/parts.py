"""Once each clause has a certainty: which segments end up as one assertion, and what each cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from certnano.assertions.attribution import source
from certnano.assertions.clauses import ParsedSentence
from certnano.assertions.cuts import Joint, Segment
from certnano.model.assertion import Role, Source
from certnano.model.certainty import Certainty
from certnano.model.paper import SectionKind

_CONTRAST = re.compile(r";|,? (?:but|yet|whereas|while|whilst|although|though|however|(?:consistent|in \w+) with)\b")


@dataclass(slots=True)
class Part:
    segments: list[Segment]
    role: Role
    certainty: Certainty
    start: int
    end: int
    cites: tuple[str, ...] = ()


def least_certain(*certainties: Certainty) -> Certainty:
    """The placeholder for text that was not judged is never preferred to a judgement."""
    return max(certainties, key=lambda certainty: (certainty.judged, certainty.category, -certainty.score))


def join_segments(parsed: ParsedSentence, certainties: Iterator[Certainty]) -> list[Part]:
    """Join the segments again wherever nothing tells them apart. Takes one certainty for each clause."""
    parts: list[Part] = []
    for clause in parsed.clauses:
        certainty = next(certainties)
        role = clause.role if certainty.judged else Role.OTHER
        for segment in clause.segments:
            last = parts[-1] if parts else None
            if (
                last
                and (last.role, last.certainty.category) == (role, certainty.category)
                and not (role is Role.CLAIM and _cites_apart(parsed, last, segment))
            ):
                last.segments.append(segment)
                last.certainty, last.end = least_certain(last.certainty, certainty), segment.end
            else:
                parts.append(Part([segment], role, certainty, segment.start, segment.end))
    if parsed.sentence.citations:
        _assign_markers(parsed, parts)
    return parts


def _keys(parsed: ParsedSentence, start: int, end: int) -> tuple[str, ...]:
    markers = parsed.sentence.citations
    return tuple(dict.fromkeys(key for marker in markers if start <= marker.start < end for key in marker.keys))


def _is_own(parsed: ParsedSentence, part: Part) -> bool:
    credited = source(parsed.wording.between(part.start, part.end), cited=False, kind=SectionKind.OTHER)
    return credited in (Source.AUTHOR_EXPLICITLY, Source.AUTHOR_IMPLICITLY)


def _cites_apart(parsed: ParsedSentence, left: Part, right: Segment) -> bool:
    before, after = _keys(parsed, left.start, right.start), _keys(parsed, right.start, right.end)
    if before and after:
        return set(before) != set(after)
    if right.joint is not Joint.MAIN:
        # A fragment is not worth quoting alone merely because it cites nothing, but "consistent with [4]" is.
        return right.joint is Joint.INFERENCE and bool(after) and _is_own(parsed, left)
    # A closing marker may cover the whole sentence, unless what precedes is the authors' own.
    return bool(before) or (bool(after) and _is_own(parsed, left))


def _assign_markers(parsed: ParsedSentence, parts: list[Part]) -> None:
    """A marker between two parts, as in "X binds Y,12 but...", belongs to the first.

    In "X blocks Y, possibly by degrading Z [3]" both claims cite 3. A marker does not reach back across a contrast,
    nor to the authors' own claims.
    """
    text, limit, later = parsed.sentence.text, len(parsed.sentence.text), None
    for part in reversed(parts):
        start = 0 if part is parts[0] else part.start
        part.cites = _keys(parsed, start, limit)
        if (
            later
            and not part.cites
            and part.role is Role.CLAIM
            and part.segments[-1].joint is not Joint.CONCESSION
            and not (_CONTRAST.match(text, part.end) or _is_own(parsed, part))
        ):
            part.cites = later.cites
        ends = [marker.end for marker in parsed.sentence.citations if part.start <= marker.start < limit]
        if ends and not any(map(str.isalpha, text[part.end : max(ends)].partition("(")[0])):
            part.end = min(max(part.end, *ends), limit)
        limit, later = part.start, part
