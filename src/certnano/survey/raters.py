"""Cohen's kappa and the mean rating, for a survey with two raters."""

from dataclasses import dataclass
from statistics import fmean

from sklearn.metrics import cohen_kappa_score

from certnano.survey.answers import Answer, Survey
from certnano.survey.scales import number


@dataclass(frozen=True, slots=True, kw_only=True)
class RaterAgreement:
    group: str | None
    """None for all groups together."""
    statements: int
    """Those that both raters rated."""
    mean_rating: float | None
    """Over every rating in the group; none unless the categories are numbers."""
    same_answer: float | None
    kappa: float | None
    """None where it is undefined: no shared statement, or one category throughout."""


def compare_raters(survey: Survey) -> list[RaterAgreement]:
    """A row for each group and one for all. Empty unless there are exactly two raters."""
    raters = sorted({answer.rater for answer in survey.answers})
    if len(raters) != 2:
        return []
    groups: dict[str, list[Answer]] = {}
    for answer in survey.answers:
        if answer.group:
            groups.setdefault(answer.group, []).append(answer)
    return [_compare(group, answers, raters) for group, answers in (*groups.items(), (None, list(survey.answers)))]


def _compare(group: str | None, answers: list[Answer], raters: list[str]) -> RaterAgreement:
    first, second = ({one.statement: one.category for one in answers if one.rater == rater} for rater in raters)
    pairs = [(category, second[statement]) for statement, category in first.items() if statement in second]
    ratings = [rating for answer in answers if (rating := number(answer.category)) is not None]
    varied = len({category for pair in pairs for category in pair}) > 1
    return RaterAgreement(
        group=group,
        statements=len(pairs),
        mean_rating=fmean(ratings) if len(ratings) == len(answers) else None,
        same_answer=fmean(one == other for one, other in pairs) if pairs else None,
        kappa=float(cohen_kappa_score(*map(list, zip(*pairs, strict=True)))) if varied else None,
    )
