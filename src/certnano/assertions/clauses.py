"""Everything about a sentence that can be said before its certainty is known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from certnano.assertions.cues import FoundCue, doubt, find_cues
from certnano.assertions.cuts import Joint, Segment, opens_with_purpose, segment, whole_segment
from certnano.assertions.heads import load_heads, tokens
from certnano.assertions.polarity import NEGATIONS
from certnano.assertions.roles import NEVER_CLAIMS, is_question, role
from certnano.assertions.wording import Wording, is_narrative
from certnano.model.assertion import Role
from certnano.model.paper import SectionKind, Sentence

MOST_CHARACTERS = 2000
"""A longer "sentence" is a list or a failed split. It stays whole and is no claim; the rules read only this much."""


@dataclass(slots=True)
class Clause:
    """Neighbouring segments with the same role and the same degree of doubt. The network reads each clause once."""

    segments: list[Segment]
    role: Role


class ParsedSentence:
    """Its clauses' spans do not depend on its citation markers, so adding a marker cannot change a category."""

    def __init__(self, sentence: Sentence, kind: SectionKind) -> None:
        self.sentence = sentence
        self.kind = kind
        self.is_prose = not sentence.heading and len(sentence.text) <= MOST_CHARACTERS and kind not in NEVER_CLAIMS
        self.wording = Wording.of(sentence.text[:MOST_CHARACTERS], sentence.citations)
        self.outer = self.wording.without_asides()
        if len(self.outer.words) < 2:  # The whole sentence stands in brackets.
            self.outer = self.wording
        self.cues = find_cues(self.wording)
        self.groups = self._group(self._segments())
        self.clauses: list[Clause] = []
        self._tokens: dict[tuple[int, int], list[str]] = {}

    def cues_between(self, start: int, end: int) -> list[FoundCue]:
        return [cue for cue in self.cues if start <= cue.start < end]

    def tokens(self, segments: list[Segment]) -> list[str]:
        start, end = segments[0].start, segments[-1].end
        if (start, end) not in self._tokens:
            self._tokens[start, end] = tokens(self.outer.between(start, end), self.cues_between(start, end))
        return self._tokens[start, end]

    def without_markers(self, clause: Clause) -> str:
        """What the network reads. It drops markers too, but has to guess where they are."""
        text, start, end = self.sentence.text, clause.segments[0].start, clause.segments[-1].end
        pieces = []
        for marker in self.sentence.citations:
            if start <= marker.start < end and not is_narrative(text[marker.start : marker.end]):
                pieces.append(text[start : marker.start])
                start = marker.end
        return " ".join([*pieces, text[start:end]])

    def settle_roles(self, logits: Iterator[list[float]]) -> None:
        """Turn the groups into clauses, given the role head's output for each. What claims nothing stays together."""
        for group in self.groups:
            wording = self.outer.between(group[0].start, group[-1].end)
            found = role(wording, next(logits), self.kind, whole=len(self.groups) == 1)
            last = self.clauses[-1] if self.clauses else None
            if not self.is_prose:
                found = Role.OTHER
            elif last and last.role is Role.CLAIM and found is Role.PROCEDURE and group[0].joint is not Joint.MAIN:
                found = Role.CLAIM  # A fragment gives the head too little to overrule the clause that it continues.
            elif last and last.role is Role.PROCEDURE and found is Role.CLAIM and group[0].joint is Joint.INFERENCE:
                last.role = Role.CLAIM  # Conclusions are drawn from findings.
            if last and found is not Role.CLAIM and last.role is not Role.CLAIM:
                last.segments += group
            else:
                self.clauses.append(Clause(group, found))

    def _segments(self) -> list[Segment]:
        """Looking for cuts is the slow part, and most sentences have nothing that could differ across one."""
        outer = self.outer
        may_differ = self.sentence.citations or any(cue.strength for cue in self.cues) or outer.has(NEGATIONS)
        if self.is_prose and (may_differ or opens_with_purpose(outer)) and not is_question(outer):
            return segment(outer, self.cues)
        return [whole_segment(self.sentence.text)]

    def _group(self, segments: list[Segment]) -> list[list[Segment]]:
        groups = [segments[:1]]
        for part in segments[1:]:
            last = groups[-1][-1]
            alike = doubt(self.cues, last.start, last.end) == doubt(self.cues, part.start, part.end)
            if alike and last.joint is not Joint.PURPOSE:
                groups[-1].append(part)
            else:
                groups.append([part])
        return groups


def parse(sentences: Sequence[Sentence], kinds: Sequence[SectionKind]) -> list[ParsedSentence]:
    parsed = [ParsedSentence(sentence, kind) for sentence, kind in zip(sentences, kinds, strict=True)]
    logits = iter(load_heads().roles.score([one.tokens(group) for one in parsed for group in one.groups]).tolist())
    for one in parsed:
        one.settle_roles(logits)
    return parsed
