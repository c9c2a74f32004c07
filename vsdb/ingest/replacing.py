"""Carrying a corpus's labels, and the models that rest on them, over to the text that replaces it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from operator import itemgetter
from typing import Any

import pyarrow as pa

from vsdb.grouping import grouped
from vsdb.ingest.finding import Spot, Wanted, describe, in_document, in_sentences, likely_documents
from vsdb.ingest.labels import explorer_name, mark_from_table
from vsdb.progress import log
from vsdb.store import Store

InstanceRow = dict[str, Any]  # a row of `instances`


class Kept:
    """Make it before the corpus is deleted, and call `put_back` after the new text is in, in one transaction."""

    def __init__(self, store: Store, corpus: str) -> None:
        self._store, self._corpus = store, corpus
        self._labels = self._instances("senses != []")
        self._from_tables = store.rows("SELECT instance_id FROM _from_tables WHERE corpus = ?", [corpus])
        self._models = store.arrow("FROM _models WHERE corpus = ? ORDER BY model_id", [corpus])
        places = [(i["sentence_id"], i["position"], i["length"], i["lemma"]) for i in self._labels]
        described = list(describe(store, corpus, places))
        self._spots, self._wanted = [spot for spot, _ in described], dict(described)

    def put_back(self, lang: str) -> dict[str, int]:
        """Store each label whose sentence is still there, and return how many labels and models are lost.

        New files that bring labels overrule the old files' labels, but never those given in the explorer.
        """
        store, moved = self._store, self._moved()
        there: defaultdict[tuple[int, int], list[InstanceRow]] = defaultdict(list)
        for instance in self._instances("true") if self._labels else ():
            there[instance["sentence_id"], instance["position"]].append(instance)
        relabelled = any(
            instance["senses"] and instance["origin"] == "file" for own in there.values() for instance in own
        )
        first = store.next_id("instances", "instance_id")
        ids: dict[int, int] = {}  # the new id of each label that stays the same
        kept: list[InstanceRow] = []
        doubled, lost = [], 0
        for label, old in zip(self._labels, self._spots, strict=True):
            spot, from_file = moved.get(old), label["origin"] == "file"
            others = there[spot.sentence_id, spot.position] if spot else []
            rivals = [other for other in others if other["senses"]]
            if twin := next((rival for rival in rivals if rival["senses"] == label["senses"]), None):
                ids[label["instance_id"]] = twin["instance_id"]
            elif not spot or (from_file and relabelled) or rivals:
                lost += not (from_file and rivals)
            else:
                ids[label["instance_id"]] = first + len(kept)
                name = label["name"] if from_file else explorer_name(self._corpus, *spot[:2])
                place = dict(zip(("sentence_id", "position", "length"), spot, strict=False))
                kept.append(label | place | {"instance_id": first + len(kept), "name": name})
                doubled += [other["instance_id"] for other in others if from_file]
        if kept:
            store.execute(
                "DELETE FROM instances WHERE instance_id IN (SELECT unnest(?::INTEGER[]))", [doubled]
            )
            store.insert("instances", pa.Table.from_pylist(kept))
            carried = (ids.get(old, 0) for (old,) in self._from_tables)
            mark_from_table(store, self._corpus, [number for number in carried if number >= first])
            log.info("Labels carried over to the new text: %s.", f"{len(kept):,}")
        return {"labels": lost, "models": self._put_back_models(ids, lang)}

    def _instances(self, condition: str) -> list[InstanceRow]:
        query = f"FROM instances WHERE corpus = ? AND {condition} ORDER BY instance_id"
        rows: list[InstanceRow] = self._store.arrow(query, [self._corpus]).to_pylist()
        return rows

    def _moved(self) -> dict[Spot, Spot]:
        """The new place of each old one that has one."""
        if not self._wanted:
            return {}
        store = self._store
        moved = _paired(self._wanted, in_sentences(store, self._corpus, self._wanted.values()), ())
        taken = {spot[:2] for spot in moved.values()}
        missing = [old for old in self._wanted if old not in moved]
        names = set(store.query("SELECT name FROM documents WHERE corpus = ?", [self._corpus]).column("name"))
        homeless = [old for old in missing if old.document not in names]
        pairs = [(old, old.document) for old in missing if old.document in names]
        likely = likely_documents(store, self._corpus, [self._wanted[old] for old in homeless])
        for own in grouped([*pairs, *((homeless[n], name) for n, name in likely)], itemgetter(1)):
            sought = {old: self._wanted[old] for old, _ in own if old not in moved}
            if sought:
                moved |= _paired(sought, in_document(store, self._corpus, own[0][1], sought.values()), taken)
        return moved

    def _put_back_models(self, ids: Mapping[int, int], lang: str) -> int:
        """Keep each classifier whose examples all stay. Return how many models lose any."""
        had, models = {label["instance_id"] for label in self._labels}, self._models
        examples, langs = models["instance_ids"].to_pylist(), models["lang"].to_pylist()
        whole = [
            code == lang and all(number in ids or number not in had for number in own)
            for own, code in zip(examples, langs, strict=True)
        ]
        renumbered = pa.array(
            [[ids.get(number, 0) for number in own] for own in examples], pa.list_(pa.int32())
        )
        models = models.drop_columns("instance_ids").append_column("instance_ids", renumbered)
        if any(whole):
            self._store.insert("_models", models.filter(whole))
        return len({name for name, kept in zip(models["model"].to_pylist(), whole, strict=True) if not kept})


def _paired(
    olds: Mapping[Spot, Wanted], found: Mapping[Wanted, Sequence[Spot]], taken: Collection[tuple[int, int]]
) -> dict[Spot, Spot]:
    """Of a repeated sentence, each copy that is not `taken` gets one old place: its own, or else the nearest."""
    moved = {}
    groups: defaultdict[Wanted, list[Spot]] = defaultdict(list)
    for old, wanted in olds.items():
        groups[wanted].append(old)
    for wanted, group in groups.items():
        free: defaultdict[tuple[str, int], list[Spot]] = defaultdict(list)
        for spot in found[wanted]:
            if spot[:2] not in taken:
                free[spot.document, spot.number].append(spot)
        for old in sorted(group, key=lambda old: (old.document, old.number) not in free):
            place = (old.document, old.number)
            if place not in free and free:
                place = min(free, key=lambda new: (new[0] != old.document, abs(new[1] - old.number)))
            if place in free:
                moved[old] = free[place].pop(0)
                if not free[place]:
                    del free[place]
    return moved
