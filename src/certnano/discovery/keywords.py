"""Words that tell papers of high rigour from those of low."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from certnano.discovery.papers import Classes
from certnano.discovery.permutation import SIGNIFICANCE, Floats, p_values, with_shuffles
from certnano.discovery.vocabulary import content_words
from certnano.errors import InputError, require_extra
from certnano.rigour.features import stem

MIN_PAPERS = 3
KEPT_SHARE = 0.1
"""James et al. keep the top tenth of the words by mutual information."""

_MIN_KEPT = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Keyword:
    keyword: str
    rigour: str
    """The class that it is commoner in: high or low."""
    mutual_information: float
    """With the label, in nats."""
    coefficient: float
    """In a logistic regression on all the kept words; positive points to high rigour."""
    high_share: float
    low_share: float
    p: float
    """Corrected for every word tested."""
    significant: bool


def find_keywords(texts: Sequence[str], classes: Classes, *, seed: int) -> list[Keyword]:
    """The kept words, most informative first. A word counts once a paper, in whatever inflection."""
    require_extra("gritlm", "sklearn", purpose="Finding keywords")
    from sklearn.linear_model import LogisticRegression

    words, presence = _presence(texts)
    totals = np.asarray(presence.sum(axis=0), dtype=np.float64).T
    in_high = presence.T @ with_shuffles(classes, seed)
    high, low = int(classes.sum()), int((~classes).sum())
    information = mutual_information(in_high.astype(np.float64), totals, high, low)
    p = p_values(information)
    count = max(round(KEPT_SHARE * len(words)), _MIN_KEPT, int((p < SIGNIFICANCE).sum()))
    kept = np.argsort(-information[:, 0].round(12), kind="stable")[:count]
    coefficients = LogisticRegression(max_iter=1000).fit(presence[:, kept], classes).coef_[0]
    high_shares, low_shares = in_high[:, 0] / high, (totals[:, 0] - in_high[:, 0]) / low
    return [
        Keyword(
            keyword=words[index],
            rigour="high" if high_shares[index] > low_shares[index] else "low",
            mutual_information=round(float(information[index, 0]), 4),
            coefficient=round(float(coefficient), 3),
            high_share=round(float(high_shares[index]), 3),
            low_share=round(float(low_shares[index]), 3),
            p=float(p[index]),
            significant=bool(p[index] < SIGNIFICANCE),
        )
        for index, coefficient in zip(kept, coefficients, strict=True)
    ]


def mutual_information(in_high: Floats, totals: Floats, high: int, low: int) -> Floats:
    """Of a word's presence and the label, from how many papers hold the word in all and in the high class."""
    from scipy.special import entr

    papers = high + low
    in_low = totals - in_high
    joint = sum(entr(count / papers) for count in (in_high, in_low, high - in_high, low - in_low))
    marginal = sum(entr(count / papers) for count in (totals, papers - totals, high, low))
    information: Floats = np.maximum(marginal - joint, 0)
    return information


def _presence(texts: Sequence[str]) -> tuple[list[str], Any]:
    """Each stem's commonest form, and which papers hold which stem."""
    from sklearn.preprocessing import MultiLabelBinarizer

    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    stems = []
    for text in texts:
        words = sorted(set(content_words(text)))
        for word in words:
            forms[stem(word)][word] += 1
        stems.append(set(map(stem, words)))
    papers = Counter(name for row in stems for name in row)
    common = {name for name, count in papers.items() if count >= MIN_PAPERS}
    if not common:
        raise InputError(f"no word occurs in {MIN_PAPERS} papers or more; give more papers, or longer texts")
    binarizer = MultiLabelBinarizer(sparse_output=True)
    presence = binarizer.fit_transform([row & common for row in stems]).astype(np.float32)
    return [forms[name].most_common(1)[0][0] for name in binarizer.classes_], presence
