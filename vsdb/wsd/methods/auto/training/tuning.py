"""The tasks on which the weights of the evidence are fitted: one set for each kind of lexicon."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from vsdb.lexicon.sense import Sense
from vsdb.store import Store
from vsdb.wsd.labels import Labels
from vsdb.wsd.methods.auto.cases import Case, task_cases
from vsdb.wsd.methods.auto.space import Space
from vsdb.wsd.task import Example, Target, Task


@dataclass(frozen=True)
class Trial:
    """Labelled targets, and the examples that may be consulted about them."""

    task: Task
    answers: dict[Target, tuple[str, ...]]

    @classmethod
    def of(
        cls,
        store: Store,
        lang: str,
        asked: Sequence[Example],
        known: Sequence[Example],
        hidden: frozenset[str],
    ) -> Trial:
        answers = {e.target: e.senses for e in asked if 0 < len(e.senses) < len(e.target.candidates)}
        texts = {sentence.text for sentence in {example.target.sentence for example in asked}}
        return cls(Task(Labels(store, hidden, texts.__contains__), lang, list(answers), known), answers)

    def cases(self, space: Space, labelled: bool) -> Iterator[tuple[Case, np.ndarray]]:
        """Each word's case, with whether each sense is right at each target."""
        mapped = self.task.training if labelled else None
        for case in task_cases(self.task, self.task.targets, space, mapped, without=["corpus"]):
            yield case, self.truth(case.targets)

    def truth(self, targets: Sequence[Target]) -> np.ndarray:
        return np.array([[sense.sense in self.answers[t] for sense in t.candidates] for t in targets])


def held_out(examples: Sequence[Example], one_in: int) -> list[Example]:
    """The examples of one document in so many."""
    chosen = set(sorted({example.target.sentence.document_id or 0 for example in examples})[::one_in])
    return [example for example in examples if example.target.sentence.document_id in chosen]


def without_own_counts(
    asked: Sequence[Example], known: Sequence[Example]
) -> tuple[list[Example], list[Example]]:
    """Both lists, as if WordNet's counts and order had been made without the SemCor documents that are asked."""
    seen = Counter((example.target.lemma, sense) for example in asked for sense in example.senses)

    @cache
    def recounted(senses: tuple[Sense, ...]) -> list[Sense]:
        lower = [replace(s, count=max(s.count - seen[s.lemma, s.sense], 0)) for s in senses]
        if lower != list(senses):  # ties must not keep an order that the asked labels helped to make
            lower.sort(key=lambda sense: (-sense.count, zlib.crc32(sense.sense.encode())))
        return [replace(sense, rank=rank) for rank, sense in enumerate(lower, 1)]

    def changed(e: Example) -> Example:
        return Example(replace(e.target, candidates=recounted(tuple(e.target.candidates))), e.senses)

    return list(map(changed, asked)), list(map(changed, known))
