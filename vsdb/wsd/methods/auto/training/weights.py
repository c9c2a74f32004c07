"""Fitting the weights of the evidence: a conditional logit, so that scores are log-probabilities."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp

from vsdb.wsd.methods.auto.others import OthersWeights, from_others
from vsdb.wsd.methods.auto.space import Vectors

_NEUTRAL = OthersWeights(1, 1 / 3, 1 / 3, 1 / 3, neighbours=1, rates=0, discount=0, patience=1)


class Choices(NamedTuple):
    """A row for each candidate of each target, a target's rows together."""

    features: np.ndarray
    correct: np.ndarray
    starts: np.ndarray  # each target's first row

    @classmethod
    def of(cls, words: Sequence[tuple[np.ndarray, np.ndarray]]) -> Choices:
        """From each word's features (targets, senses, features) and truth (targets, senses)."""
        sizes = np.concatenate([np.full(len(truth), truth.shape[1]) for _, truth in words])
        return cls(
            np.concatenate([features.reshape(-1, features.shape[-1]) for features, _ in words]),
            np.concatenate([truth.ravel() for _, truth in words]),
            np.cumsum(sizes) - sizes,
        )

    def spread(self, values: np.ndarray) -> np.ndarray:
        """A value a target, repeated for each of its rows."""
        return np.repeat(values, np.diff(self.starts, append=len(self.correct)), axis=0)

    def probabilities(self, weights: np.ndarray) -> np.ndarray:
        scores = self.features @ weights
        odds = np.exp(scores - self.spread(np.maximum.reduceat(scores, self.starts)))
        return np.asarray(odds / self.spread(np.add.reduceat(odds, self.starts)))


def fit_weights(
    choices: Choices, penalty: float = 2e-3, bounds: Sequence[tuple[float, float]] | None = None
) -> np.ndarray:
    """The weights that make the correct senses likeliest, with an L2 penalty on standardised features.

    `bounds` are the least and the greatest value of each.
    """
    features = choices.features.astype(np.float64)
    features -= features[choices.spread(choices.starts)]
    scale = features.std(axis=0) + 1e-6
    choices = choices._replace(features=features / scale)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = choices.probabilities(weights)
        right = np.add.reduceat(chances * choices.correct, choices.starts) + 1e-12
        error = chances - chances * choices.correct / choices.spread(right)
        value = penalty * weights @ weights - np.log(right).mean()
        return value, 2 * penalty * weights + error @ choices.features / len(right)

    scaled = None if bounds is None else np.array(bounds) * scale[:, None]
    return np.asarray(minimize(loss, np.zeros(len(scale)), jac=True, bounds=scaled).x / scale)


def fit_others(words: Sequence[tuple[Vectors, np.ndarray, np.ndarray]]) -> OthersWeights:
    """The weights of the other occurrences that make the correct senses likeliest.

    Each word has its occurrences' vectors, their scores from all other evidence, and the truth.
    """
    words = [word for word in words if len(word[1]) > 1]

    def loss(values: np.ndarray) -> float:
        totals = (scores + from_others(own, scores, OthersWeights(*values)) for own, scores, _ in words)
        right = [
            logsumexp(log_softmax(total, axis=1), b=truth, axis=1)
            for total, (*_, truth) in zip(totals, words, strict=True)
        ]
        return -float(np.concatenate(right).mean())

    options = {"maxiter": 25, "eps": 1e-3}  # the gradient is numerical, and the vectors have single precision
    found = minimize(loss, _NEUTRAL, bounds=[(0, 20)] * len(_NEUTRAL), options=options).x
    return OthersWeights(*found.round(2).tolist())
