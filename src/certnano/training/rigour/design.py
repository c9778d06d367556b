"""Sentences as matrices, and the way back from fitted coefficients to the table that ships."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certnano.encoders.sources import locate
from certnano.rigour.features import extract, stem, words

Matrix = NDArray[np.float32]

MIN_PAIR_COUNT = 5
TERM_SCALE = 0.26
VECTOR_SCALE = 0.8
CUE_SCALE = 0.3
CUE_PAIR_SCALE = 0.08
"""The scales set how much the one L2 penalty holds back each kind of feature."""


@dataclass(frozen=True, kw_only=True)
class Design:
    """A stem's weight is its own coefficient plus a linear function of its word vector, so that a word which training
    never saw borrows from its neighbours. The two are added up before shipping: no vector is needed to label."""

    terms: list[str]
    """Stems first, in the order of ``vectors``."""
    cues: list[str]
    term_matrix: Any
    cue_matrix: Any
    term_scales: Matrix
    cue_scales: Matrix
    vectors: Matrix

    def has_cue(self, names: Sequence[str]) -> NDArray[np.bool_]:
        return np.asarray(self.cue_matrix[:, [self.cues.index(name) for name in names]].sum(axis=1)).ravel() > 0

    def features(self, rows: NDArray[np.intp]) -> Any:
        from scipy.sparse import hstack

        terms = self.term_matrix[rows]
        meaning = terms[:, : len(self.vectors)] @ self.vectors
        blocks = [terms.multiply(self.term_scales), meaning, self.cue_matrix[rows].multiply(self.cue_scales)]
        return hstack(blocks, format="csr", dtype=np.float64)

    def weights(self, coefficients: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Of terms and of cues, given the coefficients of ``features``."""
        own, shared, cues = np.split(coefficients, np.cumsum([len(self.terms), self.vectors.shape[1]]))
        terms = own * self.term_scales
        terms[: len(self.vectors)] += self.vectors @ shared
        return terms, cues * self.cue_scales


def build_design(texts: Sequence[str]) -> Design:
    term_rows, cue_rows = zip(*map(extract, texts), strict=True)
    term_counts = Counter(term for row in term_rows for term in row)
    vectors = _stem_vectors(texts)
    terms = [*vectors, *sorted(term for term, count in term_counts.items() if " " in term and count >= MIN_PAIR_COUNT)]
    cues = sorted({cue for row in cue_rows for cue in row})
    rarity = 1 + np.log(len(texts) / np.array([1 + term_counts[term] for term in terms]))
    lengths = np.sqrt([max(len(row), 1) for row in term_rows])
    return Design(
        terms=terms,
        cues=cues,
        term_matrix=_incidence(term_rows, terms, 1 / lengths),
        cue_matrix=_incidence(cue_rows, cues, np.ones(len(texts))),
        term_scales=(TERM_SCALE * rarity).astype(np.float32),
        cue_scales=np.array([CUE_PAIR_SCALE if "+" in cue else CUE_SCALE for cue in cues], dtype=np.float32),
        vectors=VECTOR_SCALE * np.array(list(vectors.values()), dtype=np.float32),
    )


def _incidence(rows: Sequence[Iterable[str]], features: Sequence[str], values: NDArray[np.float64]) -> Any:
    from scipy.sparse import csr_matrix

    index = {feature: column for column, feature in enumerate(features)}
    columns = [sorted(index[feature] for feature in row if feature in index) for row in rows]
    counts = [len(row) for row in columns]
    data = (np.repeat(values, counts), [column for row in columns for column in row], np.cumsum([0, *counts]))
    return csr_matrix(data, shape=(len(rows), len(features)), dtype=np.float32)


def _stem_vectors(texts: Sequence[str]) -> dict[str, Matrix]:
    """From the default encoder's word-piece table, for the corpus's repeated words and the table's whole words."""
    import onnx
    from tokenizers import Tokenizer

    source = locate(None)
    tensors = {t.name: t for t in onnx.load(source.weights[0]).graph.initializer if "word_embeddings" in t.name}
    table = onnx.numpy_helper.to_array(max(tensors.values(), key=lambda tensor: len(tensor.dims))).astype(np.float32)
    tokenizer = Tokenizer.from_file(str(source.tokenizer))
    tokenizer.no_padding()
    counts = Counter(word for text in texts for word in words(text))
    known = {word for word, count in counts.items() if count > 1}
    known.update(piece for piece in tokenizer.get_vocab() if piece.isascii() and piece.isalpha())
    forms = defaultdict(list)
    for word in sorted(known):
        if pieces := tokenizer.encode(word, add_special_tokens=False).ids:
            forms[stem(word)].append(table[pieces].mean(axis=0))
    stems = sorted(forms)
    vectors = np.array([np.mean(forms[name], axis=0) for name in stems])
    vectors -= vectors.mean(axis=0)
    return dict(zip(stems, vectors / np.linalg.norm(vectors, axis=1).mean(), strict=True))
