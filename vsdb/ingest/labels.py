"""Storing a load's labelled occurrences in `instances`."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa

from vsdb.languages import folded, headword
from vsdb.languages.tagsets import open_class
from vsdb.loaders.records import Label
from vsdb.progress import log
from vsdb.store import Store


def explorer_name(corpus: str, sentence_id: int, position: int) -> str:
    """The `name` of a label that was given in the explorer."""
    return f"{corpus}.{sentence_id}.{position}"


def mark_from_table(store: Store, corpus: str, instance_ids: Sequence[int]) -> None:
    """Note that these instances came from a user's table of labels."""
    if instance_ids:
        store.insert(
            "_from_tables", pa.table({"corpus": [corpus] * len(instance_ids), "instance_id": instance_ids})
        )


def _item_words(labels: Iterable[tuple[Label, tuple[str, str]]]) -> dict[str, tuple[str, str]]:
    """The lemma and tag that the targets of each lexical item mostly have.

    An item may be named without accents or a part of speech (`organo`), and the tagger errs on some targets.
    """
    found: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for label, word in labels:
        if label.item:
            found[label.item][word] += 1
    return {item: counts.most_common(1)[0][0] for item, counts in found.items()}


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
    tags = [open_class(tag) for tag in types["pos"].to_pylist()]
    words = list(zip(types["headword"].to_pylist(), tags, strict=True))
    items = _item_words((label, words[row]) for _, row, label in labels)
    first = store.next_id("instances", "instance_id")
    rows = []
    for instance_id, (sentence_id, row, label) in enumerate(labels, first):
        lemma, pos = items.get(label.item or "", words[row])
        pos = label.pos or pos
        if label.lemma and not (label.item and label.lemma == folded(lemma)):
            lemma = headword(label.lemma)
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
                "lemma": lemma,
                "pos": pos,
                "senses": list(label.senses),
                "synsets": list(dict.fromkeys(synsets)),
                "split": label.split,
            }
        )
    store.insert("instances", pa.Table.from_pylist(rows))
    mark_from_table(store, corpus, [number for number, (*_, label) in enumerate(labels, first) if label.own])
    if map_path:
        log.info(
            "%d of %d instances map to WordNet 3.0.", sum(bool(row["synsets"]) for row in rows), len(rows)
        )
    elif any(re.fullmatch(r"(16|bn):\d{8}\w?", sense) for *_, label in labels for sense in label.senses):
        log.warning(
            "These senses are WordNet 1.6 or BabelNet ids. For the methods to use them with a wordnet, "
            "load the corpus again with --replace and --map."
        )
