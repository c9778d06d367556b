"""What the ranker knows of each passage of a cited paper, given a citing sentence."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import pairwise

import numpy as np

from certnano.drift.citance import Citance
from certnano.drift.index import HEADING, TITLE, PaperIndex, Passage, Scores, prefixes
from certnano.drift.terms import terms
from certnano.model.assertion import Role
from certnano.model.paper import SectionKind

_CONTRIBUTION = re.compile(
    r"\b(?:here,? we|this (?:paper|study|work|article)|our (?:results|findings|data|study|analysis)|"
    r"we (?:have )?(?:here )?(?:present|propose|describe|show|introduce|demonstrate|report|found|find|"
    r"conclude|develop))"
)
_FIRST_PERSON = re.compile(r"\b(?:we|our)\b")
_OPENING = 12
"""Passages that hold the abstract, or stand in for it where no heading marks one."""
_FEEDBACK = 5
_NEIGHBOURS = 3


class Features:
    """Holds what depends on the cited paper alone, for all sentences that cite it."""

    def __init__(self, index: PaperIndex) -> None:
        self.index = index
        self._priors = _priors(index)

    def of(self, citance: Citance) -> dict[str, Scores]:
        priors = self._priors
        states_a_claim = float(any(assertion.role is Role.CLAIM for assertion in citance.marked))
        return {
            **priors,
            **_likeness(self.index, citance),
            "same role": (states_a_claim - 0.5) * priors["claim"],
            "opening, for a claim": states_a_claim * priors["opening"],
        }


def score(features: Mapping[str, Scores], weights: Mapping[str, float]) -> Scores:
    """Rounded, so that the order of two passages does not hang on the last bits of a sum."""
    total: Scores = np.sum([weight * features[name] for name, weight in weights.items()], axis=0).round(4)
    return total


def _priors(index: PaperIndex) -> dict[str, Scores]:
    """Which passages get cited, whatever the citing sentence says."""
    passages = index.passages

    def where(holds: Callable[[Passage], object]) -> Scores:
        return np.array([bool(holds(passage)) for passage in passages], dtype=np.float64)

    def within(*sections: str) -> Scores:
        return where(lambda passage: passage.section in sections)

    place = np.arange(len(passages), dtype=np.float64)
    everywhere = {term: math.log1p(count) for term, count in index.words.frequencies.items()}
    return {
        "title": within(TITLE),
        "heading": within(HEADING),
        "methods": within(SectionKind.METHODS) * (place > _OPENING),
        "conclusion": within(SectionKind.DISCUSSION, SectionKind.CONCLUSION),
        "aside": within(SectionKind.CAPTION, SectionKind.TABLE, SectionKind.BACK),
        "place": place / max(len(passages), 100),
        "opening": np.exp(-place / _OPENING),
        # An abstract begins with background, and gives the findings after that.
        "findings": ((place > 2) & (place <= _OPENING)).astype(np.float64),
        "length": np.log1p(index.lengths),
        "short": (index.lengths < 5).astype(np.float64),
        "long": np.maximum(0, np.log1p(index.lengths) - 3.3),
        "claim": where(lambda passage: any(assertion.role is Role.CLAIM for assertion in passage.assertions)),
        "no sentence": where(_is_no_sentence),
        "contribution": where(lambda passage: _CONTRIBUTION.search(passage.text.lower())),
        "first person": where(lambda passage: _FIRST_PERSON.search(passage.text.lower())),
        "like the opening": 2 * index.cosine(index.bag(range(min(_OPENING, len(passages))))),
        "like the paper": 4 * index.cosine(everywhere),
    }


def _is_no_sentence(passage: Passage) -> bool:
    if passage.assertions:
        return all(assertion.role is Role.OTHER for assertion in passage.assertions)
    return passage.section in (TITLE, HEADING, SectionKind.TABLE, SectionKind.BACK)


def _likeness(index: PaperIndex, citance: Citance) -> dict[str, Scores]:
    words = terms(citance.bare)
    rarity = {term: index.rarity(term) for term in words}
    nearness = citance.nearness()
    clause = [term for one in citance.marked for term in terms(citance.bare[one.start : one.end])]
    plain = index.words.bm25(words)
    weighted = _relative(index.words.bm25(words, rarity))
    feedback: Counter[str] = Counter()
    for number in np.argsort(-weighted, kind="stable")[:_FEEDBACK]:
        feedback.update(dict.fromkeys(index.passages[number].terms, weighted[number]))
    window = 2 * _NEIGHBOURS + 1
    return {
        "bm25": plain / 15,
        "bm25 by rarity": weighted,
        "prefixes and abbreviations": _relative(index.prefixes.bm25(prefixes(index.spell_out(words)))),
        "word pairs": np.log1p(index.pairs.bm25(pairwise(words))) / 3,
        "numbers": np.log1p(index.words.bm25(word for word in words if word[0].isdigit())) / 2,
        "names": np.log1p(index.words.bm25(word for word in words if not (word[0].isdigit() or word.isalpha()))) / 2,
        "coverage": index.words.overlap(rarity) / max(sum(rarity.values()), 1),
        "cosine": 2 * index.cosine(dict.fromkeys(words, 1)),
        "marker's clause": _relative(index.words.bm25(clause, {term: index.rarity(term) for term in clause})),
        "near the marker": _relative(index.words.bm25(words, {term: nearness[term] * rarity[term] for term in words})),
        "neighbours": np.convolve(np.append(weighted, 0), np.ones(window) / window)[_NEIGHBOURS : -_NEIGHBOURS - 1],
        "like the best": 2 * index.cosine(feedback),
    }


def _relative(scores: Scores) -> Scores:
    return scores / (float(scores.max(initial=0)) or 1.0)
