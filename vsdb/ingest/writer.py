"""Appending batches to a corpus, inside one transaction."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from vsdb.corpora import next_revision
from vsdb.ingest.interning import Interner, complete, nfc
from vsdb.languages import language
from vsdb.languages.repair import repair
from vsdb.loaders.batch import LINK_COLUMNS, NO_HEAD, TYPE_COLUMNS, Batch, Ints, positions
from vsdb.loaders.records import Document, Label
from vsdb.patterns.storing import PatternWriter
from vsdb.store import Store

FLUSH_TOKENS = 2_000_000
_SENTENCE_COLUMNS = ("name", "text", "comments")
_DOCUMENTS = pa.schema(
    {
        "document_id": pa.int32(),
        "name": pa.string(),
        "source": pa.string(),
        "metadata": pa.map_(pa.string(), pa.string()),
    }
)
Rows = tuple[str, pa.Table]  # a table's name, and rows for it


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
    """Turns sound batches into the rows of the store's tables.

    `add` and `flush` leave the inserting to their caller, so they can run in another thread than the store.
    """

    def __init__(self, store: Store, corpus: str, lang: str) -> None:
        self.store, self.corpus, self.language = store, corpus, language(lang)
        self.counts: Counter[str] = Counter()
        self.labels: list[tuple[int, int, Label]] = []  # sentence id, the number of its first token's type
        self._patterns = PatternWriter(store, corpus, lang)
        self._types, self._links = Interner((*TYPE_COLUMNS, "pos")), Interner(LINK_COLUMNS)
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

    def add(self, batch: Batch) -> Iterator[Rows]:
        """Take a batch, and yield the rows to insert once enough have gathered."""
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
                | {"source": self._source, "metadata": document.metadata}
            )
        type_of = self._types.numbers(batch.types, batch.type_of)
        pending.type_of.append(type_of)
        if batch.links is None or batch.link_of is None:
            pending.link_of.append(np.zeros(size, np.int32))
        else:
            pending.link_of.append(self._links.numbers(batch.links, batch.link_of) + 1)
        pending.heads.append(
            np.full(size, NO_HEAD, np.int16) if batch.heads is None else batch.heads.astype(np.int16)
        )
        pending.lengths.append(batch.lengths)
        columns = complete(batch.sentences, _SENTENCE_COLUMNS, count)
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
            yield from self.flush()

    def _named(self, rows: pa.Table, **more: Any) -> pa.Table:
        """The rows with the corpus's name, and more columns."""
        columns = dict(zip(rows.column_names, rows.columns, strict=True))
        return pa.table({"corpus": pa.repeat(self.corpus, len(rows)), **columns, **more})

    def flush(self) -> Iterator[Rows]:
        """The rows of all that was added since the last flush."""
        pending, self._pending = self._pending, _Pending()
        if not pending.tokens:
            return
        type_of, link_of, heads, lengths = map(
            np.concatenate, (pending.type_of, pending.link_of, pending.heads, pending.lengths)
        )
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
        yield "_tokens", pa.table(tokens)
        self.counts["unparsed"] += int(heads.min() == NO_HEAD)

        types, links = repair(self._types.take_new(), self.language), self._links.take_new()
        self._repaired.append(types)
        self._frequencies = np.append(self._frequencies, np.zeros(len(types), np.int64))
        self._frequencies += np.bincount(type_of, minlength=len(self._frequencies))
        miner = self._patterns.miner
        miner.add_types(types)
        miner.add_links(links["deprel"].to_pylist())
        for rows in self._patterns.rows(miner.mine(type_of, lengths, heads, link_of), ids):
            yield "_occurrences", rows

        sentences, documents = pa.concat_tables(pending.sentences), np.concatenate(pending.document_ids)
        yield "_sentences", self._named(sentences, sentence_id=ids, document_id=documents, length=lengths)
        yield "_links", self._named(links, link_id=np.arange(len(links)) + self._next_link)
        self._next_link += len(links)
        yield "documents", self._named(pa.Table.from_pylist(pending.documents, _DOCUMENTS))
        if pending.nonwords:
            names = ["sentence_id", "position", "last", "line"]
            yield "_nonwords", self._named(pa.table(list(zip(*pending.nonwords, strict=True)), names=names))

    def finish(self, role: str) -> pa.Table:
        """Once all rows are in: store the types, count the patterns, update `corpora`. Returns the types."""
        types = pa.concat_tables(self._repaired)
        ids = np.arange(len(types)) + self._first_type
        self.store.insert("_types", self._named(types, type_id=ids, frequency=self._frequencies))
        self._patterns.finish()
        before = self.store.rows(
            "DELETE FROM corpora WHERE corpus = ? RETURNING documents, sentences, tokens, parsed, revision",
            [self.corpus],
        )
        *sizes, parsed, revision = before[0] if before else (0, 0, 0, True, None)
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
                next_revision(revision),
            ],
        )
        return types
