"""Everything about a sentence that can be said before its certainty is known."""

from dataclasses import dataclass

from certnano.assertions.cues import FoundCue, doubt, find_cues
from certnano.assertions.cuts import Joint, Segment, segment
from certnano.assertions.heads import features, load_heads
from certnano.assertions.roles import NEVER_CLAIMS, is_question, role
from certnano.assertions.wording import Wording
from certnano.model.assertion import Role
from certnano.model.paper import SectionKind, Sentence

MOST_CHARACTERS = 2000
"""A longer "sentence" is a list or a failed split. It stays whole, and the rules read only this much of it."""


@dataclass(slots=True)
class Clause:
    """Neighbouring segments with the same role and the same degree of doubt. The network reads each clause once."""

    segments: list[Segment]
    role: Role

    @property
    def start(self) -> int:
        return self.segments[0].start

    @property
    def end(self) -> int:
        return self.segments[-1].end


class ParsedSentence:
    """Its clauses do not depend on its citation markers, so adding a marker cannot change a category."""

    def __init__(self, sentence: Sentence, kind: SectionKind) -> None:
        self.sentence = sentence
        self.kind = kind
        markers = [marker for marker in sentence.citations if marker.end <= MOST_CHARACTERS]
        self.wording = Wording.of(sentence.text[:MOST_CHARACTERS], markers)
        self.outer = self.wording.without_asides()
        if len(self.outer.words) < 2:  # The whole sentence stands in brackets.
            self.outer = self.wording
        self.cues: list[FoundCue] = find_cues(self.wording)
        self.too_long = len(sentence.text) > MOST_CHARACTERS
        self._scores: dict[tuple[int, int], dict[str, float]] = {}
        self.clauses = self._clauses()

    def cues_between(self, start: int, end: int) -> list[FoundCue]:
        return [cue for cue in self.cues if start <= cue.start < end]

    def scores(self, start: int, end: int) -> dict[str, float]:
        if (start, end) not in self._scores:
            found = features(self.outer.between(start, end).words, self.cues_between(start, end))
            self._scores[start, end] = load_heads().score(found)
        return self._scores[start, end]

    def _clauses(self) -> list[Clause]:
        if self.too_long or self.kind in NEVER_CLAIMS or is_question(self.outer):
            text = self.sentence.text
            end = len(text.rstrip())
            whole = Segment(min(len(text) - len(text.lstrip()), end), end, Joint.MAIN)
            return [Clause([whole], Role.OTHER if self.too_long else self._role([whole]))]
        clauses: list[Clause] = []
        for group in self._groups(segment(self.outer, self.cues)):
            found = self._role(group)
            if clauses and found is not Role.CLAIM and clauses[-1].role is not Role.CLAIM:
                clauses[-1].segments += group
            else:
                clauses.append(Clause(group, found))
        return clauses

    def _groups(self, segments: list[Segment]) -> list[list[Segment]]:
        groups = [[segments[0]]]
        for part in segments[1:]:
            last = groups[-1][-1]
            alike = doubt(self.cues, last.start, last.end) == doubt(self.cues, part.start, part.end)
            if alike and last.joint is not Joint.PURPOSE:
                groups[-1].append(part)
            else:
                groups.append([part])
        return groups

    def _role(self, group: list[Segment]) -> Role:
        start, end = group[0].start, group[-1].end
        fragment = group[0].joint is not Joint.MAIN or end < len(self.sentence.text.rstrip())
        return role(self.outer.between(start, end), self.scores(start, end), self.kind, fragment=fragment)
