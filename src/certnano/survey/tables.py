"""The results as flat tables, which become both the CSV files and the page's tables."""

from collections.abc import Callable, Iterator
from dataclasses import asdict

from certnano.survey.agreement import BANDS, DOUBLE, POOR
from certnano.survey.analysis import Results, SurveyResults

Row = dict[str, object]


def tables(results: Results) -> dict[str, list[Row]]:
    """Each table under its file's name, without the extension."""
    by_survey: dict[str, Callable[[SurveyResults], Iterator[Row]]] = {
        "agreement": _agreement,
        "bands": bands,
        "statements": _statements,
        "components": _components,
        "indices": _indices,
        "raters": lambda survey: map(asdict, survey.raters),
    }
    return {
        **{
            name: [{"survey": survey.name, **row} for survey in results.surveys for row in rows(survey)]
            for name, rows in by_survey.items()
        },
        "spearman": list(map(asdict, results.spearman.pairs)),
        "jaccard": list(map(asdict, results.jaccard)),
    }


def labels(results: Results, survey: SurveyResults) -> list[Row]:
    """The majority's labels, as ``certnano train`` and ``evaluate`` read them."""
    return [
        {"text": results.texts[row.statement], "category": row.label}
        for row in survey.agreement
        if row.label and row.statement in results.texts
    ]


def bands(survey: SurveyResults) -> Iterator[Row]:
    """As Tables 3 to 5 of the certainty paper. A doubly classified statement stands under each of its categories."""
    members: dict[tuple[str, str | None], list[str]] = {}
    for row in survey.agreement:
        for agreed in row.agreed or (None,):
            members.setdefault((row.band, agreed), []).append(row.statement)
    for band in (*BANDS, POOR, DOUBLE):
        for category in (*survey.categories, None):
            if names := members.get((band, category)):
                share = len(names) / survey.statements
                yield {"band": band, "category": category, "count": len(names), "share": share, "statements": names}


def _agreement(survey: SurveyResults) -> Iterator[Row]:
    for row in survey.agreement:
        for category, g in row.g.items():
            yield {"statement": row.statement, "category": category, "count": row.counts[category], "g": g}


def _statements(survey: SurveyResults) -> Iterator[Row]:
    for row in survey.agreement:
        yield {
            "statement": row.statement,
            "answers": row.answers,
            "band": row.band,
            "agreed": row.agreed,
            "majority": row.majority,
            "label": row.label,
            "cluster": survey.clustering.members[row.statement],
        }


def component_rows(survey: SurveyResults) -> dict[str, list[float]]:
    """As Table 6 of the certainty paper, with Horn's thresholds below."""
    if not (found := survey.components):
        return {}
    return {
        **{f"loading of {category}": loadings for category, loadings in found.loadings.items()},
        "variance": found.variances,
        "standard deviation": found.standard_deviations,
        "proportion of variance": found.proportions,
        "cumulative proportion": found.cumulative,
        "chance variance, mean": found.chance_mean,
        "chance variance, 95th percentile": found.chance_percentile,
    }


def _components(survey: SurveyResults) -> Iterator[Row]:
    for measure, values in component_rows(survey).items():
        for component, value in enumerate(values, start=1):
            yield {"measure": measure, "component": component, "value": value}


def _indices(survey: SurveyResults) -> Iterator[Row]:
    for vote in survey.clustering.votes:
        for k, score in vote.scores.items():
            yield {"index": vote.index, "k": k, "score": score, "vote": k == vote.k}
