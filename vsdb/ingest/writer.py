"""Appending batches to a corpus, inside one transaction."""

from __future__ import annotations

import uuid
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.languages import language
from vsdb.languages.repair import repair
from vsdb.loaders.batch import LINK_COLUMNS, NO_HEAD, TYPE_COLUMNS, Batch, Ints, positions
from vsdb.loaders.records import Document, Label
from vsdb.patterns.storing import PatternWriter
from vsdb.store import Store

FLUSH_TOKENS = 2_000_000
_SENTENCE_COLUMNS = ("name", "text", "comments")


def nfc(column: Any) -> Any:
    """An Arrow column of text with its accents composed."""
    decomposed = pc.match_substring_regex(column, r"\p{M}")
    return pc.utf8_normalize(column, "NFC") if pc.any(decomposed).as_py() else column


def _complete(table: pa.Table | None, names: tuple[str, ...], size: int) -> list[Any]:
    """The table's columns by these names, null where it has none."""
    given = table.column_names if table is not None else []
    return [table[name] if table and name in given else pa.nulls(size, pa.string()) for name in names]


class Interner:
    """Gives each distinct row of text a number, from 0."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self._numbers: dict[str, int] = {}
        self._new: list[pa.Table] = []

    def numbers(self, table: pa.Table, indexes: Ints) -> Ints:
        """The number of the row that each index points at. Rows that none points at are left out."""
        used = np.zeros(len(table), bool)
        used[indexes] = True
        columns = _complete(table.filter(used), self.names, int(used.sum()))
        keys = pc.binary_join_element_wise(*columns, "\x1f", null_handling="replace", null_replacement="\x1e")
        known, before = self._numbers, len(self._numbers)
        found = np.array([known.setdefault(key, len(known)) for key in nfc(keys).to_pylist()], np.int32)
        if len(known) > before:
            first = np.flatnonzero(
                found > np.maximum.accumulate(np.concatenate([[before - 1], found[:-1]]).clip(before - 1))
            )
            self._new.append(pa.table([nfc(column.take(first)) for column in columns], names=self.names))
        numbers = np.zeros(len(table), np.int32)
        numbers[used] = found
        return numbers.take(indexes)

    def take_new(self) -> pa.Table:
        """The rows numbered since the last call, in order."""
        new, self._new = self._new, []
        return pa.concat_tables(
            new or [pa.table(_complete(None, self.names, 0), names=self.names)]
        ).combine_chunks()


@dataclass
class _Pending:
    """Interned batches that are not yet in the store."""

    type_of: list[Ints] = field(default_factory=list)
    link_of: list[Ints] = field(default_factory=list)
    heads: list[Ints] = field(default_factory=list)
    lengths: list[Ints] = field(default_factory=list)
    document_ids: list[Ints] = field(default_factory=list)
    sentences: list[pa.Table] = field(default_factory=list)
    documents: list[dict[str, Any]] = field(default_factory=list)
    nonwords: list[tuple[int, int, int | None, str]] = field(default_factory=list)
    tokens: int = 0


class CorpusWriter:
    """Takes sound batches in order, and stores their tokens, sentences, documents and patterns."""

    def __init__(self, store: Store, corpus: str, lang: str) -> None:
        self.store, self.corpus, self.language = store, corpus, language(lang)
        self.counts: Counter[str] = Counter()
        self.labels: list[tuple[int, int, Label]] = []  # sentence id, the number of its first token's type
        self._patterns = PatternWriter(store, corpus, lang)
        self._types, self._links = Interner(TYPE_COLUMNS), Interner(LINK_COLUMNS)
        self._repaired: list[pa.Table] = []
        self._frequencies = np.zeros(0, np.int64)
        self._first_type = store.next_id("_types", "type_id")
        self._first_link = self._next_link = store.next_id("_links", "link_id")
        self._next_sentence = store.next_id("_sentences", "sentence_id")
        self._last_document = store.next_id("documents", "document_id") - 1
        self._patterns.miner.add_links([None])
        self._pending = _Pending()
        self._source = ""
        self._default = Document("")
        self._waiting: Document | None = None

    def start_source(self, source: str, name: str) -> None:
        """What follows comes from this file, whose text is one document unless it says otherwise."""
        self._source = source
        self._default = self._waiting = Document(name)

    def start_document(self, document: Document) -> None:
        """The next sentence starts a document. One that gets no sentence is not stored."""
        self._waiting = document

    def add(self, batch: Batch) -> None:
        pending, size, count = self._pending, len(batch.type_of), len(batch.lengths)
        starts = ({0: self._waiting} if self._waiting else {}) | dict(batch.documents)
        self._waiting = starts.pop(count, None)
        if not count:
            return
        pending.document_ids.append(
            self._last_document + np.searchsorted(list(starts), np.arange(count), "right")
        )
        for document in starts.values():
            self._last_document += 1
            pending.documents.append(
                {"document_id": self._last_document, "name": document.name or self._default.name}
                | {
                    "source": self._source,
                    "keys": list(document.metadata),
                    "values": list(document.metadata.values()),
                }
            )
        type_of = self._types.numbers(batch.types, batch.type_of)
        pending.type_of.append(type_of)
        linked = batch.links is not None and batch.link_of is not None
        pending.link_of.append(
            self._links.numbers(batch.links, batch.link_of) + 1
            if linked and batch.link_of is not None
            else np.zeros(size, np.int32)
        )
        pending.heads.append(
            np.full(size, NO_HEAD, np.int16) if batch.heads is None else batch.heads.astype(np.int16)
        )
        pending.lengths.append(batch.lengths)
        columns = _complete(batch.sentences, _SENTENCE_COLUMNS, count)
        pending.sentences.append(pa.table([nfc(column) for column in columns], names=_SENTENCE_COLUMNS))
        pending.nonwords += [(self._next_sentence + row[0], *row[1:]) for row in batch.nonwords]
        first = batch.starts
        self.labels += [
            (self._next_sentence + index, int(type_of[first[index] + label.start]), label)
            for index, label in batch.labels
        ]
        self._next_sentence += count
        pending.tokens += size
        self.counts.update(documents=len(starts), sentences=count, tokens=size)
        if pending.tokens >= FLUSH_TOKENS:
            self._flush()

    def _insert(self, table: str, rows: pa.Table) -> None:
        self.store.execute(
            f"INSERT INTO {table} BY NAME SELECT ? AS corpus, * FROM new", [self.corpus], new=rows
        )

    def _flush(self) -> None:
        pending, self._pending = self._pending, _Pending()
        if not pending.tokens:
            return
        type_of, link_of, heads, lengths = map(
            np.concatenate, (pending.type_of, pending.link_of, pending.heads, pending.lengths)
        )
        types, links = repair(self._types.take_new(), self.language), self._links.take_new()
        self._repaired.append(types)
        self._frequencies = np.append(self._frequencies, np.zeros(len(types), np.int64))
        self._frequencies += np.bincount(type_of, minlength=len(self._frequencies))
        ids = np.arange(self._next_sentence - len(lengths), self._next_sentence, dtype=np.int32)

        tokens = {
            "sentence_id": np.repeat(ids, lengths),
            "position": positions(lengths).astype(np.int16),
            "type_id": type_of + self._first_type,
            "head": heads,
            "link_id": np.where(link_of > 0, link_of + (self._first_link - 1), 0)
            if link_of.any()
            else link_of,
        }
        self.store.insert("_tokens", pa.table(tokens))
        self.counts["unparsed"] += int(heads.min() == NO_HEAD)
        sentences = pa.concat_tables(pending.sentences).append_column("sentence_id", [ids])
        sentences = sentences.append_column("document_id", [np.concatenate(pending.document_ids)])
        self._insert("_sentences", sentences.append_column("length", [lengths]))
        if len(links):
            self._insert("_links", links.append_column("link_id", [np.arange(len(links)) + self._next_link]))
            self._next_link += len(links)
        if pending.nonwords:
            names = ["sentence_id", "position", "last", "line"]
            self._insert("_nonwords", pa.table(list(zip(*pending.nonwords, strict=True)), names=names))
        if pending.documents:
            self.store.execute(
                'INSERT INTO documents SELECT ?, document_id, name, source, map(keys::VARCHAR[], "values"::VARCHAR[]) FROM new',
                [self.corpus],
                new=pa.Table.from_pylist(pending.documents),
            )
        miner = self._patterns.miner
        miner.add_types(types)
        miner.add_links(links["deprel"].to_pylist())
        self._patterns.add(miner.mine(type_of, lengths, heads, link_of), ids)

    def finish(self, role: str) -> pa.Table:
        """Store what is left, count the patterns and update `corpora`. Returns the types, by number."""
        self._flush()
        types = pa.concat_tables(self._repaired)
        types = types.append_column("frequency", [self._frequencies])
        self._insert("_types", types.append_column("type_id", [np.arange(len(types)) + self._first_type]))
        self._patterns.finish()
        before = self.store.rows(
            "DELETE FROM corpora WHERE corpus = ? RETURNING documents, sentences, tokens, parsed",
            [self.corpus],
        )
        *sizes, parsed = before[0] if before else (0, 0, 0, True)
        sizes = [
            old + self.counts[name]
            for old, name in zip(sizes, ("documents", "sentences", "tokens"), strict=True)
        ]
        self.store.execute(
            "INSERT INTO corpora VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [
                self.corpus,
                self.language.code,
                role,
                *sizes,
                parsed and not self.counts["unparsed"],
                uuid.uuid4().hex,
            ],
        )
        return types
