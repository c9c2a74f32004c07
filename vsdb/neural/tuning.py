"""The tasks on which the weights of the evidence are fitted: one set for each kind of lexicon."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from vsdb.evaluation.protocol import grouped
from vsdb.lexicon.sense import Sense
from vsdb.methods.task import Example, Target, Task
from vsdb.neural.cases import Case, task_cases
from vsdb.neural.space import Space
from vsdb.store import Store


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
        return cls(Task(store, lang, list(answers), known, None, hidden, texts.__contains__), answers)

    def cases(self, space: Space, labelled: bool) -> Iterator[tuple[Case, np.ndarray]]:
        """Each word's case, with whether each sense is right at each target."""
        for case in task_cases(self.task, self.task.targets, space, self.task.training if labelled else None):
            yield case, self.truth(case.targets)

    def truth(self, targets: Sequence[Target]) -> np.ndarray:
        return np.array([[sense.sense in self.answers[t] for sense in t.candidates] for t in targets])


def held_out(examples: Sequence[Example], one_in: int) -> tuple[list[Example], list[Example]]:
    """The examples of one document in so many, and the rest."""
    chosen = set(sorted({example.target.sentence.document_id or 0 for example in examples})[::one_in])
    return (
        [example for example in examples if example.target.sentence.document_id in chosen],
        [example for example in examples if example.target.sentence.document_id not in chosen],
    )


def without_own_counts(asked: Sequence[Example], known: Sequence[Example]) -> list[list[Example]]:
    """Both lists, as if WordNet's counts and order had been made without the SemCor documents that are asked."""
    seen = Counter((example.target.lemma, sense) for example in asked for sense in example.senses)

    def recounted(senses: tuple[Sense, ...]) -> list[tuple[Sense, set[str]]]:
        lower = [
            replace(sense, count=max(sense.count - seen[sense.lemma, sense.sense], 0)) for sense in senses
        ]
        if lower != list(senses):  # ties must not keep an order that the asked labels helped to make
            lower.sort(key=lambda sense: (-sense.count, zlib.crc32(sense.sense.encode())))
        return [(sense, {sense.sense}) for sense in lower]

    return _with_candidates(recounted, asked, known)


def as_dictionary(store: Store, lang: str, *lists: Sequence[Example]) -> list[list[Example]]:
    """The examples under coarse senses like a dictionary's: a word's synsets of one lexicographer file together."""
    files: dict[str, str] = dict(store.rows("SELECT synset, lexname FROM synsets"))
    glosses: dict[str, str] = dict(
        store.rows("SELECT synset, min(gloss) FROM glosses WHERE lang = ? GROUP BY synset", [lang])
    )

    def merged(senses: tuple[Sense, ...]) -> list[tuple[Sense, set[str]]]:
        groups = grouped(senses, lambda sense: files.get(sense.sense))
        return [
            (
                replace(
                    first,
                    synsets=tuple(synset for sense in (first, *rest) for synset in sense.synsets),
                    definition=glosses.get(first.sense)
                    if all(g[0].sense in glosses for g in groups)
                    else None,
                ),
                {sense.sense for sense in (first, *rest)},
            )
            for first, *rest in groups
        ]

    return _with_candidates(merged, *lists)


def _with_candidates(
    change: Callable[[tuple[Sense, ...]], list[tuple[Sense, set[str]]]], *lists: Sequence[Example]
) -> list[list[Example]]:
    """The examples with other candidates. `change` gives each new sense, with the old ones that it stands for."""
    old = {(e.target.lemma, e.target.pos): e.target.candidates for examples in lists for e in examples}

    @cache
    def candidates(lemma: str, pos: str) -> tuple[list[Sense], dict[str, str]]:
        new = change(tuple(old[lemma, pos]))
        ranked = [replace(sense, rank=rank) for rank, (sense, _) in enumerate(new, 1)]
        return ranked, {name: sense.sense for sense, names in new for name in names}

    def changed(example: Example) -> Example:
        senses, names = candidates(example.target.lemma, example.target.pos)
        right = dict.fromkeys(names[name] for name in example.senses)
        return Example(replace(example.target, candidates=senses), tuple(right))

    return [[changed(example) for example in examples] for examples in lists]
