"""Matches as lines with their context: sampled, sorted and paged."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import numpy as np

from vsdb.result import PREVIEW_ROWS, Result, Row
from vsdb.search.arrays import Ints, Strings
from vsdb.search.attributes import ATTRIBUTES
from vsdb.search.keys import Key, alphabetical, context_of, spans, widened
from vsdb.search.matcher import Hits
from vsdb.search.matches import Search
from vsdb.search.syntax import FAR, TARGET

_COLUMNS = ("corpus", "document", "sentence_id", "position", "left", "match", "right")
_LINES = 200_000  # written at once


class Concordance(Result):
    """Concordance lines. `total` counts all matches, whatever the sample or page; `note` says whose senses they use.

    The matches are found at once, and their words are read when the rows are.
    """

    def __init__(
        self, search: Search, addresses: Ints, total: int, context: int | None, shown: list[Key]
    ) -> None:
        self.total, self.note = total, search.note
        self._search, self._addresses, self._shown = search, addresses, shown
        self._context = FAR if context is None else min(context, FAR)

    def __len__(self) -> int:
        return int(self._addresses.shape[1])

    @property
    def columns(self) -> list[str]:
        return [*_COLUMNS, *(key.text for key in self._shown)]

    @property
    def hints(self) -> list[str]:
        """What the query may have meant, where it names a value that the corpora lack."""
        return self._search.hints

    @property
    def sentence_ids(self) -> list[int]:
        """The sentence of each line."""
        return [int(sentence_id) for sentence_id in self._addresses[0]]

    @cached_property
    def _content(self) -> tuple[list[str], list[Row]]:  # type: ignore[override]
        with self.stream() as (columns, rows):
            return columns, list(rows)

    @contextmanager
    def stream(self) -> Iterator[tuple[list[str], Iterable[Row]]]:
        with self._search.store.hold():
            self._search.check_unchanged()
            batches = (self._addresses[:, start : start + _LINES] for start in range(0, len(self), _LINES))
            yield self.columns, (row for batch in batches for row in self._lines(batch))

    def _first_rows(self) -> list[Row]:
        if "_content" in vars(self) or len(self) <= PREVIEW_ROWS:
            return super()._first_rows()
        with self._search.store.hold():
            self._search.check_unchanged()
            return list(self._lines(self._addresses[:, :PREVIEW_ROWS]))

    def _lines(self, addresses: Ints) -> Iterator[Row]:
        table = np.empty((len(self.columns), addresses.shape[1]), object)
        for index, hits in self._search.locate(addresses):
            for row, values in zip(table, self._cells(hits, addresses[:, index]), strict=True):
                row[index] = values
        return zip(*table.tolist(), strict=True)

    def _cells(self, hits: Hits, addresses: Ints) -> Iterator[Strings | Ints]:
        attributes = self._search.attributes
        wide = widened(attributes, hits)
        first, last = wide.first, wide.last
        for name in ("corpus", "document"):
            yield attributes.values(ATTRIBUTES[name], hits.block, first)
        yield from addresses[:2]
        start, end = context_of(attributes, wide, self._context)
        starts, ends = np.concatenate([start, first, last + 1]), np.concatenate([first - 1, last, end])
        thrice = wide.take(np.tile(np.arange(len(first)), 3))  # so that the words are read in one query
        yield from spans(attributes, ATTRIBUTES["word"], thrice, starts, ends, written=True).reshape(3, -1)
        for key in self._shown:
            yield key.values(hits)


def concordance(
    search: Search,
    *,
    context: int | None,
    show: Sequence[str],
    sort: Sequence[str],
    sample: int | None,
    seed: int,
    limit: int | None,
    offset: int,
) -> Concordance:
    """Take a sample of the matches, sort it, and keep a page of that."""
    keys = [search.key(key.removeprefix("-")) for key in sort]
    for text in show:  # a wrong one is refused before the search
        search.key(text)
    end = None if limit is None else offset + limit
    addresses, total = _collect(search, sample, seed, None if keys else end)
    if keys:
        values = np.empty((len(keys), addresses.shape[1]), object)
        for index, hits in search.locate(addresses):
            for row, key in zip(values, keys, strict=True):
                row[index] = key.values(widened(search.attributes, hits) if key.written else hits)
        ranks = [
            alphabetical(row) * (-1 if key.startswith("-") else 1)
            for row, key in zip(values, sort, strict=True)
        ]
        addresses = addresses[:, np.lexsort(ranks[::-1])]
    extra = [TARGET] if TARGET in search.query.labels else []
    extra += ["sense", "predicted_by"] if search.attributes.predicted_by else []
    shown = [search.key(key) for key in dict.fromkeys([*extra, *show]) if key not in _COLUMNS]
    return Concordance(search, addresses[:, offset:end], total, context, shown)


def _collect(search: Search, sample: int | None, seed: int, most: int | None) -> tuple[Ints, int]:
    """The addresses of a sample, else of the first `most` matches, in corpus order; and the count of all."""
    parts: list[Ints] = [np.empty((3 + len(search.query.labels), 0), np.int32)]
    total, lots = 0, np.empty(0)
    random = None if sample is None else np.random.default_rng(seed)  # numpy.random is slow to import
    for hits in search.hits():
        if random is not None:  # a lot for each match, so that the sample does not depend on the blocks
            lots = np.append(lots, random.random(len(hits.first)))
            drawn = np.sort(np.argsort(lots)[:sample])
            parts, lots = [np.concatenate([*parts, search.addresses(hits)], axis=1)[:, drawn]], lots[drawn]
        elif most is None or total < most:
            parts.append(search.addresses(hits.take(slice(most and most - total))))
        total += len(hits.first)
        if search.total and (
            total == search.total or (random is None and most is not None and total >= most)
        ):
            total = search.total
            break
    return np.concatenate(parts, axis=1), total
