"""A small bi-encoder on frozen vectors, and learning it: an occurrence should lie nearest its sense's gloss."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from vsdb.wsd.methods.auto.space import Projection, unit

SIZE = 256  # of the shared space, and of the hidden layer
EPOCHS = 9
_BATCH = 384
_SHARPNESS = 8.0
_RATES = 6e-4, 6e-3, 6e-5  # for each matrix of a projection
_DROPOUT = 0.3
_OTHER_WORDS = -3.0  # the log-odds that a sense of another word in the batch starts with
_AVERAGING = 0.01


class Lesson(NamedTuple):
    """Occurrences of one word, and its senses, as rows of the two matrices."""

    occurrences: np.ndarray
    definitions: np.ndarray
    answers: np.ndarray  # for each occurrence, an index into `definitions`
    # Log-odds that each sense starts with. They take up how often it is the answer in these lessons,
    # so that the projections learn meaning and not frequency.
    offsets: np.ndarray


def learn_projections(
    occurrences: np.ndarray, definitions: np.ndarray, lessons: Sequence[Lesson], epochs: int = EPOCHS
) -> tuple[Projection, Projection]:
    """The projections of occurrences and of definitions, by Adam on the softmax of their cosines."""
    random = np.random.default_rng(0)
    pair = _starting_point(occurrences.shape[1], definitions[:: 1 + len(definitions) // 8000], random)
    weights = [*pair[0], *pair[1]]
    averages = [matrix.copy() for matrix in weights]
    moments = [(np.zeros_like(matrix), np.zeros_like(matrix)) for matrix in weights]
    batches = (batch for _ in range(epochs) for batch in _batches(lessons, random))
    for step, (rows, columns, answers, offsets) in enumerate(batches, 1):
        inputs = [_dropped(occurrences[rows], random), _dropped(definitions[columns], random)]
        gradients = list(_gradients(inputs, pair, answers, offsets))
        unbiased = (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for matrix, average, (mean, square), gradient, rate in zip(
            weights, averages, moments, gradients, 2 * _RATES, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            matrix -= rate * unbiased * mean / (np.sqrt(square) + 1e-8)
            average += max(_AVERAGING, 1 / step) * (matrix - average)
    return Projection(*averages[:3]), Projection(*averages[3:])


def _starting_point(width: int, definitions: np.ndarray, random: np.random.Generator) -> list[Projection]:
    """Projections that compare the sentence model's views as they are, on their main axes."""
    word, text = np.hsplit(definitions.astype(np.float32), 2)
    both = word + text
    axes = np.linalg.eigh(both.T @ both)[1][:, -SIZE:]
    size = axes.shape[1]
    usage = np.zeros((width - definitions.shape[1], size), np.float32)
    return [
        Projection(
            linear,
            0.3 * random.standard_normal(linear.shape, np.float32),
            np.zeros((size, size), np.float32),
        )
        for linear in (np.vstack([usage, axes / 2, axes / 4]), np.vstack([axes / 4, axes / 2]))
    ]


def _dropped(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
    kept = random.integers(0, 256, rows.shape, np.uint8) >= 256 * _DROPOUT
    return np.asarray(rows.astype(np.float32) * kept / (1 - _DROPOUT))


def _gradients(
    inputs: list[np.ndarray], pair: list[Projection], answers: np.ndarray, offsets: np.ndarray
) -> Iterator[np.ndarray]:
    """The gradient of each matrix of each projection."""
    layers = [projection.layers(rows) for rows, projection in zip(inputs, pair, strict=True)]
    left, right = (unit(output) for _, output in layers)
    error = softmax(_SHARPNESS * left @ right.T + offsets, axis=1)
    error[np.arange(len(answers)), answers] -= 1
    for rows, projection, (hidden, output), own, pull in zip(
        inputs, pair, layers, (left, right), (error @ right, error.T @ left), strict=True
    ):
        across = pull - own * (pull * own).sum(axis=1, keepdims=True)
        across /= np.linalg.norm(output, axis=1, keepdims=True)
        yield rows.T @ across
        yield rows.T @ (across @ projection.outer.T * (hidden > 0))
        yield hidden.T @ across


def _batches(lessons: Sequence[Lesson], random: np.random.Generator) -> Iterator[tuple[np.ndarray, ...]]:
    shuffled = [lessons[number] for number in random.permutation(len(lessons))]
    ends = np.cumsum([len(lesson.occurrences) for lesson in shuffled]) // _BATCH
    for numbers in np.split(np.arange(len(shuffled)), np.flatnonzero(np.diff(ends)) + 1):
        batch = [shuffled[number] for number in numbers]
        rows = np.concatenate([lesson.occurrences for lesson in batch])
        columns = np.unique(np.concatenate([lesson.definitions for lesson in batch]))
        offsets = np.full((len(rows), len(columns)), _OTHER_WORDS, np.float32)
        answers: list[int] = []
        for lesson in batch:
            own = np.searchsorted(columns, lesson.definitions)
            offsets[len(answers) : len(answers) + len(lesson.answers), own] = lesson.offsets
            answers.extend(own[lesson.answers])
        yield rows, columns, np.array(answers), offsets
