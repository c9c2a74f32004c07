"""Storing a load's labelled occurrences in `instances`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from vsdb.languages import headword
from vsdb.loaders.records import Label
from vsdb.progress import log
from vsdb.store import Store


def store_labels(
    store: Store,
    corpus: str,
    labels: Sequence[tuple[int, int, Label]],
    types: pa.Table,
    map_path: Path | None,
) -> None:
    """Store labels, each given with its sentence's id and the row in `types` of its first token."""
    if not labels:
        return
    from vsdb import resources

    sense_map = resources.sense_map(map_path)
    headwords, tags = types["headword"].to_pylist(), types["pos"].to_pylist()
    first = store.next_id("instances", "instance_id")
    rows = []
    for instance_id, (sentence_id, row, label) in enumerate(labels, first):
        pos = label.pos or {"PROPN": "NOUN", "AUX": "VERB"}.get(tags[row], tags[row])
        synsets = label.synsets or [
            synset for sense in label.senses for synset in sense_map.synsets(sense, pos)
        ]
        rows.append(
            {
                "corpus": corpus,
                "instance_id": instance_id,
                "name": label.name or f"{corpus}.{instance_id}",
                "item": label.item,
                "sentence_id": sentence_id,
                "position": label.start + 1,
                "length": max(1, label.end - label.start),
                "lemma": headword(label.lemma) if label.lemma else headwords[row],
                "pos": pos,
                "senses": list(label.senses),
                "synsets": list(dict.fromkeys(synsets)),
                "split": label.split,
            }
        )
    store.insert("instances", pa.Table.from_pylist(rows))
    if map_path:
        log.info(
            "%d of %d instances map to WordNet 3.0.", sum(bool(row["synsets"]) for row in rows), len(rows)
        )
