import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.survey.readers import as_csv, simulate

pytest.importorskip("sklearn")
pytest.importorskip("matplotlib")

from certnano.errors import InputError
from certnano.survey import Options, Survey, analyse, read_study
from certnano.survey.agreement import measure_agreement
from certnano.survey.clusters import cluster
from certnano.survey.components import principal_components


def survey_of(counts):
    counts = np.array(counts)
    categories, statements = (tuple(map(str, range(1, size + 1))) for size in reversed(counts.shape))
    return Survey(name="S", categories=categories, ordered=True, statements=statements, counts=counts)


@pytest.mark.parametrize(
    ("counts", "g", "band", "label"),
    [
        ([10, 0, 0], 1, "almost perfect", "A"),
        ([2, 6, 2], -0.2, "fair", "B"),
        ([4, 4, 4], 0, "poor", None),
        ([0, 11, 12, 0], -1 / 3, "doubly classified", "C"),
        ([241, 159], 0.205, "fair", "A"),
        ([2, 8], -0.6, "moderate", "C"),
    ],
)
def test_agreement(counts, g, band, label):
    (row,) = measure_agreement(survey_of([counts]))
    assert (row.g["1"], row.band, row.label) == (pytest.approx(g), band, label)


@given(st.lists(st.integers(0, 50), min_size=2, max_size=6).filter(any), st.integers(2, 9))
def test_g_depends_on_shares_alone_and_sums_to_zero(counts, factor):
    few, many = measure_agreement(survey_of([counts, [count * factor for count in counts]]))
    assert (few.g, few.band) == (pytest.approx(many.g), many.band)
    assert sum(few.g.values()) == pytest.approx(0)


@pytest.mark.parametrize(("kinds", "choices"), [(2, 2), (2, 4), (3, 3), (3, 4), (4, 4), (4, 5)])
def test_the_true_number_of_categories_is_recovered(kinds, choices):
    found = cluster(survey_of(simulate(kinds=kinds, choices=choices)), seed=0)
    assert (found.chosen_k, len(found.votes)) == (kinds, 13)
    assert list(found.members.values())[:kinds] == list(range(1, kinds + 1))


def test_unanimous_readers_need_no_vote():
    survey = survey_of(np.eye(3, dtype=int).repeat(4, axis=0) * 10)
    assert cluster(survey, seed=0).chosen_k == 3
    with pytest.raises(InputError, match="only 3 different profiles"):
        cluster(survey, seed=0, k=4)


def test_horn_retains_one_shared_factor_and_no_noise():
    random = np.random.default_rng(1)
    noise = random.normal(size=(200, 4))
    assert principal_components(noise, "abcd", seed=0).retained == 0
    assert principal_components(noise + random.normal(size=(200, 1)), "abcd", seed=0).retained == 1


def test_surveys_of_the_same_statements_share_their_clusters(read):
    results = analyse(read(as_csv(a=simulate(kinds=2, choices=2), b=simulate(kinds=2, choices=3))))
    assert [overlap.jaccard for overlap in results.jaccard] == [1, 0, 0, 1]


def test_two_raters_get_kappa_and_means_for_each_group(read):
    ratings = {"strong": ["44", "55", "45", "55"], "weak": ["22", "22"]}
    rows = [
        f"{group}{number},{rater},{rating},{group}"
        for group, pairs in ratings.items()
        for number, pair in enumerate(pairs)
        for rater, rating in zip("ab", pair, strict=True)
    ]
    strong, weak, both = analyse(read("\n".join(["statement,rater,category,group", *rows]))).surveys[0].raters
    assert (strong.mean_rating, strong.kappa) == (4.625, pytest.approx(0.5))
    assert (weak.mean_rating, weak.kappa, weak.same_answer) == (2, None, 1)
    assert (both.group, both.statements) == (None, 6)


@pytest.fixture(scope="module")
def paper(data):
    return analyse(read_study(data / "certainty" / "survey-counts.csv"), Options(k=3))


def test_the_papers_principal_components(paper):
    found = paper.surveys[0].components
    assert found.variances == pytest.approx([2.238, 1.275, 0.382, 0.105], abs=5e-4)
    assert found.loadings["high"] == pytest.approx([0.620, -0.235, 0.185, 0.725], abs=5e-4)
    assert found.loadings["low"] == pytest.approx([-0.436, -0.546, 0.716, 0.013], abs=5e-4)


def test_the_papers_correlations(paper):
    rho = {frozenset((pair.first, pair.second)): round(pair.rho, 2) for pair in paper.spearman.pairs}
    published = {
        ("S1-high", "S2-relatively high"): 0.81,
        ("S1-high", "S3-1"): 0.72,
        ("S2-relatively high", "S3-1"): 0.79,
        ("S1-medium low", "S3-3"): 0.78,
        ("S2-relatively low", "S3-3"): 0.81,
        ("S1-medium low", "S2-relatively low"): 0.83,
        ("S1-medium high", "S3-2"): 0.55,
    }
    assert {pair: rho[frozenset(pair)] for pair in published} == published


@pytest.mark.parametrize(
    ("name", "band", "statements"),
    [
        ("S1", "almost perfect", [29]),
        ("S1", "substantial", [5, 25, 27, 30]),
        ("S1", "moderate", [4, 19, 21, 28, 35, 36, 37, 40, 42, 44, 45]),
        ("S1", "poor", [13]),
        ("S1", "doubly classified", [7, 23, 24, 31, 32, 41, 43]),
        ("S3", "almost perfect", [3, 15]),
        ("S3", "substantial", [27, 28, 29, 38, 42]),
        ("S3", "moderate", [2, 4, 16, 17, 23, 25, 26, 30, 33, 34, 35, 37, 40, 41, 43]),
        ("S3", "poor", [5, 7, 14, 39]),
        ("S3", "doubly classified", []),
    ],
)
def test_the_papers_bands(paper, name, band, statements):
    (survey,) = (survey for survey in paper.surveys if survey.name == name)
    assert [int(row.statement) for row in survey.agreement if row.band == band] == statements
