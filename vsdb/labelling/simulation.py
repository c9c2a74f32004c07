"""How many labels the least-sure order saves, with a labelled corpus answering in place of a person."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from vsdb.errors import VsdbError
from vsdb.evaluation.experiment import Experiment
from vsdb.grouping import grouped
from vsdb.labelling.model import MAX_ROWS, Guesser
from vsdb.progress import progress
from vsdb.result import Result
from vsdb.wsd.methods.classifiers.features import handcrafted_matrix
from vsdb.wsd.methods.classifiers.representation import Floats

_STEPS = 10  # rows of the result
_COLUMNS = ("labels", "random_accuracy", "least_sure_accuracy", "least_sure_needs", "saved", "lemmas")
Gold = Mapping[int, Sequence[str]]  # the correct senses of some rows


def simulate(experiment: Experiment, budget: int) -> Result:
    """Label each lemma's training folds in both orders, and score the held-out fold as the labels come in."""
    steps = sorted({-(-budget * step // _STEPS) for step in range(1, _STEPS + 1)})
    lemmas = grouped(range(len(experiment.instances)), lambda index: experiment.instances[index].word)
    if max(map(len, lemmas)) > MAX_ROWS:
        raise VsdbError(f"--max-examples must be at most {MAX_ROWS}.")
    shuffled, ordered = [], []
    with progress("Labelling", len(lemmas)) as advance:
        for indexes in lemmas:
            targets = [experiment.targets[index] for index in indexes]
            model = Guesser(handcrafted_matrix(experiment.store, targets, experiment.lang)[0])
            if folds := list(_folds(experiment, indexes)):
                shuffled.append(np.mean([_at_random(model, *fold, steps) for fold in folds], axis=0))
                ordered.append(np.mean([_least_sure(model, *fold, budget) for fold in folds], axis=0))
            advance(1)
    if not ordered:
        raise VsdbError(
            f"No label of {experiment.corpus} is a sense of its lexicon. Name another with --lexicon."
        )
    curve, rows = np.mean(ordered, axis=0), []
    for labels, accuracy in zip(steps, np.mean(shuffled, axis=0).tolist(), strict=True):
        needs = labels_needed(curve, accuracy)
        rows.append(
            (labels, accuracy, float(curve[labels - 1]), needs, needs and 1 - needs / labels, len(ordered))
        )
    return Result(_COLUMNS, rows)


def labels_needed(curve: Floats, accuracy: float) -> int | None:
    """From how many labels on the curve stays at `accuracy` or above; a lucky peak does not count."""
    below = np.flatnonzero(curve < accuracy - 1e-9)
    needed = int(below[-1]) + 2 if len(below) else 1
    return needed if needed <= len(curve) else None


def _folds(experiment: Experiment, indexes: Sequence[int]) -> Iterator[tuple[Gold, Gold]]:
    """For each fold, a lemma's rows that can be labelled, in a random order, and those held out."""
    rows = {index: row for row, index in enumerate(indexes)}
    chance = random.Random(f"{experiment.protocol.seed} {experiment.instances[indexes[0]].word}")
    for part in experiment.parts:
        pool, held_out = (
            [(rows[index], experiment.examples[index].senses) for index in side if index in rows]
            for side in part
        )
        chance.shuffle(pool)
        if pool and held_out:
            yield dict(pool), dict(held_out)


def _accuracy(answers: Sequence[str], held_out: Gold) -> float:
    return sum(answer in gold for answer, gold in zip(answers, held_out.values(), strict=True)) / len(answers)


def _at_random(model: Guesser, pool: Gold, held_out: Gold, steps: Sequence[int]) -> list[float]:
    labels = [(row, senses[0]) for row, senses in pool.items()]
    return [_accuracy(model.guess(dict(labels[:step]), list(held_out)).best(), held_out) for step in steps]


def _least_sure(model: Guesser, pool: Gold, held_out: Gold, budget: int) -> list[float]:
    """The accuracy after each label. It stays level once the pool is used up."""
    waiting, chosen, labels, curve = list(pool), 0, {}, list[float]()
    while waiting and len(curve) < budget:
        row = waiting.pop(chosen)
        labels[row] = pool[row][0]
        guesses = model.guess(labels, [*held_out, *waiting])
        curve.append(_accuracy(guesses.best()[: len(held_out)], held_out))
        order = guesses.least_sure() - len(held_out)
        chosen = int(order[order >= 0][0]) if waiting else 0
    return curve + curve[-1:] * (budget - len(curve))
