"""The whole analysis of a study. Its records are also the layout of ``results.json``."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from threadpoolctl import threadpool_limits

from certnano.survey.agreement import Agreement, measure_agreement
from certnano.survey.answers import Matrix, Study, Survey
from certnano.survey.clusters import Clustering, Overlap, cluster, overlaps
from certnano.survey.components import Components, principal_components
from certnano.survey.correlation import Correlations, correlate
from certnano.survey.raters import RaterAgreement, compare_raters

_FEW_ANSWERS = 5
_UNEVEN = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    seed: int = 0
    k: int | None = None
    """Cluster every survey into this many, whatever the indices choose."""
    shares: bool = False
    """Correlations and components of shares of answers, where the paper used raw counts."""
    standardise: bool = False
    """Scale each category to unit variance before clustering, as the paper describes. It magnifies rare categories."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SurveyResults:
    name: str
    categories: tuple[str, ...]
    ordered: bool
    statements: int
    answers: int
    agreement: list[Agreement]
    components: Components | None
    clustering: Clustering
    raters: list[RaterAgreement]


@dataclass(frozen=True, slots=True, kw_only=True)
class Results:
    format: int = 1
    options: Options
    notes: tuple[str, ...]
    surveys: tuple[SurveyResults, ...]
    spearman: Correlations
    jaccard: tuple[Overlap, ...]
    texts: dict[str, str]


def analyse(study: Study, options: Options | None = None) -> Results:
    options = options or Options()
    tables = [survey.shares if options.shares else survey.counts.astype(np.float64) for survey in study.surveys]
    with threadpool_limits(1):  # k-means adds in another order on more threads, which changes the last digits.
        surveys = tuple(_survey(survey, table, options) for survey, table in zip(study.surveys, tables, strict=True))
    return Results(
        options=options,
        notes=(*study.notes, *(note for one in surveys for note in _cautions(one, options, study))),
        surveys=surveys,
        spearman=correlate(study.surveys, tables),
        jaccard=tuple(
            overlap
            for first, second in combinations(surveys, 2)
            for overlap in overlaps(first.name, first.clustering, second.name, second.clustering)
        ),
        texts=study.texts,
    )


def _survey(survey: Survey, table: Matrix, options: Options) -> SurveyResults:
    return SurveyResults(
        name=survey.name,
        categories=survey.categories,
        ordered=survey.ordered,
        statements=len(survey.statements),
        answers=int(survey.counts.sum()),
        agreement=measure_agreement(survey),
        components=principal_components(table, survey.categories, options.seed),
        clustering=cluster(survey, seed=options.seed, k=options.k, standardise=options.standardise),
        raters=compare_raters(survey),
    )


def _cautions(survey: SurveyResults, options: Options, study: Study) -> Iterator[str]:
    name, answers = survey.name, [row.answers for row in survey.agreement]
    if not survey.ordered:
        yield f"{name}: the order of the categories is unknown, so there are no A, B and C labels. Give --categories."
    if np.median(answers) < _FEW_ANSWERS:
        yield f"{name}: most statements have under {_FEW_ANSWERS} answers, too few to trust G or the clusters."
    if max(answers) > _UNEVEN * min(answers) and not options.shares:
        yield (
            f"{name}: statements have {min(answers)} to {max(answers)} answers, which distorts correlations and "
            "components of raw counts. Compare with --shares."
        )
    if survey.components is None:
        yield f"{name}: every statement was answered alike, so there are no components."
    unlabelled = sum(row.label is None or row.statement not in study.texts for row in survey.agreement)
    if study.texts and survey.ordered and unlabelled:
        yield f"{name}: {unlabelled} of {survey.statements} statements are tied or have no text, and get no label."
