"""A task's targets, grouped by word and encoded together with what is known of their senses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np

from vsdb.wsd.methods.auto.descriptions import Excerpt
from vsdb.wsd.methods.auto.material import (
    Material,
    add_labelled,
    add_shared,
    harvest,
    lexicon_material,
    neighbours,
    substitutes,
    word_of,
)
from vsdb.wsd.methods.auto.space import Space, Vectors, unit
from vsdb.wsd.task import Example, Target, Task

_WORDS_AT_ONCE = 150
_SENTENCES_AROUND = 1
_COMPANY = 20  # occurrences of a word that are judged together; the search corpora make up what a text lacks


class Encoded:
    """The vectors of some passages, each encoded once."""

    def __init__(self, passages: Iterable[Excerpt], encode: Callable[[list[Excerpt]], Vectors]) -> None:
        self._rows = {passage: row for row, passage in enumerate(dict.fromkeys(passages))}
        self.vectors = encode(list(self._rows))

    def rows(self, passages: Iterable[Excerpt]) -> np.ndarray:
        return np.array([self._rows[passage] for passage in passages], dtype=np.intp)

    def __getitem__(self, passages: Iterable[Excerpt]) -> Vectors:
        return self.vectors.take(self.rows(passages))


@dataclass
class Case:
    """The targets of one word. In `passages` and the vectors, unlabelled occurrences follow them."""

    lang: str
    targets: list[Target]
    passages: list[Excerpt]
    vectors: Vectors
    topics: np.ndarray  # the mean of an occurrence's sentence and those around it
    substitutes: np.ndarray  # the mean of the words that fill its patterns
    senses: list[Material]
    definitions: Encoded
    occurrences: Encoded


def is_kept(targets: Sequence[Target]) -> bool:
    """Whether to cache the targets' vectors: instances will be asked about again, and running text will not."""
    return all(target.instance_id is not None for target in targets)


def kind_of(senses: Sequence[Material], lang: str) -> str:
    """Which weights suit the word. A dictionary's senses are coarse, and only English has counts of its own."""
    if any(material.sense.definition or not material.synsets for material in senses):
        return "dictionary"
    return "english" if lang == "en" else "wordnet"


def task_cases(
    task: Task,
    targets: Sequence[Target],
    space: Space,
    mapped: Sequence[Example] | None,
    topics: bool = True,
    without: Collection[str] = (),
) -> Iterator[Case]:
    """A case for each word of which anything is known. If `mapped` is None, no label is read.

    Examples are held in memory for a few words at a time.
    """
    with task.store.hold():
        words = lexicon_material(task, {word_of(target): target.candidates for target in targets}, without)
        if mapped is not None:
            add_labelled(task, words, () if "labelled" in without else mapped)
            if "synset" not in without:
                add_shared(task, words, [n for e in task.training if (n := e.target.instance_id) is not None])
        words = {word: senses for word, senses in words.items() if any(sense.is_known for sense in senses)}
        targets = [target for target in targets if word_of(target) in words]
        numbers = defaultdict(list)
        for number, target in enumerate(targets):
            numbers[word_of(target)].append(number)
        around = neighbours(task, targets, _SENTENCES_AROUND if topics else 0)
        fillers = substitutes(task, targets) if "substitutes" not in without else [[] for _ in targets]
        lacking = {  # a wordnet's words gain nothing by it
            word: _COMPANY - len(own)
            for word, own in numbers.items()
            if len(own) < _COMPANY and kind_of(words[word], task.lang) == "dictionary"
        }
        company = harvest(task, lacking) if {"corpus", "others"}.isdisjoint(without) else {}
    if not targets:
        return
    keep, passages = is_kept(targets), [Excerpt.of(target, task.lang) for target in targets]
    vectors = space.occurrences(passages, keep=keep)
    contexts = unit(vectors.text + _sums(around, partial(space.definitions, keep=keep), "text"))
    slots = _sums(fillers, space.definitions, "learned") / [[len(own) + 2] for own in fillers]
    stored = {
        word: [*company.get(word, ()), *(p for sense in words[word] for p in sense.occurrences)]
        for word in numbers
    }
    space.encoders.remember([passage.span for own in stored.values() for passage in own])
    pending = list(numbers)
    for first in range(0, len(pending), _WORDS_AT_ONCE):
        some = pending[first : first + _WORDS_AT_ONCE]
        senses = [sense for word in some for sense in words[word]]
        definitions = Encoded((p for s in senses for p in (*s.definitions, *s.glosses)), space.definitions)
        occurrences = Encoded((passage for word in some for passage in stored[word]), space.occurrences)
        for word in some:
            own, others = numbers[word], company.get(word, [])
            yield Case(
                task.lang,
                [targets[number] for number in own],
                [*(passages[number] for number in own), *others],
                Vectors(*map(np.vstack, zip(vectors.take(own), occurrences[others], strict=True))),
                np.vstack([contexts[own], occurrences[others].text]),
                np.pad(slots[own], [(0, len(others)), (0, 0)]),
                words[word],
                definitions,
                occurrences,
            )


def _sums(
    groups: Sequence[Sequence[Excerpt]], encode: Callable[[list[Excerpt]], Vectors], view: str
) -> np.ndarray:
    """For each group of passages, the sum of one view of them."""
    encoded = Encoded(chain.from_iterable(groups), encode)
    return np.array([getattr(encoded.vectors, view)[encoded.rows(group)].sum(axis=0) for group in groups])
