"""Where in a paper each criterion is to be expected. The heads read a sentence alone; this adds its place."""

import math

from certnano.model.paper import SectionKind as Kind

_NEVER = -math.inf

_ALONE = {"Contributions": -0.5, "Empirical Findings": -0.4, "Settings": -0.3}
"""For a sentence with no paper. Without these, more than half of many a computer science paper would be labelled."""

_IN_ANY_PAPER = {
    "Empirical Findings": -0.4,
    "Limitations": -2.2,
    "Challenges": -1.2,
    "Contributions": -0.5,
    "Settings": -1.0,
    "Baselines": -0.7,
    "Motivations": -0.3,
    "Generalisation": -0.5,
    "Robustness": -0.3,
    "Constraints": -0.2,
}
"""These heads learnt from sentences far richer in their criteria than a whole paper is."""

_BY_SECTION: dict[str, dict[Kind, float]] = {
    # An introduction's results, weaknesses and settings are mostly those of other papers.
    "Empirical Findings": {Kind.INTRODUCTION: -1.5, Kind.RELATED_WORK: _NEVER, Kind.METHODS: -2, Kind.CAPTION: -1.5},
    "Limitations": {Kind.INTRODUCTION: -2, Kind.RELATED_WORK: _NEVER, Kind.METHODS: -1, Kind.RESULTS: -1},
    "Settings": {Kind.INTRODUCTION: -1.5, Kind.RELATED_WORK: _NEVER, Kind.DISCUSSION: -1.5, Kind.CONCLUSION: -1.5},
    "Baselines": {Kind.INTRODUCTION: -1, Kind.RELATED_WORK: -2, Kind.DISCUSSION: -1},
    "Contributions": {Kind.RELATED_WORK: -2, Kind.METHODS: -1.5, Kind.RESULTS: -1.5, Kind.CAPTION: _NEVER},
    "Motivations": {Kind.RELATED_WORK: -1, Kind.METHODS: -1, Kind.CAPTION: _NEVER},
    "Challenges": {Kind.METHODS: -1, Kind.RESULTS: -1, Kind.CAPTION: _NEVER},
}


def section_offset(criterion: str, kind: Kind | None) -> float:
    """What to add to a head's log-odds. ``None`` is a sentence with no paper."""
    if kind is None:
        return _ALONE.get(criterion, 0.0)
    if kind is Kind.BACK and criterion != "Reproducibility":
        return _NEVER
    return _IN_ANY_PAPER.get(criterion, 0.0) + _BY_SECTION.get(criterion, {}).get(kind, 0.0)
