"""Training a model on a stored corpus."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from vsdb import corpora
from vsdb.errors import VsdbError, unknown
from vsdb.languages import headword
from vsdb.progress import log
from vsdb.store import Store
from vsdb.wsd import registry
from vsdb.wsd.examples import as_examples, instances_to_learn
from vsdb.wsd.methods.classifiers.features import store_features
from vsdb.wsd.methods.classifiers.learner import by_word
from vsdb.wsd.methods.classifiers.method import PerLemma
from vsdb.wsd.methods.classifiers.models import write_models


def train(
    store: Store,
    corpus: str,
    method: str,
    settings: Mapping[str, Any],
    name: str | None,
    pos: str | None,
    lemmas: Sequence[str],
    lexicon: str | None,
    without_test: bool,
    seed: int,
) -> str:
    """Fit and store a classifier for each labelled lemma, and return the model's name."""
    trainable = [kind.name for kind in PerLemma.__subclasses__()]
    if method not in trainable:
        raise unknown("method to train called", method, trainable)
    chosen = registry.method(method, **settings)
    assert isinstance(chosen, PerLemma)
    wanted = {headword(lemma) for lemma in lemmas}
    with store.hold():
        found = corpora.find(store, corpus)
        lang = found.lang
        learner = chosen.learner(store, lang, seed)
        instances = [
            instance
            for instance in instances_to_learn(store, corpus, lexicon, pos, wanted)
            if not (without_test and instance.split == "test") and (not wanted or instance.lemma in wanted)
        ]
        examples = as_examples(store, [instance for instance in instances if instance.senses])
    if unusable := [instance for instance in instances if not instance.senses]:
        first = unusable[0]
        log.warning(
            "Left out %s of %s labels, such as %r for %r, because %s lacks their sense. --lexicon %s uses them all.",
            f"{len(unusable):,}", f"{len(instances):,}", first.labels[0], first.lemma, first.lexicon, corpus,
        )  # fmt: skip
    missing = sorted(wanted - {example.target.lemma for example in examples})
    if missing or not examples:
        raise VsdbError(
            f"{corpus} has no labelled examples of {', '.join(missing) or pos or 'any word'} to train on. "
            "Load a corpus with senses, and its --key if they are in a file of their own."
        )
    store_features(store, [example.target for example in examples])
    groups = by_word(examples, lambda example: example.target)
    fitted = learner.fit(groups)
    name = name or f"{corpus}-{method}-{chosen.features}"
    about = {
        "corpus": corpus,
        "model": name,
        "lang": lang,
        "method": method,
        "settings": asdict(chosen)
        | {"embeddings": learner.embeddings and learner.embeddings.name, "model": None},
        "seed": seed,
        "stamp": learner.stamp,
    }
    lexicons = {instance.word: lexicon or instance.lexicon for instance in instances}
    with store.write():
        corpora.check_still_there(store, found, "the model was being trained")
        write_models(store, about, ((groups[word], fitted[word], lexicons[word]) for word in groups))
    return name
