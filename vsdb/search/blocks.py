"""The tokens of corpora as arrays, a block of sentences at a time.

A store's first search reads only the sentences that it needs. Later ones keep whole blocks in memory,
with postings, up to `KEPT_TOKENS`; what lies beyond that is always read as in a first search.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from vsdb.queries import sql
from vsdb.search.arrays import Ints, changes, distinct, fetch, one_of, ranges
from vsdb.search.multiwords import Multiwords
from vsdb.store import Store

BLOCK_TOKENS = 4_000_000
KEPT_TOKENS = 100_000_000  # about 9 bytes each, and 6 more once a query has used the parse
RARE = 100_000  # occurrences, whose sentences make no more than a block
_FEW_SENTENCES = 10_000


class Block:
    """The tokens that meet an SQL condition, in order, with a gap before and after each sentence.

    A token's index in the arrays is its place. Gaps have type 0, so no match runs over them.
    """

    def __init__(self, store: Store, where: str, kept: bool = False) -> None:
        self._where, self._kept = where, kept
        sentence_ids, positions, types = self._read(store, "type_id")
        opening = changes(sentence_ids)
        opening[1:] |= positions[1:] != positions[:-1] + 1
        firsts = np.flatnonzero(opening)
        self.sentence_ids, self._positions = sentence_ids[firsts], positions[firsts]
        self._gaps = np.append(firsts, len(types))
        bounds = self._gaps + np.arange(len(self._gaps))
        self.starts: Ints = bounds[:-1] + 1  # the first place of each sentence
        self.ends: Ints = bounds[1:] - 1
        self.types: Ints = np.insert(types, self._gaps, 0)
        self._columns = {"type_id": self.types}
        self._documents: Ints | None = None
        self._multiwords: Multiwords | None = None

    def _read(self, store: Store, column: str) -> list[Ints]:
        columns = fetch(store, f"SELECT sentence_id, position, {column} FROM _tokens WHERE {self._where}")
        ids, positions = columns[:2]
        if ((ids[1:] < ids[:-1]) | ((ids[1:] == ids[:-1]) & (positions[1:] < positions[:-1]))).any():
            order = np.lexsort((positions, ids))
            return [values[order] for values in columns]
        return columns

    def column(self, store: Store, name: str) -> Ints:
        """A column of `_tokens`, by place."""
        if name not in self._columns:
            self._columns[name] = np.insert(self._read(store, name)[2], self._gaps, 0)
        return self._columns[name]

    @property
    def _sentences(self) -> str:
        ids = self.sentence_ids
        return f"sentence_id BETWEEN {ids[0]} AND {ids[-1]}" if self._kept else one_of("sentence_id", ids)

    def multiwords(self, store: Store) -> Multiwords:
        """The multiword tokens, in a block of whole sentences."""
        if self._multiwords is None:
            sentence_ids, first, last, ids = fetch(
                store,
                f"SELECT sentence_id, position, last, multiword_id FROM ({sql('multiwords')}) "
                f"WHERE {self._sentences} ORDER BY ALL",
            )
            first, last = self.places(sentence_ids, first), self.places(sentence_ids, last)
            apart = first > np.append(0, np.maximum.accumulate(last))[:-1]  # a faulty file may overlap them
            self._multiwords = Multiwords(first[apart], last[apart], ids[apart])
        return self._multiwords

    def documents(self, store: Store) -> Ints:
        """The document of each sentence."""
        if self._documents is None:
            ids, where = self.sentence_ids, self._sentences
            found, documents = fetch(store, f"SELECT sentence_id, document_id FROM _sentences WHERE {where}")
            order = np.argsort(found, kind="stable")
            self._documents = documents[order[np.searchsorted(found, ids, sorter=order)]]
        return self._documents

    def sentences(self, places: Ints) -> Ints:
        """The index in the block of the sentence at each place."""
        return np.searchsorted(self.starts, places, side="right") - 1

    def around(self, places: Ints) -> Ints:
        """Every place in the sentences of these places, in order."""
        sentences = distinct(self.sentences(places))
        return ranges(self.starts[sentences], self.ends[sentences])

    def addresses(self, places: Ints) -> tuple[Ints, Ints]:
        """The sentence id and the position of each place."""
        sentences = self.sentences(places)
        return self.sentence_ids[sentences], places - self.starts[sentences] + self._positions[sentences]

    def places(self, sentence_ids: Ints, positions: Ints) -> Ints:
        """The inverse of `addresses`, in a block of whole sentences; 0 for a token that is not in it."""
        sentences = np.minimum(np.searchsorted(self.sentence_ids, sentence_ids), len(self.starts) - 1)
        present = (self.sentence_ids[sentences] == sentence_ids) & (positions > 0)
        return np.where(present, self.starts[sentences] + positions - 1, 0)

    @cached_property
    def _postings(self) -> tuple[Ints, Ints, Ints]:
        """The types present, where the places of each begin, and the places sorted by type."""
        keys = self.types.astype(np.int64) << 32
        keys |= np.arange(len(keys))
        keys.sort()
        types = (keys >> 32).astype(np.int32)
        firsts = np.flatnonzero(changes(types))
        return types[firsts], np.append(firsts, len(keys)), keys.astype(np.int32)

    def find(self, type_ids: Ints) -> Ints:
        """The places of the sorted types, in order."""
        if not self._kept:
            return np.flatnonzero(np.isin(self.types, type_ids, kind="table"))
        present, offsets, places = self._postings
        index = np.minimum(np.searchsorted(present, type_ids), len(present) - 1)
        index = index[present[index] == type_ids]
        return np.sort(places.take(ranges(offsets[index], offsets[index + 1] - 1))).astype(np.intp)


class _Part(NamedTuple):
    """A run of sentence ids."""

    first: int
    last: int
    tokens: int

    @property
    def where(self) -> str:
        return f"sentence_id BETWEEN {self.first} AND {self.last}"


class Text:
    """The blocks of some corpora, for one search. Use it inside `store.hold`."""

    def __init__(self, store: Store, corpora: Sequence[str]) -> None:
        self.store, self.corpora = store, corpora
        self.keeping = next(store.cached("searches", count)) > 0

    def containing(self, type_ids: Ints | None, frequency: int, alone: bool = False) -> Iterator[Block]:
        """Blocks with every sentence that has one of these types, or with all sentences for None.

        `frequency` is that of the types. With `alone`, the other words of the sentences may be missing.
        """
        rare = type_ids is not None and frequency <= (BLOCK_TOKENS if alone else RARE)
        if type_ids is None or not rare:
            blocks = (self._kept(part) or Block(self.store, part.where) for part in self._parts())
        else:
            wanted = one_of("type_id", type_ids)

            def read(where: str) -> Block:
                where = f"{where} AND {wanted}"
                sentences = f"sentence_id IN (SELECT sentence_id FROM _tokens WHERE {where})"
                return Block(self.store, where if alone else sentences)

            if self.keeping:
                blocks = (self._kept(part) or read(part.where) for part in self._parts())
            else:
                blocks = (read(part.where) for part in self._widening())
        return (block for block in blocks if len(block.starts))

    def holding(self, sentence_ids: Ints) -> Iterator[Block]:
        """Blocks with these sentences, in order."""
        ids = distinct(sentence_ids)
        if not self.keeping and len(ids) <= RARE:
            if len(ids):
                yield Block(self.store, one_of("sentence_id", ids))
            return
        for part in self._parts():
            inside = ids[(part.first <= ids) & (ids <= part.last)]
            if len(inside):
                yield self._kept(part) or Block(self.store, one_of("sentence_id", inside))

    def _parts(self) -> list[_Part]:
        each = (self.store.cached(("parts", c), partial(_divide, self.store, c)) for c in self.corpora)
        return sorted(part for parts in each for part in parts)

    def _widening(self) -> list[_Part]:
        """All sentence ids in a few growing parts, since the first may be enough for a page."""
        last = self.store.scalar("SELECT coalesce(max(sentence_id), 0) FROM _sentences")
        bounds = [0, *(bound for bound in (last // 16, last // 4) if bound > _FEW_SENTENCES), last]
        return [_Part(before + 1, bound, 0) for before, bound in pairwise(bounds)]

    def _kept(self, part: _Part) -> Block | None:
        kept: dict[_Part, Block] = self.store.cached("blocks", dict)
        room = KEPT_TOKENS - sum(other.tokens for other in kept)
        if self.keeping and part not in kept and part.tokens <= room:
            kept[part] = Block(self.store, part.where, kept=True)
        return kept.get(part)


def _divide(store: Store, corpus: str) -> list[_Part]:
    ids, lengths = fetch(store, "SELECT sentence_id, length FROM _sentences WHERE corpus = ?", [corpus])
    order = np.argsort(ids, kind="stable")
    ids, lengths = ids[order], lengths[order]
    bounds = np.flatnonzero(changes(ids - np.arange(len(ids)), np.cumsum(lengths) // BLOCK_TOKENS))
    return [
        _Part(int(ids[start]), int(ids[end - 1]), int(lengths[start:end].sum()))
        for start, end in pairwise([*bounds, len(ids)])
    ]
