"""Fit the ranker, then the confidence on that ranker's alignments."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from certnano.assertions import AssertionFinder
from certnano.drift.alignment import Alignment
from certnano.drift.citance import Citance
from certnano.drift.features import Features
from certnano.drift.index import PaperIndex, Scores
from certnano.drift.linker import Linker
from certnano.drift.tracing import citance_from
from certnano.drift.weights import Background, Weights
from certnano.encoders import Encoder
from certnano.training.drift.data import BIOMEDICAL, CitedPaper, Example
from certnano.training.drift.solvers import Ranking, fit_logistic, fit_ranker

_RANKING_PENALTY = 10.0
_CONFIDENCE_PENALTY = 0.5
_BIOMEDICAL_WEIGHT = 3.0
"""The biomedical set is a third the size of the other, and more of its citations are about claims."""


class _RememberedFeatures(Features):
    def __init__(self, index: PaperIndex) -> None:
        super().__init__(index)
        self._known: dict[Citance, dict[str, Scores]] = {}

    def of(self, citance: Citance) -> dict[str, Scores]:
        if citance not in self._known:
            self._known[citance] = super().of(citance)
        return self._known[citance]


class Trainer:
    """Computes features once, and fits on any subset of the papers."""

    def __init__(
        self, papers: Sequence[CitedPaper], background: Background, finder: AssertionFinder, encoder: Encoder
    ) -> None:
        self._background = background
        self._finder = finder
        self._encoder = encoder
        self._sources = {paper.name: _RememberedFeatures(PaperIndex(paper.mined, background)) for paper in papers}
        self._citances = {
            paper.name: [(example, citance_from(example.claim, finder)) for example in paper.examples]
            for paper in papers
        }
        self._names: list[str] = []
        self._rankings = {paper.name: self._rankings_of(paper) for paper in papers}

    def linker(self, weights: Weights) -> Linker:
        return Linker(self._finder, weights=weights, encoder=self._encoder)

    def fit(self, papers: Sequence[CitedPaper]) -> Weights:
        ranking = fit_ranker([one for paper in papers for one in self._rankings[paper.name]], penalty=_RANKING_PENALTY)
        weights = Weights(ranking=_named(self._names, ranking.tolist()), confidence={}, background=self._background)
        linker = self.linker(weights)
        signals, outcomes, importance = [], [], []
        for paper in papers:
            for example, citance in self._citances[paper.name]:
                # The evidence is for the citation as a whole, so only its best-matched clause can be marked by it.
                found = [one for one in linker.align(self._sources[paper.name], citance) if one.best]
                if found:
                    alignment = max(found, key=lambda one: one.signals()["shared"])
                    signals.append(alignment.signals())
                    outcomes.append(_is_right(alignment, example))
                    importance.append(_weight(paper))
        rows = np.array([list(one.values()) for one in signals])
        confidence = fit_logistic(rows, np.array(outcomes, float), np.array(importance), penalty=_CONFIDENCE_PENALTY)
        return replace(weights, confidence=_named(list(signals[0]), confidence.tolist()))

    def _rankings_of(self, paper: CitedPaper) -> list[Ranking]:
        source = self._sources[paper.name]
        rankings = []
        for example, citance in self._citances[paper.name]:
            relevant = np.array(example.relevant(source.index.passages))
            if relevant.any():
                features = source.of(citance)
                self._names = list(features)
                rows = np.stack(list(features.values()), axis=1)
                rankings.append(Ranking(features=rows, relevant=relevant, weight=_weight(paper)))
        return rankings


def _is_right(alignment: Alignment, example: Example) -> bool:
    return any(example.is_evidence(match.passage.text) for match in alignment.close if match in alignment.shown)


def _weight(paper: CitedPaper) -> float:
    return _BIOMEDICAL_WEIGHT if paper.field == BIOMEDICAL else 1.0


def _named(names: Sequence[str], values: Sequence[float]) -> dict[str, float]:
    return {name: round(value, 3) for name, value in zip(names, values, strict=True)}
