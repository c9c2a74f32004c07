"""Senseval scoring (Melamed and Resnik). The formulas are in the macro that the view `run_scores` uses."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from vsdb.store import Store


class Score(NamedTuple):
    instances: int
    precision: float
    recall: float
    coverage: float
    f1: float


def credit(answer: Collection[str], gold: Collection[str]) -> float:
    """The share of the answered senses that are correct; 0 for an abstention."""
    return sum(sense in gold for sense in answer) / len(answer) if answer else 0.0


def score(store: Store, answers: Sequence[Collection[str]], golds: Sequence[Collection[str]]) -> Score:
    """The score of some answers. An abstention lowers coverage and recall, and leaves precision alone."""
    total = sum(credit(answer, gold) for answer, gold in zip(answers, golds, strict=True))
    totals = [len(answers), sum(map(bool, answers)), float(total)]
    return Score(**store.scalar("SELECT _senseval_scores(?, ?, ?)", totals))
