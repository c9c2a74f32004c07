"""Stored features, as rows for people to read."""

from __future__ import annotations

import numpy as np

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.languages import headword
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.store import Store
from vsdb.wsd.methods.classifiers.features import count_matrix, hashed, store_places
from vsdb.wsd.methods.classifiers.representation import anova_f


def list_features(
    store: Store, corpus: str, lemma: str | None, pos: str | None, buckets: int | None, best: int | None
) -> Result:
    """Bring the instances' features up to date, then count them by kind, or list those of one lemma."""
    if lemma is None and (buckets or best):
        raise VsdbError("Hashed and selected features are listed for one lemma: name it after the corpus.")
    corpora.find(store, corpus)
    chosen = [corpus, lemma and headword(lemma), pos]
    places = store.arrow(sql("instance_places"), chosen)
    if not len(places):
        raise VsdbError(
            f"{corpus} has no instances of {lemma or pos or 'any word'}; see the table `instances`."
        )
    store_places(store, places)
    if lemma is None:
        return store.query(sql("count_features"), chosen)
    if best is None:
        return store.query(sql("list_features"), [*chosen, buckets])
    table = store.arrow(sql("features_with_senses"), chosen)
    if not len(table):
        raise VsdbError(f"{corpus} has no sense of {lemma} with two examples, to select features by.")
    counts, names = count_matrix(hashed(store, table["features"], buckets) if buckets else table["features"])
    values = anova_f(counts, np.unique(table["sense"].to_pylist(), return_inverse=True)[1])
    order = np.argsort(-values, kind="stable")[:best]
    return Result(
        ["feature", "anova_f", "instances"],
        zip(
            names.take(order).to_pylist(),
            values[order].tolist(),
            counts.getnnz(axis=0)[order].tolist(),
            strict=True,
        ),
    )
