"""The learning curve of Cardellino and Alonso i Alemany, section IV-D: the tendency to overfit."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from vsdb.errors import VsdbError
from vsdb.evaluation.experiment import Experiment
from vsdb.wsd.task import Method

_FLOOR = 1e-6  # the least probability that counts: a tree's zeros would cost infinity


@dataclass(frozen=True)
class Curve:
    """The shape of a learning curve; by default, the paper's."""

    parts: int = 3
    folds: int = 3
    only_supervised: bool = False  # or for every method that gives probabilities

    def __post_init__(self) -> None:
        if self.parts < 2 or self.folds < 2:
            raise VsdbError("A learning curve needs 2 parts and 2 folds at least.")


def learning_curve(experiment: Experiment, method: Method, curve: Curve) -> list[dict[str, Any]]:
    """Rows for `curve_losses`: the corpus is added a part at a time, and cross-validated at each step."""
    parts, folds = curve.parts, curve.folds
    everything = range(len(experiment.instances))
    dealt = experiment.deal(everything, parts)
    steps = [
        (part / parts, number, train, test)
        for part in range(1, parts + 1)
        for number, (train, test) in enumerate(
            experiment.cross_validation([index for index in everything if dealt[index] < part], folds), 1
        )
    ]
    asked = [experiment.fold(train, train + test) for *_, train, test in steps]
    losses = defaultdict(list)
    for (share, number, train, test), answers in zip(
        steps, method.cross_validate(experiment.task(), asked), strict=True
    ):
        learned = {
            (experiment.instances[i].word, sense) for i in train for sense in experiment.examples[i].senses
        }
        sides = ["train"] * len(train) + ["test"] * len(test)
        for index, side, answer in zip(train + test, sides, answers, strict=True):
            word, gold = experiment.instances[index].word, experiment.examples[index].senses
            # As in the paper's split, a model is tested only on senses that it has seen.
            if answer.probabilities and any((word, sense) in learned for sense in gold):
                probability = sum(answer.probabilities.get(sense, 0.0) for sense in gold)
                losses[*word, share, number, side].append(-math.log(min(max(probability, _FLOOR), 1.0)))
    names = "lemma", "pos", "share", "fold", "side"
    return [
        dict(zip(names, key, strict=True), instances=len(own), loss=fmean(own)) for key, own in losses.items()
    ]
