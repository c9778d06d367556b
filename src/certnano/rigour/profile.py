"""A paper's rigour profile: the sentences that show each criterion, and its similarity to the criteria."""

import hashlib
from collections.abc import Sequence
from functools import cached_property

from certnano.encoders import Encoder, Vectors
from certnano.model.paper import Paper, SectionKind
from certnano.model.rigour import CriterionEvidence, RigourProfile, SetSimilarity
from certnano.model.stamp import Stamp
from certnano.rigour.criteria import INSTRUCTION, Criteria
from certnano.rigour.heads import shipped_digest
from certnano.rigour.labellers import choose_labeller

SAMPLE_WORDS = 100
"""How much of the abstract and introduction a small encoder reads. All of it would double the time of mining."""

_OPENING_SENTENCES = 40
_GOLDEN_RATIO = 0.6180339887


def profiler_stamp(encoder: Stamp, criteria: Criteria) -> Stamp:
    """Identifies encoder, criteria and labeller together, without loading any of them."""
    digest = hashlib.sha256(f"{encoder.sha256} {criteria.digest} {shipped_digest()}".encode()).hexdigest()
    return Stamp(name=f"certnano-rigour with {encoder.name}", sha256=digest)


class Profiler:
    def __init__(self, encoder: Encoder, criteria: Criteria) -> None:
        self._encoder = encoder
        self._criteria = criteria
        self._labeller = choose_labeller(encoder, criteria)
        self.stamp = profiler_stamp(encoder.stamp, criteria)

    def profile(self, paper: Paper) -> RigourProfile:
        kinds = [paper.sections[sentence.section].kind for sentence in paper.sentences]
        prose = [
            index
            for index, kind in enumerate(kinds)
            if kind is not SectionKind.TABLE and not paper.sentences[index].heading
        ]
        labels = self._labeller.label([paper.sentences[i].text for i in prose], [kinds[i] for i in prose])
        similarities = self._similarities(paper)
        names = self._criteria.names
        evidence = []
        for name, similarity in zip(names, similarities[: len(names)], strict=True):
            ranked = sorted((-found[name], index) for index, found in zip(prose, labels, strict=True) if name in found)
            evidence.append(
                CriterionEvidence(
                    name=name,
                    similarity=similarity,
                    sentences=tuple(index for _, index in ranked),
                    model_labelled=self._labeller.is_model_labelled(name),
                    method=self._labeller.method(name),
                )
            )
        sets = zip(self._criteria.sets, similarities[len(names) :], strict=True)
        return RigourProfile(
            criteria=tuple(evidence), sets=tuple(SetSimilarity(name=name, similarity=value) for name, value in sets)
        )

    def _similarities(self, paper: Paper) -> list[float]:
        """To each criterion, then to each set."""
        sentences = opening(paper)
        if not sentences:
            return [0.0] * len(self._queries)
        if not self._encoder.follows_instructions:
            sentences = spread_sample(sentences, SAMPLE_WORDS)
        cosines = self._queries @ self._encoder.encode([" ".join(sentences)])[0]
        return [round(float(cosine), 3) + 0.0 for cosine in cosines]  # Adding 0.0 turns -0.0 into 0.0.

    @cached_property
    def _queries(self) -> Vectors:
        groups = [*((name,) for name in self._criteria.names), *self._criteria.sets.values()]
        return self._encoder.encode_queries([self._criteria.query(group) for group in groups], instruction=INSTRUCTION)


def opening(paper: Paper) -> list[str]:
    """The sentences of the abstract and introduction or, in a paper that has neither, its first ones."""
    kinds = (SectionKind.ABSTRACT, SectionKind.INTRODUCTION)
    found = [sentence for sentence in paper.sentences if paper.sections[sentence.section].kind in kinds]
    return [sentence.text for sentence in found or paper.sentences[:_OPENING_SENTENCES]]


def spread_sample(sentences: Sequence[str], words: int) -> list[str]:
    """Sentences from all over a text, in their order, of ``words`` words in all. The last one drawn is cut to fit."""
    drawn = {}
    for index in sorted(range(len(sentences)), key=lambda index: _draw_order(index, len(sentences))):
        if words <= 0:
            break
        kept = sentences[index].split()[:words]
        drawn[index] = " ".join(kept)
        words -= len(kept)
    return [drawn[index] for index in sorted(drawn)]


def _draw_order(index: int, count: int) -> tuple[int, float]:
    """First the sentences at four even steps, then the others in a scattered order."""
    steps = [count * step // 4 for step in range(4)]
    return (0, steps.index(index)) if index in steps else (1, index * _GOLDEN_RATIO % 1)
