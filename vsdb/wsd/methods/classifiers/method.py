"""The per-lemma classifiers of Cardellino and Alonso i Alemany, as methods."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import ClassVar, Literal

from vsdb.embeddings.sets import embedding_set
from vsdb.errors import VsdbError, unknown
from vsdb.lexicon.inventory import Word
from vsdb.progress import log
from vsdb.store import Store
from vsdb.wsd.labels import Labels, StoredClassifier
from vsdb.wsd.methods.classifiers import algorithms, models
from vsdb.wsd.methods.classifiers.features import store_features
from vsdb.wsd.methods.classifiers.learner import Learner, by_word, fold_targets
from vsdb.wsd.task import Answer, Fold, Method, Target, Task

FEATURES = ("handcrafted", "embeddings", "combined")
MAX_HIDDEN = 10_000


@dataclass
class PerLemma(Method):
    """A classifier for each lemma: the one that `vsdb train` stored, else one fitted on the labels at hand.

    A lemma with neither gets its lexicon's first sense, and the answer's `fallback` says so.
    """

    name: ClassVar[str]
    reads_labels = supervised = True

    features: Literal["handcrafted", "embeddings", "combined"] = "handcrafted"
    embeddings: str | None = None  # the set of vectors; needed where the language has several
    reduction: Literal["none", "hashed", "anova"] = "none"  # of the handcrafted features
    columns: int = 10_000  # how many they are reduced to
    model: str | None = None  # answer from this stored model alone

    def __post_init__(self) -> None:
        for setting, valid in (("features", FEATURES), ("reduction", ("none", "hashed", "anova"))):
            if getattr(self, setting) not in valid:
                raise unknown(f"kind of {setting}", getattr(self, setting), valid)
        for setting, value in asdict(self).items():
            most = MAX_HIDDEN if setting == "hidden" else 1_000_000_000
            if isinstance(value, int | float) and not (math.isfinite(value) and 0 < value <= most):
                raise VsdbError(
                    f"The setting {setting} of {self.name} must be above 0, and at most {most:,}."
                )

    def classifier(self) -> algorithms.Classifier:
        raise NotImplementedError

    def learner(self, store: Store, lang: str, seed: int) -> Learner:
        return Learner(
            store,
            lang,
            self.classifier(),
            handcrafted=self.features != "embeddings",
            embeddings=None
            if self.features == "handcrafted"
            else embedding_set(store, self.embeddings, lang),
            buckets=self.columns if self.reduction == "hashed" else None,
            best=self.columns if self.reduction == "anova" else None,
            seed=seed % 2**32,
        )

    def prepare(self, store: Store, lang: str) -> object:
        stored = [[s.model_id, s.settings, s.seed] for s in self._catalogue(Labels(store), lang).values()]
        return [stored, store.rows("SELECT name, revision FROM embedding_sets ORDER BY name")]

    def predict(self, task: Task) -> list[Answer]:
        wanted = {(target.lemma, target.pos) for target in task.targets}
        stored = self._catalogue(task.labels, task.lang)
        alike = defaultdict(list)
        for word in sorted(wanted & stored.keys()):
            entry = stored[word]
            alike[entry.name, entry.corpus, entry.settings, entry.seed, entry.stamp, entry.lexicon].append(
                entry
            )
        answers: dict[Target, Answer] = {}
        for entries in alike.values():
            answers |= self._from_stored(task, entries)
        if self.model is None and (unknown_words := wanted - stored.keys()):
            groups = by_word(task.training, lambda example: example.target)
            if examples := {word: group for word, group in groups.items() if word in unknown_words}:
                learner = self._noted(task)
                answers |= learner.apply(learner.fit(examples), task.targets, task.explain)
        return _completed(task.targets, answers)

    def cross_validate(self, task: Task, folds: Sequence[Fold]) -> list[list[Answer]]:
        if self.model:
            raise VsdbError(
                "With folds or a split, models are fitted inside them. Leave out the setting `model`."
            )
        learner = self._noted(task)
        store_features(task.store, fold_targets(folds))
        answers = learner.cross_validate(folds)
        return [_completed(fold.targets, found) for fold, found in zip(folds, answers, strict=True)]

    def _noted(self, task: Task) -> Learner:
        learner = self.learner(task.store, task.lang, task.seed)
        if learner.embeddings:
            task.used["embeddings"] = learner.embeddings.name
        return learner

    def _catalogue(self, labels: Labels, lang: str) -> dict[Word, StoredClassifier]:
        """Each lemma's newest stored classifier, of those that agree with every setting that is not at its default."""
        defaults = asdict(type(self)())
        asked = {
            key: value for key, value in asdict(self).items() if value != defaults[key] and key != "model"
        }
        stored = {
            entry.word: entry
            for entry in labels.classifiers(lang, self.name, self.model)
            if asked.items() <= json.loads(entry.settings).items()
        }
        if self.model and not stored:
            names = labels.model_names(lang, self.name)
            raise unknown(f"{self.name} model with these settings called", self.model, names)
        return stored

    def _from_stored(self, task: Task, entries: Sequence[StoredClassifier]) -> dict[Target, Answer]:
        """The answers of stored classifiers that were trained together."""
        first = entries[0]
        learner = replace(self, **json.loads(first.settings)).learner(task.store, task.lang, first.seed)
        task.used["models"] = sorted({*task.used.get("models", ()), first.name})
        changed = task.labels.relabelled(task.lang, entries)
        stale = learner.stamp != first.stamp
        if stale or changed:
            log.warning(
                "The %s of the model %s have changed; refitting it. `vsdb train` stores it anew.",
                "features" if stale else "senses",
                first.name,
            )
        same = [entry for entry in entries if entry.word not in changed]
        examples = [example for own in changed.values() for example in own]
        learned = task.labels.parameters(same) if same and not stale else None
        fitted = {} if learned is None else models.read_models(learned)
        if same and learned is None:
            examples += task.labels.taught(same)
        if examples:
            fitted |= learner.fit(by_word(examples, lambda example: example.target))
        return learner.apply(fitted, task.targets, task.explain)


def _completed(targets: Sequence[Target], answers: Mapping[Target, Answer]) -> list[Answer]:
    return [answers.get(target) or _fallback(target) for target in targets]


def _fallback(target: Target) -> Answer:
    if target.candidates:
        return Answer((target.candidates[0].sense,), fallback="first-sense")
    return Answer(fallback="no-model")


@dataclass
class Svm(PerLemma):
    """A linear support vector machine."""

    name = "svm"
    c: float = 1.0  # the cost of an error, against the width of the margin

    def classifier(self) -> algorithms.Classifier:
        return algorithms.SupportVectors(self.c)


@dataclass
class LogReg(PerLemma):
    """Logistic regression."""

    name = "logreg"
    c: float = 1.0  # the inverse of the strength of the L2 penalty

    def classifier(self) -> algorithms.Classifier:
        return algorithms.LogisticRegression(self.c)


@dataclass
class NaiveBayes(PerLemma):
    """Naive Bayes: multinomial on counts, Gaussian on vectors."""

    name = "nb"

    def classifier(self) -> algorithms.Classifier:
        return algorithms.NaiveBayes()


@dataclass
class Tree(PerLemma):
    """A decision tree."""

    name = "tree"

    def classifier(self) -> algorithms.Classifier:
        return algorithms.DecisionTree()


@dataclass
class Mlp(PerLemma):
    """A multilayer perceptron with one hidden layer."""

    name = "mlp"
    hidden: int = 100
    epochs: int = 25

    def classifier(self) -> algorithms.Classifier:
        return algorithms.Perceptron(self.hidden, self.epochs)
