"""Fitted models, one a lemma, and their rows in the store."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import safetensors.numpy

from vsdb.errors import StoreError
from vsdb.lexicon.inventory import Word, lexicons
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.text import read_sentences
from vsdb.wsd.examples import as_examples, instances_to_learn
from vsdb.wsd.inventory import labelled_corpora
from vsdb.wsd.methods.classifiers.algorithms import Arrays
from vsdb.wsd.task import Example, Target


@dataclass(frozen=True)
class Model:
    """One lemma's classifier. With a single sense it has no parameters."""

    senses: list[str]
    columns: pa.Array  # the names of the handcrafted features that it reads
    parameters: Arrays


@dataclass(frozen=True)
class Stored:
    """What the store says of one lemma's classifier."""

    model_id: int
    word: Word
    name: str
    corpus: str
    settings: str  # JSON
    seed: int
    stamp: str
    lexicon: str | None  # where its senses came from
    senses: list[str]


def catalogue(
    store: Store, lang: str, method: str, name: str | None, settings: Mapping[str, Any]
) -> dict[Word, Stored]:
    """Each lemma's newest stored classifier of a method with these settings, in any model named."""
    rows = store.rows(
        """SELECT model_id, lemma, pos, model, corpus, settings, seed, stamp, lexicon, senses FROM _models
           WHERE lang = ? AND method = ? AND model = coalesce(?, model) ORDER BY model_id""",
        [lang, method, name],
    )
    entries = (Stored(model_id, (lemma, pos), *rest) for model_id, lemma, pos, *rest in rows)
    return {entry.word: entry for entry in entries if settings.items() <= json.loads(entry.settings).items()}


def read_models(store: Store, wanted: Iterable[Stored]) -> dict[Word, Model]:
    rows = store.arrow(
        "SELECT lemma, pos, senses, columns, parameters FROM _models WHERE model_id IN ?",
        [[stored.model_id for stored in wanted]],
    )
    try:
        return {
            (lemma.as_py(), pos.as_py()): Model(
                senses.as_py(), columns.values, safetensors.numpy.load(data.as_py())
            )
            for lemma, pos, senses, columns, data in zip(*rows.columns, strict=True)
        }
    except safetensors.SafetensorError as error:
        raise StoreError(f"A stored model is damaged ({error}). Run `vsdb train` again.") from error


def training_examples(store: Store, wanted: Iterable[Stored]) -> list[Example]:
    """The examples that stored classifiers were fitted on."""
    rows = store.rows(sql("model_examples"), [[stored.model_id for stored in wanted]])
    sentences = read_sentences(store, (row[0] for row in rows))
    return [
        Example(Target(sentences[sentence_id], position, length, lemma, pos, (), instance_id), (sense,))
        for sentence_id, position, length, lemma, pos, instance_id, sense in rows
    ]


def outdated(store: Store, lang: str, entries: Sequence[Stored]) -> dict[Word, list[Example]]:
    """Of classifiers trained together, those whose labels now give other senses, each with today's examples.

    That follows a change to the lexicon, or a label with a new sense.
    """
    corpus, lexicon = entries[0].corpus, entries[0].lexicon
    with store.hold():
        if lexicon not in (*(name for name, _, _ in lexicons(store, lang)), *labelled_corpora(store, lang)):
            lexicon = None
        instances = instances_to_learn(store, corpus, lexicon, lemmas=[entry.word[0] for entry in entries])
        trained = store.query(
            "SELECT unnest(instance_ids) AS id FROM _models WHERE model_id IN ?",
            [[e.model_id for e in entries]],
        )
        used, groups = set(trained.column("id")), defaultdict(list)
        for instance in instances:
            if instance.senses and (instance.split != "test" or instance.instance_id in used):
                groups[instance.word].append(instance)
        return {
            entry.word: as_examples(store, own)
            for entry in entries
            if (own := groups[entry.word]) and {instance.senses[0] for instance in own} != set(entry.senses)
        }


def write_models(
    store: Store, about: Mapping[str, Any], fitted: Iterable[tuple[Sequence[Example], Model, str | None]]
) -> None:
    """Store classifiers, with their examples and lexicons, each in place of its lemma's in the same model.

    `about` has the columns that they share: corpus, model, lang, method, settings, seed and stamp.
    """
    rows = [
        {
            **about,
            "settings": json.dumps(about["settings"]),
            "lemma": examples[0].target.lemma,
            "pos": examples[0].target.pos,
            "senses": model.senses,
            "lexicon": lexicon,
            "instance_ids": [example.target.instance_id for example in examples],
            "labels": [model.senses.index(example.senses[0]) for example in examples],
            "columns": model.columns.to_pylist(),
            "parameters": safetensors.numpy.save(
                {name: np.ascontiguousarray(array) for name, array in model.parameters.items()}
            ),
        }
        for examples, model, lexicon in fitted
    ]
    table = pa.Table.from_pylist(rows)
    with store.write():
        ids = store.next_id("_models", "model_id") + np.arange(len(rows))
        store.execute(
            """DELETE FROM _models
               WHERE (model, lang, lemma, pos) IN (SELECT (model, lang, lemma, pos) FROM fitted)""",
            fitted=table,
        )
        store.insert("_models", table.append_column("model_id", pa.array(ids)))
