"""The five classifiers. scikit-learn fits them; a fitted one is a few named arrays, and needs only numpy.

Labels count from 0, and there are at least two of them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from vsdb.wsd.methods.classifiers.representation import Floats, Indices, Matrix

Arrays = dict[str, NDArray[Any]]
# Given the rows to train on, their labels and the rows to answer, the probabilities of the latter.
FoldSolver = Callable[[Indices, Indices, Indices], Floats]


class Classifier:
    """A kind of classifier, with its settings."""

    def fit(self, x: Matrix, labels: Indices, seed: int) -> Arrays:
        raise NotImplementedError

    def probabilities(self, parameters: Arrays, x: Matrix) -> Floats:
        """A row an occurrence and a column a label."""
        raise NotImplementedError

    def shared_solver(self, x: Matrix) -> FoldSolver | None:
        """A quicker way to the same answers for many folds over the rows of `x`, if there is one."""
        return None


@dataclass(frozen=True)
class SupportVectors(Classifier):
    """A linear SVM for each pair of senses."""

    c: float
    # Margins are scaled by the SVM itself, so one slope serves for every lemma. Fitting it a lemma, as
    # Platt's method does, would need several examples of every sense. This one gives the least
    # cross-entropy on AnCora's nouns.
    SLOPE = 2.5
    GRAM_ROWS = 6000

    def fit(self, x: Matrix, labels: Indices, seed: int) -> Arrays:
        from sklearn.svm import SVC

        model = SVC(kernel="linear", C=self.c).fit(x.joined(), labels)
        weights = model.coef_.toarray() if sparse.issparse(model.coef_) else model.coef_
        return {"weights": weights.T.astype(np.float32), "bias": model.intercept_}

    def probabilities(self, parameters: Arrays, x: Matrix) -> Floats:
        return self._from_margins(_linear(parameters, x))

    def shared_solver(self, x: Matrix) -> FoldSolver | None:
        from sklearn.svm import SVC

        if len(x) > self.GRAM_ROWS:
            return None
        gram = x.gram()

        def solve(training: Indices, labels: Indices, tested: Indices) -> Floats:
            kernel = gram[:, training]
            model = SVC(kernel="precomputed", C=self.c, decision_function_shape="ovo", random_state=0)
            margins = model.fit(kernel[training], labels).decision_function(kernel[tested])
            return self._from_margins(margins.reshape(len(tested), -1))

        return solve

    def _from_margins(self, margins: Floats) -> Floats:
        """Couple the pairs' sigmoids as Price et al. (1995) do; the sense that wins the vote comes first."""
        pairs = margins.shape[1]
        senses = round((1 + np.sqrt(1 + 8 * pairs)) / 2)
        first, second = np.triu_indices(senses, 1)
        table = np.zeros((len(margins), senses, senses))
        table[:, first, second] = -margins if pairs == 1 else margins  # scikit-learn turns a lone pair round
        table[:, second, first] = -table[:, first, second]
        odds = 1 / np.exp(np.clip(-self.SLOPE * table, -50, 50)).sum(axis=2)
        rows, winners = np.arange(len(table)), (table > 0).sum(axis=2).argmax(axis=1)
        odds[rows, winners] = odds.max(axis=1) * (1 + 1e-6)
        probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
        return probabilities


@dataclass(frozen=True)
class LogisticRegression(Classifier):
    """Multinomial logistic regression with an L2 penalty."""

    c: float
    GRAM_ROWS = 2000

    def fit(self, x: Matrix, labels: Indices, seed: int) -> Arrays:
        model = self._fitted(x.joined().astype(np.float64), labels)
        return {"weights": model.coef_.T.astype(np.float32), "bias": model.intercept_}

    def probabilities(self, parameters: Arrays, x: Matrix) -> Floats:
        return _softmax(_linear(parameters, x))

    def shared_solver(self, x: Matrix) -> FoldSolver | None:
        if len(x) > min(self.GRAM_ROWS, x.counts.shape[1] + x.vectors.shape[1]):
            return None
        # The rows of the Gram matrix's factor are those of x, rotated into as many columns as there are
        # rows. The penalty is blind to rotation, so the model is the same.
        gram = x.gram()
        rotated = np.linalg.cholesky(gram + 1e-9 * (1 + gram.max()) * np.eye(len(x)))

        def solve(training: Indices, labels: Indices, tested: Indices) -> Floats:
            model = self._fitted(rotated[training], labels)
            return _softmax(rotated[tested] @ model.coef_.T + model.intercept_)

        return solve

    def _fitted(self, x: Any, labels: Indices) -> Any:
        from sklearn import linear_model

        return linear_model.LogisticRegression(C=self.c, max_iter=1000).fit(x, labels)


