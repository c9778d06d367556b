"""Logistic regression for each output, on the features that inference computes."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from certnano.assertions.cues import find_cues
from certnano.assertions.heads import SCALE, features
from certnano.assertions.wording import Wording
from certnano.model.assertion import Aspect, Role
from certnano.training.assertions import corpora
from certnano.training.assertions.corpora import Part, RoleExample

_FEWEST_ROLE_USES = 4
_FEWEST_ASPECT_USES = 2


@dataclass(frozen=True, slots=True)
class Head:
    weights: dict[str, float]
    bias: float


def text_features(text: str) -> set[str]:
    wording = Wording.of(text)
    return features(wording.without_asides().words, find_cues(wording))


def fit(
    examples: Sequence[set[str]],
    labels: Sequence[bool],
    *,
    fewest_uses: int,
    inverse_penalty: float,
    weights: Sequence[float] | None = None,
) -> Head:
    """Without ``weights``, the two classes weigh the same."""
    uses = Counter(feature for found in examples for feature in found)
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform(
        {feature: len(found) ** -0.5 for feature in sorted(found) if uses[feature] >= fewest_uses} for found in examples
    )
    model = LogisticRegression(C=inverse_penalty, class_weight=None if weights else "balanced", max_iter=1000)
    model.fit(matrix, labels, sample_weight=weights)
    return Head(dict(zip(vectoriser.feature_names_, model.coef_[0].tolist(), strict=True)), float(model.intercept_[0]))


def _role_examples(data: Path) -> Iterator[tuple[RoleExample, float]]:
    """Each with its weight, which is lower where a set's labels fit the roles less well."""
    for examples, weight in (
        (corpora.scidt_sentences(data, Part.TRAIN), 2.0),
        (corpora.csabstruct_sentences(data, Part.TRAIN), 0.6),
        (corpora.scicite_sentences(data, Part.TRAIN), 0.6),
        (corpora.main_claims(data, Part.TRAIN), 0.5),
    ):
        yield from ((example, weight) for example in examples if example.role is not Role.OTHER)


def fit_roles(data: Path) -> dict[str, Head]:
    rows = [(text_features(example.text), example.role, weight) for example, weight in _role_examples(data)]
    heads = {}
    for role, among in ((Role.CLAIM, rows), (Role.AIM, [row for row in rows if row[1] is not Role.CLAIM])):
        heads[f"role:{role}"] = fit(
            [row[0] for row in among],
            [row[1] is role for row in among],
            fewest_uses=_FEWEST_ROLE_USES,
            inverse_penalty=4.0,
            weights=[row[2] for row in among],
        )
    return heads


def fit_aspects(data: Path) -> dict[str, Head]:
    """For each aspect, whether it is present and, if so, whether it is put uncertainly."""
    rows = [(text_features(example.text), example.certain) for example in corpora.aspect_findings(data, Part.TRAIN)]
    heads = {}
    for aspect in Aspect:
        present = [row for row in rows if aspect in row[1]]
        for output, among, labels in (
            ("present", rows, [aspect in row[1] for row in rows]),
            ("uncertain", present, [not row[1][aspect] for row in present]),
        ):
            heads[f"{aspect}:{output}"] = fit(
                [row[0] for row in among], labels, fewest_uses=_FEWEST_ASPECT_USES, inverse_penalty=3.0
            )
    return heads


def save(heads: dict[str, Head], path: Path) -> None:
    """Write an ``.npz`` without timestamps, so that the same weights give the same file."""
    names = sorted({name for head in heads.values() for name in head.weights})
    columns = [[*(head.weights.get(name, 0.0) for name in names), head.bias] for head in heads.values()]
    arrays: dict[str, NDArray[np.generic]] = {
        "features": np.frombuffer("\n".join(names).encode(), dtype=np.uint8),
        "outputs": np.array(list(heads)),
        "weights": np.rint(np.array(columns).T * SCALE).astype(np.int16),
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in arrays.items():
            buffer = io.BytesIO()
            np.save(buffer, array)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED)
