"""One word's classifier, retrained after every label, and the order in which it asks for more."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn import config_context

from vsdb.wsd.methods.classifiers.algorithms import SupportVectors
from vsdb.wsd.methods.classifiers.method import Svm
from vsdb.wsd.methods.classifiers.representation import Floats, Indices, Matrix

MAX_ROWS = SupportVectors.GRAM_ROWS


class Guesses(NamedTuple):
    """`probabilities` has a row an occurrence, and a column for each of the `senses` labelled so far."""

    senses: list[str]
    probabilities: Floats

    def best(self) -> list[str]:
        return [self.senses[column] for column in self.probabilities.argmax(axis=1)]

    def least_sure(self) -> Indices:
        """The rows by the margin between their two likeliest senses; as they came, until there are two."""
        if len(self.senses) < 2:
            return np.arange(len(self.probabilities))
        ranked = np.sort(self.probabilities, axis=1)
        return np.argsort(ranked[:, -1] - ranked[:, -2], kind="stable")


class Guesser:
    """The method `svm` on the handcrafted features of at most `MAX_ROWS` occurrences, a row each."""

    def __init__(self, counts: sparse.csr_matrix) -> None:
        solver = Svm().classifier().shared_solver(Matrix(counts, np.zeros((counts.shape[0], 0))))
        assert solver is not None
        self._solve = solver

    def guess(self, labels: Mapping[int, str], rows: Sequence[int]) -> Guesses:
        """Train on the rows that have `labels`, and answer for `rows`."""
        senses = sorted(set(labels.values()))
        if len(senses) < 2 or not rows:
            return Guesses(senses, np.ones((len(rows), len(senses))))
        columns = np.array([senses.index(sense) for sense in labels.values()])
        with config_context(assume_finite=True, skip_parameter_validation=True), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The number of unique classes")
            return Guesses(senses, self._solve(np.array(list(labels)), columns, np.array(rows)))
