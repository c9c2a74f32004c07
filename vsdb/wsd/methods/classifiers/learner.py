"""Fitting and applying a classifier a lemma, on all cores."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa

from vsdb.embeddings.sets import EmbeddingSet
from vsdb.lexicon.inventory import Word
from vsdb.progress import progress
from vsdb.store import Store
from vsdb.wsd.methods.classifiers.algorithms import Classifier
from vsdb.wsd.methods.classifiers.features import DEFINITION, read_features
from vsdb.wsd.methods.classifiers.models import Model
from vsdb.wsd.methods.classifiers.representation import (
    WINDOW,
    Floats,
    Indices,
    Matrix,
    Representation,
    used_columns,
)
from vsdb.wsd.task import Answer, Example, Fold, Target

T = TypeVar("T")
_REASONS = 5


@dataclass(frozen=True)
class Learner:
    """A classifier and the features that it reads: `buckets` hashes the handcrafted ones, `best` selects."""

    store: Store
    lang: str
    classifier: Classifier
    handcrafted: bool
    embeddings: EmbeddingSet | None
    buckets: int | None
    best: int | None
    seed: int

    @property
    def stamp(self) -> str:
        """Changes when a model fitted before would read other features than it was fitted on."""
        return DEFINITION + (f" {self.embeddings.revision}" if self.embeddings else "")

    def fit(self, examples: Mapping[Word, Sequence[Example]]) -> dict[Word, Model]:
        """A model for each lemma. An example with several senses counts for the first."""
        representation, row = self._represent(e.target for group in examples.values() for e in group)

        def fit_lemma(word: Word) -> Model:
            senses, labels = _labels(examples[word])
            if len(senses) == 1:
                return Model(senses, pa.array([], pa.string()), {})
            x, names = representation.matrix([row[example.target] for example in examples[word]])
            columns = used_columns(x, labels, self.best)
            return Model(
                senses, names.take(columns), self.classifier.fit(x.columns(columns), labels, self.seed)
            )

        return _for_each(fit_lemma, {word: len(group) for word, group in examples.items()})

    def apply(
        self, models: Mapping[Word, Model], targets: Sequence[Target], explain: bool
    ) -> dict[Target, Answer]:
        """The answers for those targets whose lemmas have a model."""
        groups = {word: group for word, group in by_word(targets, lambda t: t).items() if word in models}
        representation, row = self._represent(
            target for word, group in groups.items() if len(models[word].senses) > 1 for target in group
        )
        answers: dict[Target, Answer] = {}
        for word, group in groups.items():
            model = models[word]
            if len(model.senses) == 1:
                answers.update(zip(group, _answers(model.senses, np.ones((len(group), 1))), strict=True))
                continue
            x, _ = representation.matrix([row[target] for target in group], model.columns)
            probabilities = self.classifier.probabilities(model.parameters, x)
            answers.update(zip(group, _answers(model.senses, probabilities), strict=True))
            for index, target in enumerate(group if explain else ()):
                answers[target].evidence = self._evidence(model, x.rows(np.array([index])))
        return answers

    def cross_validate(self, folds: Sequence[Fold]) -> list[dict[Target, Answer]]:
        """Each fold's answers for the lemmas that it has examples of. Only label-free work is shared."""
        training = [by_word(fold.training, lambda example: example.target) for fold in folds]
        tested = [by_word(fold.targets, lambda target: target) for fold in folds]
        everything = by_word(fold_targets(folds), lambda target: target)
        representation, row = self._represent(t for group in everything.values() for t in group)

        def validate_lemma(word: Word) -> list[dict[Target, Answer]]:
            x, _ = representation.matrix([row[target] for target in everything[word]])
            own = {target: index for index, target in enumerate(everything[word])}
            selects = self.best is not None and self.best < x.counts.shape[1]
            solve = (None if selects else self.classifier.shared_solver(x)) or self._solver(x)
            answers: list[dict[Target, Answer]] = [{} for _ in folds]
            for examples, targets, found in zip(training, tested, answers, strict=True):
                if word in examples and word in targets:
                    senses, labels = _labels(examples[word])
                    seen = np.array([own[example.target] for example in examples[word]])
                    unseen = np.array([own[target] for target in targets[word]])
                    probabilities = (
                        solve(seen, labels, unseen) if len(senses) > 1 else np.ones((len(unseen), 1))
                    )
                    found.update(zip(targets[word], _answers(senses, probabilities), strict=True))
            return answers

        results = _for_each(validate_lemma, {word: len(group) for word, group in everything.items()})
        merged: list[dict[Target, Answer]] = [{} for _ in folds]
        for answers in results.values():
            for whole, part in zip(merged, answers, strict=True):
                whole.update(part)
        return merged

    def _solver(self, x: Matrix) -> Callable[[Indices, Indices, Indices], Floats]:
        def solve(training: Indices, labels: Indices, tested: Indices) -> Floats:
            kept = x.columns(used_columns(x.rows(training), labels, self.best))
            parameters = self.classifier.fit(kept.rows(training), labels, self.seed)
            return self.classifier.probabilities(parameters, kept.rows(tested))

        return solve

    def _represent(self, targets: Iterable[Target]) -> tuple[Representation, dict[Target, int]]:
        distinct = list(dict.fromkeys(targets))
        with self.store.hold():
            table = read_features(self.store, distinct, self.lang)
            vectors = self.embeddings.name if self.embeddings else None
            representation = Representation(self.store, table, self.handcrafted, vectors, self.buckets)
        return representation, {target: row for row, target in enumerate(distinct)}

    def _evidence(self, model: Model, x: Matrix) -> list[dict[str, str]]:
        """The features of one occurrence whose removal would lower the chosen sense's probability most."""
        places = range(WINDOW if x.vectors.shape[1] else 0)
        names = model.columns.take(x.counts.indices).to_pylist()
        names += [f"vector{place - WINDOW // 2:+d}" for place in places]
        without = x.rows(np.zeros(len(names) + 1, np.intp))  # the last row stays whole
        for index, column in enumerate(x.counts.indices):
            without.counts[index, column] = 0
        for place in places:
            without.vectors[x.counts.nnz + place].reshape(WINDOW, -1)[place] = 0
        probabilities = self.classifier.probabilities(model.parameters, without)
        best = probabilities[-1].argmax()
        gains = probabilities[-1, best] - probabilities[:-1, best]
        return [
            {
                "source": "feature",
                "sense": model.senses[best],
                "detail": f"{names[index]} adds {gains[index]:.2g}",
            }
            for index in np.argsort(-gains, kind="stable")[:_REASONS]
            if gains[index] > 1e-9
        ]


