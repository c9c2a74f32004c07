"""Occurrences as a classifier sees them: handcrafted features, a window of word vectors, or both."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from vsdb.embeddings.sets import look_up
from vsdb.store import Store
from vsdb.wsd.methods.classifiers.features import count_matrix, hashed

WINDOW = 11
Indices = NDArray[np.intp]
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Matrix:
    """A row an occurrence: sparse counts, then dense vectors. Either part may have no columns."""

    counts: sparse.csr_matrix
    vectors: Floats

    def __len__(self) -> int:
        return len(self.vectors)

    def rows(self, indices: Indices) -> Matrix:
        return Matrix(self.counts[indices], self.vectors[indices])

    def columns(self, indices: Indices) -> Matrix:
        """With only these columns of the counts."""
        return Matrix(self.counts[:, indices], self.vectors)

    def joined(self) -> sparse.csr_matrix | Floats:
        """Both parts side by side, as scikit-learn takes them."""
        if not self.vectors.shape[1]:
            return self.counts
        if not self.counts.shape[1]:
            return self.vectors
        return sparse.hstack([self.counts, sparse.csr_matrix(self.vectors)], format="csr")

    def gram(self) -> Floats:
        """The dot product of every pair of rows."""
        vectors = self.vectors.astype(np.float64)
        gram: Floats = (self.counts @ self.counts.T).toarray() + vectors @ vectors.T
        return gram


class Representation:
    """The rows of `read_features`, made ready to be cut into a `Matrix` for each lemma.

    `embeddings` names the vectors for the window; with `buckets`, the handcrafted features are hashed.
    """

    def __init__(
        self, store: Store, table: pa.Table, handcrafted: bool, embeddings: str | None, buckets: int | None
    ) -> None:
        self._features = table["features"] if handcrafted else None
        if handcrafted and buckets:
            self._features = pa.chunked_array([hashed(store, self._features, buckets).combine_chunks()])
        self._windows = np.zeros((len(table), WINDOW), np.intp)
        self._vectors: Floats = np.zeros((1, 0), np.float32)
        if embeddings is not None:
            words = pc.list_flatten(table["words"])
            forms = words.unique().drop_null()
            vectors = look_up(store, embeddings, forms)
            self._vectors = np.vstack([vectors, np.zeros((1, vectors.shape[1]), np.float32)])
            self._windows = pc.index_in(words, forms).fill_null(len(forms)).to_numpy().reshape(-1, WINDOW)

    def matrix(self, rows: Sequence[int], names: pa.Array | None = None) -> tuple[Matrix, pa.Array]:
        """These rows, and the names of the columns of their counts: `names`, else the features that occur."""
        vectors = self._vectors[self._windows[rows]].reshape(len(rows), WINDOW * self._vectors.shape[1])
        if self._features is None:
            return Matrix(sparse.csr_matrix((len(rows), 0), dtype=np.float32), vectors), pa.array(
                [], pa.string()
            )
        counts, names = count_matrix(self._features.take(rows), names)
        return Matrix(counts, vectors), names


def anova_f(counts: sparse.csr_matrix, labels: Indices) -> Floats:
    """Each column's ANOVA F-value for the labels; 0 for a constant one."""
    from sklearn.feature_selection import f_classif

    counts = counts.astype(np.float64)
    varying = np.flatnonzero((counts.max(axis=0) - counts.min(axis=0)).toarray())
    values = np.zeros(counts.shape[1])
    if len(varying) and 1 < len(np.unique(labels)) < len(labels):
        with np.errstate(divide="ignore"):
            # With no variance within the senses the value is infinite, and rounding may flip its sign.
            values[varying] = np.abs(f_classif(counts[:, varying], labels)[0])
    return values


def used_columns(training: Matrix, labels: Indices, best: int | None) -> Indices:
    """The columns of the counts that occur in the training rows; with `best`, so many by ANOVA F-value."""
    used = np.flatnonzero(training.counts.getnnz(axis=0))
    if best is None or len(used) <= best:
        return used
    return np.sort(used[np.argsort(-anova_f(training.counts[:, used], labels), kind="stable")[:best]])
