"""The methods `knowledge` and `auto`."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from vsdb.errors import unknown
from vsdb.methods.task import Answer, Example, Fold, Method, Target, Task
from vsdb.neural.cases import kind_of, task_cases
from vsdb.neural.descriptions import Passage
from vsdb.neural.encoders import encoder
from vsdb.neural.judgement import SOURCES, Judgement, judge, quoted
from vsdb.neural.material import split_examples
from vsdb.neural.parameters import SHIPPED, Weights, read_parameters
from vsdb.neural.ridge import fading, word_scores
from vsdb.neural.space import Space
from vsdb.store import Store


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
    reads_labels: ClassVar[bool] = False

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
        judgements: defaultdict[Target, Judgement] = defaultdict(Judgement)
        for case in task_cases(
            task, doubtful, space, mapped if self.reads_labels else None, topics, self.without
        ):
            found = judge(case, weights[kind_of(case)], self.without, task.explain)
            judgements.update(zip(case.targets, found, strict=True))
        trained: list[dict[Target, Judgement]] = [{} for _ in folds]
        if self.reads_labels and "trained" not in self.without:
            trained = _with_word_models(task, folds, judgements, space, weights["trained"])
        return [
            [own.get(target, judgements[target]).answer(target, task.explain) for target in fold.targets]
            for fold, own in zip(folds, trained, strict=True)
        ]


@dataclass
class Auto(Knowledge):
    """`knowledge`, with what every labelled corpus of the store says of the word and its synsets."""

    name: ClassVar[str] = "auto"
    reads_labels: ClassVar[bool] = True


def _with_word_models(
    task: Task,
    folds: Sequence[Fold],
    judgements: Mapping[Target, Judgement],
    space: Space,
    weights: Mapping[str, float],
) -> list[dict[Target, Judgement]]:
    """For each fold, new judgements of the targets whose word has examples in it."""
    found: list[dict[Target, Judgement]] = [{} for _ in folds]
    for number, examples, targets, scores, likeness in word_scores(task, folds, space):
        trust = weights["others"] + weights["others_at_first"] * fading(len(examples))
        task.used["trained"] = True
        for row, target in enumerate(targets):
            before = judgements.get(target, Judgement())
            own = {source: trust * values for source, values in before.scores.items()}
            after = Judgement(own | {"trained": weights["ridge"] * scores[row]}, dict(before.quotations))
            if task.explain:
                columns = {sense.sense: column for column, sense in enumerate(target.candidates)}
                for example in (examples[index] for index in likeness[row].argsort()):  # the nearest stays
                    passage = Passage.of(example.target, task.lang)
                    after.quotations["trained", columns[example.senses[0]]] = quoted(passage)
            found[number][target] = after
    return found
