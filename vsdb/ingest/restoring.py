"""Putting the rows of `vsdb labels export` back on their sentences, where the corpus has those."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from vsdb import corpora
from vsdb.ingest.completing import Event, Origin
from vsdb.ingest.finding import Quote, Spot, Wanted, in_sentences
from vsdb.ingest.labels import explorer_name
from vsdb.languages import headword
from vsdb.loaders.records import Document, Label, Passage
from vsdb.progress import log
from vsdb.queries import sql
from vsdb.store import Store

_EXPORTED = re.compile(r".+\.(\d{1,10})\.\d+", re.DOTALL)  # as `explorer_name` writes it


class _Row(NamedTuple):
    origin: Origin
    document: Document
    passage: Passage
    label: Label
    sentence_id: int  # where it stood when it was exported

    @property
    def wanted(self) -> Wanted:
        text, start, end = self.passage.text, self.label.start, self.label.end
        return Wanted(
            (Quote.of(text[:start], text[start:end], text[end:]),), headword(self.label.lemma or "")
        )


@dataclass
class Exported:
    """The exported labels among the files of a load."""

    rows: list[_Row] = field(default_factory=list)  # those that are not yet stored
    restored: int = 0
    overruled: int = 0  # labels of the same words, in another sense, that they replaced
    _sources: set[str] = field(default_factory=set)  # the files that had nothing else

    @property
    def textless(self) -> set[str]:
        """The files whose rows were all restored."""
        return self._sources - {row.origin.source for row in self.rows}

    def set_aside(self, events: Iterable[Event]) -> Iterator[Event]:
        """The other events."""
        origin, document, others = Origin("", ""), None, set()
        for event in events:
            origin = event if isinstance(event, Origin) else origin
            if document and isinstance(event, Passage) and (row := _row(origin, document, event)):
                self.rows.append(row)
                document = None
                continue
            if document:
                yield document
            document = event if isinstance(event, Document) else None
            if not document:
                others |= set() if event is origin else {origin.source}
                yield event
        if document:
            yield document
        self._sources = {row.origin.source for row in self.rows} - others

    def restore(self, store: Store, corpus: str) -> None:
        """Label the words whose sentences are in the corpus, as if in the explorer."""
        found = in_sentences(store, corpus, [row.wanted for row in self.rows]) if self.rows else {}
        if not any(found.values()):
            return
        labelled = {
            (sentence_id, position): senses
            for sentence_id, position, senses in store.rows(
                "SELECT sentence_id, position, senses FROM instances WHERE corpus = ? AND senses != []",
                [corpus],
            )
        }
        first, taken, left = store.next_id("instances", "instance_id"), set(), []
        new: list[dict[str, object]] = []
        for row in self.rows:
            senses = list(row.label.senses)

            def distance(spot: Spot, row: _Row = row, senses: list[str] = senses) -> tuple[bool, ...]:
                same = labelled.get(spot[:2]) == senses
                return spot[:2] in taken, spot.sentence_id != row.sentence_id, not same, spot[:2] in labelled

            if not (spot := min(found[row.wanted], key=distance, default=None)):
                left.append(row)
                continue
            self.restored += 1
            before = labelled.get(spot[:2])
            taken.add(spot[:2])
            if before != senses:
                self.overruled += bool(before)
                labelled[spot[:2]] = senses
                new.append(
                    {
                        "instance_id": first + len(new),
                        "name": explorer_name(corpus, *spot[:2]),
                        "senses": senses,
                    }
                    | dict(zip(Spot._fields[:3], spot, strict=False))
                    | {"lemma": row.wanted.lemma, "pos": row.label.pos}
                )
        self.rows = left
        if new:
            table, lang = pa.Table.from_pylist(new), corpora.find(store, corpus).lang
            store.execute(sql("delete_overruled_labels"), restored=table)
            store.execute(sql("restore_labels"), {"corpus": corpus, "lang": lang}, restored=table)
        log.info("Labels put back on their sentences: %s.", f"{self.restored:,}")
        if left:
            log.warning(
                "Labels whose sentence is not in %s, and is added to it: %s.", corpus, f"{len(left):,}"
            )

    def rest(self) -> Iterator[Event]:
        """The rows that were not restored, to be loaded as new text."""
        origin = None
        for row in self.rows:
            if row.origin is not origin:
                yield (origin := row.origin)
            yield from (row.document, row.passage)


def _row(origin: Origin, document: Document, passage: Passage) -> _Row | None:
    label = passage.labels[0] if len(passage.labels) == 1 else None
    if not (label and label.own and label.senses and label.lemma and label.pos) or label.split:
        return None
    named = _EXPORTED.fullmatch(label.name or "")
    return _Row(origin, document, passage, label, int(named[1])) if named else None
