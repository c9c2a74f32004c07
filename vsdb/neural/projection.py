"""Learning a linear bi-encoder on frozen vectors: an occurrence should lie nearest its own sense's definition."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from vsdb.neural.space import unit

SIZE = 256
EPOCHS = 6
_BATCH = 384
_SHARPNESS = 10.0
_RATE = 6e-4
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
) -> tuple[np.ndarray, np.ndarray]:
    """The projections of occurrences and of definitions, by Adam on the softmax of their cosines."""
    random = np.random.default_rng(0)
    weights = _starting_point(occurrences.shape[1], definitions[:: 1 + len(definitions) // 8000])
    averages = [matrix.copy() for matrix in weights]
    moments = [(np.zeros_like(matrix), np.zeros_like(matrix)) for matrix in weights]
    batches = (batch for _ in range(epochs) for batch in _batches(lessons, random))
    for step, (rows, columns, answers, offsets) in enumerate(batches, 1):
        inputs = [_dropped(occurrences[rows], random), _dropped(definitions[columns], random)]
        rate = _RATE * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for matrix, average, (mean, square), gradient in zip(
            weights, averages, moments, _gradients(inputs, weights, answers, offsets), strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            matrix -= rate * mean / (np.sqrt(square) + 1e-8)
            average += max(_AVERAGING, 1 / step) * (matrix - average)
    return averages[0], averages[1]


def _starting_point(width: int, definitions: np.ndarray) -> list[np.ndarray]:
    """Projections that compare the sentence model's views as they are, on their main axes."""
    word, text = np.hsplit(definitions.astype(np.float32), 2)
    both = word + text
    axes = np.linalg.eigh(both.T @ both)[1][:, -SIZE:]
    usage = np.zeros((width - definitions.shape[1], axes.shape[1]), np.float32)
    return [np.vstack([usage, axes / 2, axes / 4]), np.vstack([axes / 4, axes / 2])]


def _dropped(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
    kept = random.integers(0, 256, rows.shape, np.uint8) >= 256 * _DROPOUT
    return np.asarray(rows.astype(np.float32) * kept)


def _gradients(
    inputs: list[np.ndarray], weights: list[np.ndarray], answers: np.ndarray, offsets: np.ndarray
) -> Iterator[np.ndarray]:
    projected = [rows @ matrix for rows, matrix in zip(inputs, weights, strict=True)]
    left, right = map(unit, projected)
    error = softmax(_SHARPNESS * left @ right.T + offsets, axis=1)
    error[np.arange(len(answers)), answers] -= 1
    for rows, long, own, pull in zip(
        inputs, projected, (left, right), (error @ right, error.T @ left), strict=True
    ):
        across = pull - own * (pull * own).sum(axis=1, keepdims=True)
        yield rows.T @ (across / np.linalg.norm(long, axis=1, keepdims=True))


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