@dataclass(frozen=True)
class NaiveBayes(Classifier):
    """Multinomial on the counts and Gaussian on the vectors, with one prior."""

    # This share of the widest variance is added to all, since a sense with one example has none.
    VARIANCE_SMOOTHING = 0.1

    def fit(self, x: Matrix, labels: Indices, seed: int) -> Arrays:
        from sklearn.naive_bayes import GaussianNB, MultinomialNB

        parameters = {"prior": np.log(np.bincount(labels) / len(labels))}
        if x.counts.shape[1]:
            parameters["weights"] = MultinomialNB().fit(x.counts, labels).feature_log_prob_.T
        if x.vectors.var(axis=0).any():
            model = GaussianNB(var_smoothing=self.VARIANCE_SMOOTHING).fit(x.vectors, labels)
            parameters |= {"means": model.theta_, "variances": model.var_}
        return parameters

    def probabilities(self, parameters: Arrays, x: Matrix) -> Floats:
        scores = np.tile(parameters["prior"], (len(x), 1))
        if "weights" in parameters:
            scores += x.counts @ parameters["weights"]
        if "means" in parameters:
            for label, (mean, variance) in enumerate(
                zip(parameters["means"], parameters["variances"], strict=True)
            ):
                scores[:, label] -= (np.log(variance) + (x.vectors - mean) ** 2 / variance).sum(axis=1) / 2
        return _softmax(scores)


@dataclass(frozen=True)
class DecisionTree(Classifier):
    """A tree grown in full. A leaf's probabilities count one more example, shared out by the priors."""

    def fit(self, x: Matrix, labels: Indices, seed: int) -> Arrays:
        from sklearn.tree import DecisionTreeClassifier

        tree = DecisionTreeClassifier(random_state=seed).fit(x.joined(), labels).tree_
        examples = tree.n_node_samples[:, None]
        return {
            "children": np.stack([tree.children_left, tree.children_right]),
            "column": tree.feature,
            "threshold": tree.threshold,
            "probabilities": (tree.value[:, 0] * examples + tree.value[0]) / (examples + 1),
        }

    def probabilities(self, parameters: Arrays, x: Matrix) -> Floats:
        joined, nodes = x.joined(), np.zeros(len(x), np.intp)
        for _ in parameters["column"]:  # no path is longer than there are nodes
            rows = np.flatnonzero(parameters["children"][0, nodes] >= 0)
            if not len(rows):
                break
            at = nodes[rows]
            right = np.asarray(joined[rows, parameters["column"][at]]).ravel() > parameters["threshold"][at]
            nodes[rows] = parameters["children"][right.astype(np.intp), at]
        probabilities: Floats = parameters["probabilities"][nodes]
        return probabilities


@dataclass(frozen=True)
class Perceptron(Classifier):
    """One hidden layer, with the authors' settings: tanh, Adam, batches of 50 and an L2 penalty of 0.001."""

    hidden: int
    epochs: int

    def fit(self, x: Matrix, labels: Indices, seed: int) -> Arrays:
        from sklearn.neural_network import MLPClassifier

        model = MLPClassifier(
            (self.hidden,),
            activation="tanh",
            alpha=0.001,
            batch_size=min(50, len(x)),
            max_iter=self.epochs,
            random_state=seed,
        ).fit(x.joined(), labels)
        return {
            "weights": model.coefs_[0],
            "bias": model.intercepts_[0],
            "output_weights": model.coefs_[1],
            "output_bias": model.intercepts_[1],
        }

    def probabilities(self, parameters: Arrays, x: Matrix) -> Floats:
        return _softmax(
            np.tanh(_linear(parameters, x)) @ parameters["output_weights"] + parameters["output_bias"]
        )


def _linear(parameters: Arrays, x: Matrix) -> Floats:
    weights, split = parameters["weights"], x.counts.shape[1]
    scores: Floats = x.counts @ weights[:split] + x.vectors @ weights[split:] + parameters["bias"]
    return scores


def _softmax(scores: Floats) -> Floats:
    """Probabilities from log-odds. A single column is those of the second label against the first."""
    if scores.shape[1] == 1:
        scores = np.hstack([np.zeros_like(scores), scores])
    probabilities: Floats = special.softmax(scores.astype(np.float64), axis=1)
    return probabilities
