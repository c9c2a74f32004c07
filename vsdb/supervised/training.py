"""Training a model on a stored corpus."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from vsdb import corpora
from vsdb.errors import VsdbError, unknown
from vsdb.languages import headword
from vsdb.methods import registry
from vsdb.methods.examples import read_examples
from vsdb.store import Store
from vsdb.supervised.features import store_features
from vsdb.supervised.learner import by_word
from vsdb.supervised.method import PerLemma
from vsdb.supervised.models import write_models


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
    with store.hold():
        lang = corpora.find(store, corpus).lang
        learner = chosen.learner(store, lang, seed)
        examples = read_examples(store, corpus, lexicon, pos)
        tested = store.query("SELECT instance_id FROM instances WHERE ? AND split = 'test'", [without_test])
        left_out = set(tested.column("instance_id"))
    wanted = {headword(lemma) for lemma in lemmas}
    examples = [
        e
        for e in examples
        if e.target.instance_id not in left_out and (not wanted or e.target.lemma in wanted)
    ]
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
    with store.write():
        if not store.rows("FROM instances WHERE instance_id = ?", [examples[0].target.instance_id]):
            raise VsdbError(f"{corpus} was dropped while the model was being trained.")
        write_models(store, about, ((groups[word], fitted[word]) for word in groups))
    return name
