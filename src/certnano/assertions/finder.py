"""From sentences to assertions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from certnano.assertions.aspects import aspects_from
from certnano.assertions.attribution import basis, source
from certnano.assertions.clauses import ParsedSentence
from certnano.assertions.cues import Strength
from certnano.assertions.cuts import Joint, Segment
from certnano.assertions.heads import load_heads
from certnano.assertions.polarity import polarity
from certnano.assertions.roles import NEVER_CLAIMS
from certnano.model.assertion import Assertion, Cue, Role, Source
from certnano.model.certainty import Certainty
from certnano.model.paper import Paper, SectionKind, Sentence
from certnano.model.stamp import Stamp

_LONGEST_HEADING = 200
_PARTING = re.compile(
    r";|,? (?:but|yet|whereas|while|whilst|although|though|however|(?:which is )?(?:consistent|in \w+) with)\b"
)


class CertaintyPredictor(Protocol):
    """What the finder needs of ``certnano.certainty.CertaintyModel``."""

    def predict(self, texts: Sequence[str]) -> list[Certainty]: ...


@dataclass(slots=True)
class _Part:
    segments: list[Segment]
    role: Role
    certainty: Certainty


def least_certain(*certainties: Certainty) -> Certainty:
    """A placeholder for text that was not judged comes last."""
    return max(certainties, key=lambda certainty: (certainty.judged, certainty.category, -certainty.score))


class AssertionFinder:
    """Splits sentences where their parts differ in certainty or in what they cite, and labels each part."""

    def __init__(self, model: CertaintyPredictor) -> None:
        self._model = model

    @property
    def stamp(self) -> Stamp:
        """Of the heads for roles and aspects. The certainty model has its own."""
        return load_heads().stamp

    def find(self, paper: Paper) -> tuple[Assertion, ...]:
        """Assertions of every role, in reading order. Tables and back matter yield them only where they cite."""
        chosen = [
            (index, sentence, kind)
            for index, sentence in enumerate(paper.sentences)
            if (kind := paper.sections[sentence.section].kind) not in NEVER_CLAIMS or sentence.citations
        ]
        parsed = [ParsedSentence(sentence, kind) for _, sentence, kind in chosen]
        found: list[Assertion] = []
        for (_, sentence, _), assertions in zip(chosen, self.label(parsed, [row[0] for row in chosen]), strict=True):
            heading = _is_heading(paper, sentence)
            found += [replace(assertion, role=Role.OTHER) for assertion in assertions] if heading else assertions
        return tuple(found)

    def analyse(
        self, sentences: Sequence[Sentence], kinds: Sequence[SectionKind] | None = None
    ) -> list[tuple[Assertion, ...]]:
        """At least one assertion for each sentence. ``Assertion.sentence`` is the index into ``sentences``."""
        kinds = [SectionKind.OTHER] * len(sentences) if kinds is None else kinds
        parsed = [ParsedSentence(sentence, kind) for sentence, kind in zip(sentences, kinds, strict=True)]
        return self.label(parsed, range(len(parsed)))

    def label(self, parsed: Sequence[ParsedSentence], indexes: Sequence[int]) -> list[tuple[Assertion, ...]]:
        """Run the network once over all clauses of sentences that are already parsed."""
        texts = [one.sentence.text[clause.start : clause.end] for one in parsed for clause in one.clauses]
        certainties = iter(self._model.predict(texts))
        return [_assertions(one, index, _parts(one, certainties)) for one, index in zip(parsed, indexes, strict=True)]


def _is_heading(paper: Paper, sentence: Sentence) -> bool:
    """A short paragraph of its own without closing punctuation: a heading that the source did not mark as one."""
    text, end = paper.sections[sentence.section].text, sentence.start + len(sentence.text)
    alone = text[max(sentence.start - 1, 0) : sentence.start] in ("", "\n") and text[end : end + 1] in ("", "\n")
    return alone and not sentence.citations and len(sentence.text) < _LONGEST_HEADING and sentence.text[-1:].isalnum()


def _parts(parsed: ParsedSentence, certainties: Iterator[Certainty]) -> list[_Part]:
    """Join the segments again wherever nothing tells them apart."""
    parts: list[_Part] = []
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
                last.certainty = least_certain(last.certainty, certainty)
            else:
                parts.append(_Part([segment], role, certainty))
    return parts


def _keys(sentence: Sentence, start: int, end: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for mark in sentence.citations if start <= mark.start < end for key in mark.keys))


def _cites_apart(parsed: ParsedSentence, left: _Part, right: Segment) -> bool:
    sentence = parsed.sentence
    if not sentence.citations:
        return False
    start = left.segments[0].start
    before, after = _keys(sentence, start, right.start), _keys(sentence, right.start, right.end + 1)
    if before and after:
        return set(before) != set(after)
    if right.joint is not Joint.MAIN:
        return False  # A fragment is not worth quoting alone merely because it cites nothing.
    # A closing marker may cover the whole sentence, unless what precedes is the authors' own.
    own = source(parsed.wording.between(start, right.start), cited=False, kind=SectionKind.OTHER)
    return bool(before) or (bool(after) and own in (Source.AUTHOR_EXPLICITLY, Source.AUTHOR_IMPLICITLY))


def _assertions(parsed: ParsedSentence, index: int, parts: list[_Part]) -> tuple[Assertion, ...]:
    sentence = parsed.sentence
    # A marker between two parts, as in "X binds Y,12 but...", belongs to the first.
    bounds = [0, *(part.segments[0].start for part in parts[1:]), len(sentence.text) + 1]
    assertions: list[Assertion] = []
    for part, reach_start, reach_end in zip(parts, bounds, bounds[1:], strict=False):
        markers = [mark for mark in sentence.citations if reach_start <= mark.start < reach_end]
        start, end = part.segments[0].start, part.segments[-1].end
        wording, cues = parsed.wording.between(start, end), parsed.cues_between(start, end)
        main = next((one for one in part.segments if one.joint is not Joint.CONCESSION), part.segments[0])
        aspects = aspects_from(parsed.scores(start, end)) if part.certainty.judged else ()
        cited = bool(markers)
        credited = source(wording, cited=cited, kind=parsed.kind)
        if credited is Source.NONE and assertions and main.joint is not Joint.MAIN:
            credited = assertions[-1].source
        if markers:
            end = min(max(end, *(mark.end for mark in markers)), reach_end)
        hedged = any(cue.strength >= Strength.HEDGE for cue in cues)
        assertions.append(
            Assertion(
                text=sentence.text[start:end],
                sentence=index,
                start=start,
                end=end,
                role=part.role,
                certainty=part.certainty,
                cues=tuple(Cue(text=sentence.text[cue.start : cue.end], start=cue.start, end=cue.end) for cue in cues),
                polarity=polarity(parsed.outer.between(main.start, main.end)),
                basis=basis(wording, cited=cited, kind=parsed.kind, hedged=hedged),
                source=credited,
                aspects=aspects,
                cites=_keys(sentence, reach_start, reach_end),
            )
        )
    return _share_closing_markers(assertions, parts, sentence.text)


def _share_closing_markers(assertions: list[Assertion], parts: list[_Part], text: str) -> tuple[Assertion, ...]:
    """In "X blocks Y, possibly by degrading Z [3]", both claims cite 3. Contrasts and the authors' own claims do not."""
    for index in range(len(assertions) - 1, 0, -1):
        earlier, later = assertions[index - 1], assertions[index]
        if (
            later.cites
            and not earlier.cites
            and earlier.role is Role.CLAIM
            and earlier.source in (Source.NONE, Source.NAMELESS_EXTERNAL)
            and parts[index - 1].segments[-1].joint is not Joint.CONCESSION
            and not _PARTING.match(text, earlier.end)
        ):
            assertions[index - 1] = replace(earlier, cites=later.cites, source=Source.NAMED_EXTERNAL)
    return tuple(assertions)
