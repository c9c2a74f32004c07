"""Materialising a corpus's patterns in the store."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.errors import VsdbError
from vsdb.loaders.batch import Ints
from vsdb.patterns.kinds import Kind, compile_schemes, kinds_table, stored_kinds
from vsdb.patterns.mining import Miner
from vsdb.queries import sql
from vsdb.store import Store

_SENTENCES_AT_ONCE = 100_000
RUN_ROWS = 2_000_000


class PatternWriter:
    """Appends the patterns of one load, inside its transaction."""

    def __init__(self, store: Store, corpus: str, lang: str, kinds: tuple[Kind, ...] | None = None) -> None:
        self.store, self.corpus = store, corpus
        self.miner = Miner(kinds or _saved_kinds(store), lang)
        self._first = store.next_id("_slots", "x_id")
        self._waiting: list[dict[str, Ints]] = []

    def rows(self, found: pa.Table, sentence_ids: Ints) -> Iterator[pa.Table]:
        """Take what `miner` found in the sentences with these ids, and yield rows once enough has gathered."""
        self._waiting.append(
            {name: found[name].to_numpy() for name in ("kind_id", "x_position", "y_position")}
            | {name: found[name].to_numpy() + self._first for name in ("x_id", "r_id", "y_id")}
            | {"sentence_id": sentence_ids[found["sentence"].to_numpy()]}
        )
        if sum(len(part["x_id"]) for part in self._waiting) >= RUN_ROWS:
            yield from self._run()

    def _run(self) -> Iterator[pa.Table]:
        """The waiting rows of `_occurrences`, sorted by X so that a look-up reads one row group of them."""
        parts, self._waiting = self._waiting, []
        if parts:
            columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
            keys = columns["x_id"].astype(np.int64) << 32 | np.arange(len(columns["x_id"]))
            order = np.sort(keys) & 0xFFFFFFFF  # several times as fast as a stable argsort
            yield pa.table({name: values.take(order) for name, values in columns.items()})

    def finish(self) -> None:
        """Store the last occurrences, and count them all into patterns."""
        for rows in self._run():
            self.store.insert("_occurrences", rows)
        words = pa.array(list(self.miner.words))
        ids = np.arange(self._first, self._first + len(words), dtype=np.int32)
        self.store.execute(
            sql("count_patterns"),
            {"first": self._first, "corpus": self.corpus},
            words=pa.table({"id": ids, "word": words, "rank": pc.rank(words).cast("int32")}),
        )


def _saved_kinds(store: Store) -> tuple[Kind, ...]:
    kinds = stored_kinds(store)
    if not store.scalar("SELECT count(*) FROM pattern_kinds"):
        store.insert("pattern_kinds", kinds_table(kinds))
    return kinds


def mine_stored(store: Store, corpus: str, kinds: tuple[Kind, ...]) -> None:
    """Replace a stored corpus's patterns of these kinds. Call it inside a transaction."""
    chosen = {"corpus": corpus, "kinds": [kind.kind_id for kind in kinds]}
    store.execute(sql("delete_occurrences"), chosen)
    store.execute("DELETE FROM _slots WHERE list_contains($kinds, kind_id) AND corpus = $corpus", chosen)
    writer = PatternWriter(
        store, corpus, store.scalar("SELECT lang FROM corpora WHERE corpus = ?", [corpus]), kinds
    )
    types = store.arrow("FROM _types WHERE corpus = ? ORDER BY type_id", [corpus])
    links = store.arrow("FROM _links WHERE corpus = ? OR link_id = 0 ORDER BY link_id", [corpus])
    writer.miner.add_types(types)
    writer.miner.add_links(links["deprel"].to_pylist())
    sentences = store.arrow(
        "SELECT sentence_id, length FROM _sentences WHERE corpus = ? ORDER BY 1", [corpus]
    )
    for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
        ids, lengths = (column.to_numpy() for column in sentences.slice(start, _SENTENCES_AT_ONCE).columns)
        tokens = store.arrow(
            sql("tokens_to_mine"),
            {"corpus": corpus, "low": int(ids[0]), "high": int(ids[-1])},
        )
        type_of = np.searchsorted(types["type_id"].to_numpy(), tokens["type_id"].to_numpy())
        link_of = np.searchsorted(links["link_id"].to_numpy(), tokens["link_id"].to_numpy())
        found = writer.miner.mine(type_of, lengths.astype(np.int64), tokens["head"].to_numpy(), link_of)
        for rows in writer.rows(found, ids):
            store.insert("_occurrences", rows)
    writer.finish()


def add_kind(store: Store, name: str, x: str, y: str, schemes: tuple[str, ...]) -> None:
    """Define a kind of pattern, and mine it from every corpus."""
    with store.write(create=True):
        kinds = _saved_kinds(store)
        if name in {text for kind in kinds for text in (kind.kind, kind.family)} | {"user"}:
            raise VsdbError(f"The name {name!r} is taken. Choose another.")
        if not schemes:
            raise VsdbError("Give at least one scheme, such as 'X ADV? Y'.")
        new = (
            Kind(kinds[-1].kind_id + 1, name, "user", x.upper(), y.upper(), tuple(dict.fromkeys(schemes))),
        )
        compile_schemes(new)
        store.insert("pattern_kinds", kinds_table(new))
        for (corpus,) in store.rows("SELECT corpus FROM corpora"):
            mine_stored(store, corpus, new)


def drop_kind(store: Store, name: str) -> None:
    """Remove a kind that a user defined, with its patterns."""
    with store.write():
        kind_id = store.scalar("SELECT kind_id FROM pattern_kinds WHERE kind = ? AND family = 'user'", [name])
        if kind_id is None:
            raise VsdbError(f"No kind named {name!r} was added to this database; see `vsdb kinds list`.")
        for table in ("_occurrences", "_slots", "pattern_kinds"):
            store.execute(f"DELETE FROM {table} WHERE kind_id = ?", [kind_id])
