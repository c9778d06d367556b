"""Logistic regression for each output, on the features that inference computes."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from certnano.assertions.aspects import text_tokens
from certnano.assertions.heads import SCALE, features
from certnano.model.assertion import Aspect, Role
from certnano.training.assertions import corpora
from certnano.training.assertions.corpora import Part, RoleExample

Weights = NDArray[np.int16]

_ROLE_BUCKETS = 2**18
_ASPECT_BUCKETS = 2**16


def vectorise(texts: Sequence[str], buckets: int) -> csr_matrix:
    clauses = [text_tokens(text) for text in texts]
    columns = features(clauses, buckets)
    lengths = np.array(list(map(len, clauses)))
    rows = np.repeat(np.arange(len(clauses)), lengths * columns.shape[1])
    return csr_matrix((lengths[rows] ** -0.5, (rows, columns.ravel())), shape=(len(clauses), buckets))


def fit(
    matrix: csr_matrix,
    labels: NDArray[np.bool_],
    *,
    fewest_uses: int,
    inverse_penalty: float,
    weights: NDArray[np.float64] | None = None,
) -> Weights:
    """One output's weights, with the bias last. Without ``weights``, the two classes weigh the same."""
    used = np.flatnonzero(matrix.getnnz(axis=0) >= fewest_uses)
    model = LogisticRegression(C=inverse_penalty, class_weight="balanced" if weights is None else None, max_iter=1000)
    model.fit(matrix[:, used], labels, sample_weight=weights)
    column = np.zeros(matrix.shape[1] + 1)
    column[used], column[-1] = model.coef_[0], model.intercept_[0]
    return np.asarray(np.rint(column * SCALE), dtype=np.int16)


def _role_examples(data: Path) -> Iterator[tuple[RoleExample, float]]:
    """Each with its weight, which is lower where a set's labels fit the roles less well."""
    for examples, weight in (
        (corpora.scidt_sentences(data, Part.TRAIN), 2.0),
        (corpora.csabstruct_sentences(data, Part.TRAIN), 0.6),
        (corpora.scicite_sentences(data, Part.TRAIN), 0.6),
        (corpora.main_claims(data, Part.TRAIN), 0.5),
        (corpora.sentences_by_section(data / "papers" / "jats"), 0.6),
    ):
        yield from ((example, weight) for example in examples if example.role is not Role.OTHER)


def fit_roles(data: Path) -> Weights:
    examples = list(_role_examples(data))
    matrix = vectorise([example.text for example, _ in examples], _ROLE_BUCKETS)
    weights = np.array([weight for _, weight in examples])
    claim, aim = (np.array([example.role is role for example, _ in examples]) for role in (Role.CLAIM, Role.AIM))
    return np.column_stack(
        [
            fit(matrix, claim, fewest_uses=3, inverse_penalty=2.0, weights=weights),
            fit(matrix[~claim], aim[~claim], fewest_uses=3, inverse_penalty=2.0, weights=weights[~claim]),
        ]
    )


def fit_aspects(data: Path) -> Weights:
    examples = list(corpora.aspect_findings(data, Part.TRAIN))
    matrix = vectorise([example.text for example in examples], _ASPECT_BUCKETS)
    columns = []
    for aspect in Aspect:
        present = np.array([aspect in example.certain for example in examples])
        uncertain = np.array([example.certain.get(aspect) is False for example in examples])
        columns.append(fit(matrix, present, fewest_uses=2, inverse_penalty=2.0))
        columns.append(fit(matrix[present], uncertain[present], fewest_uses=2, inverse_penalty=2.0))
    return np.column_stack(columns)


def save(heads: Mapping[str, Weights], path: Path) -> None:
    """Write an ``.npz`` without timestamps, so that the same weights give the same file."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, weights in heads.items():
            buffer = io.BytesIO()
            np.save(buffer, weights)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED)
