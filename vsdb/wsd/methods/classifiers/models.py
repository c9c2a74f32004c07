"""Fitted models, one a lemma, and their rows in the store."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import safetensors.numpy

from vsdb.errors import StoreError
from vsdb.lexicon.inventory import Word
from vsdb.store import Store
from vsdb.wsd.methods.classifiers.algorithms import Arrays
from vsdb.wsd.task import Example


@dataclass(frozen=True)
class Model:
    """One lemma's classifier. With a single sense it has no parameters."""

    senses: list[str]
    columns: pa.Array  # the names of the handcrafted features that it reads
    parameters: Arrays


def read_models(rows: pa.Table) -> dict[Word, Model]:
    """The models in the rows of `Labels.parameters`."""
    try:
        return {
            (lemma.as_py(), pos.as_py()): Model(
                senses.as_py(), columns.values, safetensors.numpy.load(data.as_py())
            )
            for lemma, pos, senses, columns, data in zip(*rows.columns, strict=True)
        }
    except safetensors.SafetensorError as error:
        raise StoreError(f"A stored model is damaged ({error}). Run `vsdb train` again.") from error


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
            "DELETE FROM _models WHERE (model, lang, lemma, pos) IN (SELECT (model, lang, lemma, pos) FROM fitted)",
            fitted=table,
        )
        store.insert("_models", table.append_column("model_id", pa.array(ids)))
