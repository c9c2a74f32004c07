"""The methods `knowledge` and `auto`."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np

from vsdb.errors import unknown
from vsdb.grouping import grouped
from vsdb.store import Store
from vsdb.wsd.methods.auto.cases import task_cases
from vsdb.wsd.methods.auto.descriptions import Excerpt
from vsdb.wsd.methods.auto.encoder_pair import encoder
from vsdb.wsd.methods.auto.judgement import SOURCES, Judgement, Judgements, judge, quoted
from vsdb.wsd.methods.auto.material import split_examples, word_of
from vsdb.wsd.methods.auto.parameters import SHIPPED, TRAINED, Weights, read_parameters
from vsdb.wsd.methods.auto.ridge import thinned, word_evidence
from vsdb.wsd.methods.auto.space import Space
from vsdb.wsd.task import Answer, Example, Fold, Method, Target, Task

_MOST_CHECKED = 60


@dataclass
class Knowledge(Method):
    """Compares a word in its context with each sense's definitions and examples. It reads no labelled corpus.

    `encoder` is a BERT or XLM-R model (name or folder, with `@layer` to cut it) to use in place of the two default
    ones, and `sentence_encoder` replaces the second alone. `parameters` is a file from `vsdb encoder train`.
    `without` names sources of evidence to leave out.
    """

    encoder: str | None = None
    sentence_encoder: str | None = None
    parameters: str | None = None
    without: tuple[str, ...] = ()

    name: ClassVar[str] = "knowledge"

    def __post_init__(self) -> None:
        for source in self.without:
            if source not in SOURCES:
                raise unknown("source of evidence", source, SOURCES)

    def prepare(self, store: Store, lang: str) -> object:
        space, _ = self._model(store)
        folders = [encoder(name).prepare().name for name in vars(space.encoders).values()]
        return [*folders, hashlib.sha256(Path(self.parameters or SHIPPED).read_bytes()).hexdigest()]

    def predict(self, task: Task) -> list[Answer]:
        direct, mapped = split_examples(task) if self.reads_labels else ([], [])
        return self._answers(task, [Fold(direct, task.targets)], mapped, topics=True)[0]

    def cross_validate(self, task: Task, folds: Sequence[Fold]) -> list[list[Answer]]:
        """The folds share all the work but the per-word models. They read no neighbouring sentence."""
        return self._answers(task, folds, [], topics=False)

    def _model(self, store: Store) -> tuple[Space, Weights]:
        parameters = read_parameters(self.parameters)
        encoders = parameters.spaces[self.name].encoders.replaced(self.encoder, self.sentence_encoder)
        return parameters.for_method(store, self.name, encoders)

    def _answers(
        self, task: Task, folds: Sequence[Fold], mapped: Sequence[Example], topics: bool
    ) -> list[list[Answer]]:
        space, weights = self._model(task.store)
        task.used["encoders"] = list(dict.fromkeys(vars(space.encoders).values()))
        task.used["projection"] = space.occurrence_projection is not None
        doubtful = list(dict.fromkeys(t for fold in folds for t in fold.targets if len(t.candidates) > 1))
        cases = task_cases(task, doubtful, space, mapped if self.reads_labels else None, topics, self.without)
        judgements = judge(cases, weights, self.without, task.explain)
        trained: list[dict[Target, Judgement]] = [{} for _ in folds]
        if self.reads_labels and "trained" not in self.without:
            if examples := _to_check(folds, doubtful):
                cases = task_cases(task, examples, space, mapped, False, self.without)
                judgements |= judge(cases, weights, self.without, explain=False)
            trained = _with_word_models(task, folds, judgements, space, weights)
        return [
            [own.get(target, judgements[target]).answer(target, task.explain) for target in fold.targets]
            for fold, own in zip(folds, trained, strict=True)
        ]


@dataclass
class Auto(Knowledge):
    """`knowledge`, with what every labelled corpus of the store says of the word and its synsets."""

    name: ClassVar[str] = "auto"
    reads_labels = True


def _to_check(folds: Sequence[Fold], judged: Sequence[Target]) -> list[Target]:
    """Some examples of each word, on which to see whether the other evidence agrees with the labels."""
    words, done = set(map(word_of, judged)), set(judged)
    examples = {e.target: e for fold in folds for e in fold.training if e.target not in done}
    by_word = grouped(
        (e for e in examples.values() if word_of(e.target) in words), lambda e: word_of(e.target)
    )
    return [example.target for own in by_word for example in thinned(own, _MOST_CHECKED)]


def _with_word_models(
    task: Task,
    folds: Sequence[Fold],
    judgements: Judgements,
    space: Space,
    all_weights: Weights,
) -> list[dict[Target, Judgement]]:
    """For each fold, new judgements of the targets whose word has examples in it."""
    found: list[dict[Target, Judgement]] = [{} for _ in folds]
    for word in word_evidence(task, folds, space, judgements):
        weights = all_weights[TRAINED[judgements[word.targets[0]].kind]]
        trust = sum(weights[name] * share for name, share in word.shares.items())
        scores = word.leaning + np.sum([weights[n] * values for n, values in word.evidence.items()], axis=0)
        task.used["trained"] = True
        for row, target in enumerate(word.targets):
            before = judgements[target]
            own = {source: trust * values for source, values in before.scores.items()}
            after = Judgement(own | {"trained": scores[row]}, dict(before.quotations))
            if task.explain:
                columns = {sense.sense: column for column, sense in enumerate(target.candidates)}
                for index in word.likeness[row].argsort():  # the nearest stays
                    example = word.examples[index]
                    passage = Excerpt.of(example.target, task.lang)
                    after.quotations["trained", columns[example.senses[0]]] = quoted(passage)
            found[word.fold][target] = after
    return found
