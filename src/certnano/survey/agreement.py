"""Holley and Guilford's G for each statement, with Landis and Koch's bands and the majority's choice."""

from dataclasses import dataclass

from certnano.model.certainty import Category
from certnano.survey.answers import Survey
from certnano.survey.scales import as_category

POOR = "poor"
DOUBLE = "doubly classified"
# Each band with its lowest G in hundredths.
BANDS = {"almost perfect": 81, "substantial": 61, "moderate": 41, "fair": 21}


@dataclass(frozen=True, slots=True, kw_only=True)
class Agreement:
    statement: str
    answers: int
    counts: dict[str, int]
    g: dict[str, float]
    agreed: tuple[str, ...]
    """The categories on which agreement is at least fair."""
    band: str
    majority: str | None
    """The most chosen category; none if there is a tie."""
    label: Category | None
    """The majority's place among A, B and C, if the scale's order is known."""


def band(hundredths: int) -> str:
    return next((name for name, lowest in BANDS.items() if hundredths >= lowest), POOR)


def measure_agreement(survey: Survey) -> list[Agreement]:
    return [
        _agreement(survey, statement, dict(zip(survey.categories, counts, strict=True)))
        for statement, counts in zip(survey.statements, survey.counts.tolist(), strict=True)
    ]


def _agreement(survey: Survey, statement: str, counts: dict[str, int]) -> Agreement:
    answers, choices = sum(counts.values()), len(counts)
    # G = (p - 1/k) / (1 - 1/k). The bands are for two decimals; whole numbers round a half up without float error.
    above_chance, scale = {name: choices * count - answers for name, count in counts.items()}, answers * (choices - 1)
    bands = {name: band((200 * excess + scale) // (2 * scale)) for name, excess in above_chance.items()}
    agreed = tuple(name for name, found in bands.items() if found != POOR)
    most = max(counts.values())
    leaders = [name for name, count in counts.items() if count == most]
    majority = leaders[0] if len(leaders) == 1 else None
    return Agreement(
        statement=statement,
        answers=answers,
        counts=counts,
        g={name: excess / scale for name, excess in above_chance.items()},
        agreed=agreed,
        band=DOUBLE if len(agreed) > 1 else bands[leaders[0]],
        majority=majority,
        label=as_category(survey.categories.index(majority), choices) if majority and survey.ordered else None,
    )
