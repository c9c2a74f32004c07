"""What a word's other occurrences say of each one: like uses share a sense, and a text favours some senses."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from vsdb.wsd.methods.auto.space import Vectors, likeness


class OthersWeights(NamedTuple):
    """`vsdb encoder train` fits these on the model-labelled sample, and stores them with the other weights."""

    sharpness: float  # by which an occurrence's scores are multiplied before they teach the others
    usage: float  # this and the next two: what each view of two occurrences counts for in their likeness
    word: float
    learned: float
    neighbours: float  # the weight of what the occurrences that are like one predict for it
    rates: float  # the weight of how common each sense is among the others
    discount: float  # the part of an occurrence's own scores that the others take the place of
    patience: float  # with few occurrences, `rates` and `discount` count for (n - 1) / (n + patience)


_LEAST_RATE = 0.01  # keeps the logarithm of a rate finite


def from_others(own: Vectors, scores: np.ndarray, weights: OthersWeights) -> np.ndarray:
    """What the other occurrences add to each one's scores.

    Kernel ridge regression learns the others' answers, and says what it makes of the one that is left out.
    """
    count = len(scores)
    answers = softmax(weights.sharpness * scores, axis=1)
    centred = answers - answers.sum(axis=0) / (count + 1)
    views = [(weights.usage, own.usage), (weights.word, own.word), (weights.learned, own.learned)]
    inverse = np.linalg.inv(likeness(views, count) + np.eye(count))
    predicted = centred - inverse @ centred / np.diag(inverse)[:, None]
    rates = np.log((answers.sum(axis=0) - answers / 2) / count + _LEAST_RATE)
    trust = (count - 1) / (count + weights.patience)
    return np.asarray(
        weights.neighbours * predicted + trust * (weights.rates * rates - weights.discount * scores)
    )
