"""Senseval scoring (Melamed and Resnik). The view `run_scores` sums the same credits for stored runs."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Score(NamedTuple):
    instances: int
    precision: float
    recall: float
    coverage: float
    f1: float


def credit(answer: Collection[str], gold: Collection[str]) -> float:
    """The share of the answered senses that are correct; 0 for an abstention."""
    return sum(sense in gold for sense in answer) / len(answer) if answer else 0.0


def score(answers: Sequence[Collection[str]], golds: Sequence[Collection[str]]) -> Score:
    """The score of some answers. An abstention lowers coverage and recall, and leaves precision alone."""
    total = sum(credit(answer, gold) for answer, gold in zip(answers, golds, strict=True))
    asked, answered = len(answers), sum(map(bool, answers))
    if not answered:
        return Score(asked, 0.0, 0.0, 0.0, 0.0)
    return Score(asked, total / answered, total / asked, answered / asked, 2 * total / (asked + answered))