def by_word(items: Iterable[T], target: Callable[[T], Target]) -> dict[Word, list[T]]:
    """The items, grouped by the lemma and part of speech of their targets."""
    groups = defaultdict(list)
    for item in items:
        found = target(item)
        groups[found.lemma, found.pos].append(item)
    return dict(groups)


def fold_targets(folds: Sequence[Fold]) -> list[Target]:
    """The distinct targets on either side of the folds."""
    trained = (example.target for fold in folds for example in fold.training)
    return list(dict.fromkeys([*trained, *(target for fold in folds for target in fold.targets)]))


def _labels(examples: Sequence[Example]) -> tuple[list[str], Indices]:
    senses = sorted({example.senses[0] for example in examples})
    label = {sense: index for index, sense in enumerate(senses)}
    return senses, np.array([label[example.senses[0]] for example in examples])


def _answers(senses: Sequence[str], probabilities: Floats) -> list[Answer]:
    fallback = "only-sense" if len(senses) == 1 else None
    return [
        Answer((senses[best],), row[best], dict(zip(senses, row, strict=True)), fallback)
        for best, row in zip(probabilities.argmax(axis=1).tolist(), probabilities.tolist(), strict=True)
    ]


def _for_each(work: Callable[[Word], T], sizes: Mapping[Word, int]) -> dict[Word, T]:
    """`work` for each lemma, the largest first, in threads.

    Even a lone lemma goes to a thread: in the main one, MLPClassifier would swallow Ctrl-C and keep a
    half-trained model.
    """
    from joblib import cpu_count
    from sklearn import config_context
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    def unchecked(word: Word) -> T:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            return work(word)

    words, results = sorted(sizes, key=lambda word: -sizes[word]), {}
    pool = ThreadPoolExecutor(cpu_count())
    with threadpool_limits(1), warnings.catch_warnings(), progress("Fitting", len(words)) as advance:
        warnings.simplefilter("ignore", ConvergenceWarning)  # the perceptron stops after its epochs by design
        warnings.filterwarnings("ignore", "The number of unique classes")
        try:
            for word, result in zip(words, pool.map(unchecked, words), strict=True):
                results[word] = result
                advance(1)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return results
