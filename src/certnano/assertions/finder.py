"""From sentences to assertions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from certnano.assertions.aspects import aspects_of
from certnano.assertions.attribution import basis, source
from certnano.assertions.clauses import ParsedSentence, parse
from certnano.assertions.cues import Strength
from certnano.assertions.cuts import Joint
from certnano.assertions.heads import load_heads
from certnano.assertions.parts import Part, join_segments
from certnano.assertions.polarity import polarity
from certnano.assertions.roles import NEVER_CLAIMS
from certnano.model.assertion import AspectLabel, Assertion, Cue, Role, Source
from certnano.model.certainty import Certainty
from certnano.model.paper import Paper, SectionKind, Sentence
from certnano.model.stamp import Stamp

_BATCH = 256
_LONGEST_HEADING = 200


class CertaintyPredictor(Protocol):
    """What the finder needs of ``certnano.certainty.CertaintyModel``."""

    def predict(self, texts: Sequence[str]) -> list[Certainty]: ...


class AssertionFinder:
    """Splits sentences where their parts differ in certainty or in what they cite, and labels each part."""

    def __init__(self, model: CertaintyPredictor) -> None:
        self._model = model

    @property
    def stamp(self) -> Stamp:
        """Of the heads for roles and aspects. The certainty model has its own."""
        return load_heads().stamp

    def find(self, paper: Paper, *, every_role: bool = True) -> tuple[Assertion, ...]:
        """A paper's assertions in reading order. Tables and back matter yield them only where they cite.

        Without ``every_role``, so do all sentences that claim nothing, which spares the network about half its work.
        """
        chosen = [
            (index, _marked_if_heading(paper, sentence), kind)
            for index, sentence in enumerate(paper.sentences)
            if (kind := paper.sections[sentence.section].kind) not in NEVER_CLAIMS or sentence.citations
        ]
        return tuple(assertion for found in self._label(chosen, every_role=every_role) for assertion in found)

    def analyse(
        self, sentences: Sequence[Sentence], kinds: Sequence[SectionKind] | None = None
    ) -> list[tuple[Assertion, ...]]:
        """At least one assertion for each sentence. ``Assertion.sentence`` is the index into ``sentences``."""
        kinds = [SectionKind.OTHER] * len(sentences) if kinds is None else kinds
        return list(self._label(list(zip(range(len(sentences)), sentences, kinds, strict=True)), every_role=True))

    def _label(
        self, rows: Sequence[tuple[int, Sentence, SectionKind]], *, every_role: bool
    ) -> Iterator[tuple[Assertion, ...]]:
        for first in range(0, len(rows), _BATCH):
            indexes, sentences, kinds = zip(*rows[first : first + _BATCH], strict=True)
            parsed = {
                index: one
                for index, one in zip(indexes, parse(sentences, kinds), strict=True)
                if every_role or one.sentence.citations or any(clause.role is Role.CLAIM for clause in one.clauses)
            }
            texts = [one.without_markers(clause) for one in parsed.values() for clause in one.clauses]
            certainties = iter(self._model.predict(texts))
            divided = [(index, one, join_segments(one, certainties)) for index, one in parsed.items()]
            aspects = iter(aspects_of([one.tokens(part.segments) for _, one, parts in divided for part in parts]))
            for index, one, parts in divided:
                found: list[Assertion] = []
                for part in parts:
                    found.append(_assertion(one, index, part, next(aspects), found[-1] if found else None))
                yield tuple(found)


def _marked_if_heading(paper: Paper, sentence: Sentence) -> Sentence:
    """A short paragraph of its own without closing punctuation is a heading that the source did not mark as one."""
    if not sentence.text[-1:].isalnum() or sentence.citations or len(sentence.text) > _LONGEST_HEADING:
        return sentence
    text, end = paper.sections[sentence.section].text, sentence.start + len(sentence.text)
    alone = text[max(sentence.start - 1, 0) : sentence.start] in ("", "\n") and text[end : end + 1] in ("", "\n")
    return replace(sentence, heading=True) if alone else sentence


def _assertion(
    parsed: ParsedSentence, index: int, part: Part, aspects: tuple[AspectLabel, ...], previous: Assertion | None
) -> Assertion:
    text, cited = parsed.sentence.text, bool(part.cites)
    wording, cues = parsed.wording.between(part.start, part.end), parsed.cues_between(part.start, part.end)
    first = part.segments[0]
    main = part.segments[1] if first.joint is Joint.CONCESSION and len(part.segments) > 1 else first
    credited = source(wording, cited=cited, kind=parsed.kind)
    if previous and credited is Source.NONE and main.joint is not Joint.MAIN:
        credited = previous.source
    return Assertion(
        text=text[part.start : part.end],
        sentence=index,
        start=part.start,
        end=part.end,
        role=part.role,
        certainty=part.certainty,
        cues=tuple([Cue(text=text[start:end], start=start, end=end) for start, end, _ in cues]),
        polarity=polarity(parsed.outer.between(main.start, main.end)),
        basis=basis(wording, cited=cited, kind=parsed.kind, hedged=any(cue.strength >= Strength.HEDGE for cue in cues)),
        source=credited,
        aspects=aspects if part.certainty.judged else (),
        cites=part.cites,
    )
