"""Frequency lists: matches counted by keys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from vsdb.errors import VsdbError
from vsdb.queries import sql
from vsdb.result import Result, Row
from vsdb.search.arrays import one_of
from vsdb.search.attributes import DOCUMENT
from vsdb.search.keys import Key
from vsdb.search.matches import Search


class _Size(NamedTuple):
    documents: int
    tokens: int


class Frequencies(Result):
    """A frequency list. `tokens_searched` is the size of the text, and `basis` says what `per_million` is of."""

    def __init__(
        self, columns: Sequence[str], rows: Iterable[Row], search: Search, tokens_searched: int, basis: str
    ) -> None:
        super().__init__(columns, rows)
        self._search, self.tokens_searched, self.basis = search, tokens_searched, basis

    @cached_property
    def hints(self) -> list[str]:
        """What the query may have meant, where it names a value that the corpora lack."""
        return self._search.hints

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no database behind it."""
        return {**vars(self), "hints": self.hints, "_search": None}


def frequencies(
    search: Search, by: Sequence[str], min_frequency: int, limit: int | None, show_tokens: bool
) -> Frequencies:
    """A row for each combination of the keys' values, most frequent first."""
    if not by:
        raise VsdbError("Give a key to group by, such as lemma.")
    keys = [search.key(key) for key in dict.fromkeys(by)]
    counts: Counter[Row] = Counter()
    for hits in search.hits():
        counts.update(zip(*(key.values(hits).tolist() for key in keys), strict=True))
    total = counts.total()
    places = [i for i, key in enumerate(keys) if key.attribute.level == DOCUMENT]
    metadata = [keys[i] for i in places]
    sizes = _sizes(search, metadata)
    ranked = sorted(
        (item for item in counts.items() if item[1] >= min_frequency), key=lambda item: (-item[1], item[0])
    )
    predicted = (
        {"predicted_by": ", ".join(search.attributes.predicted_by)} if search.attributes.predicted_by else {}
    )

    def row(values: Row, n: int) -> Row:
        tokens = sizes[tuple(values[i] for i in places)].tokens
        return (
            *values,
            n,
            n / total,
            n * 1e6 / tokens,
            *predicted.values(),
            *([tokens] if show_tokens else []),
        )

    columns = [*(key.text for key in keys), "frequency", "share", "per_million", *predicted]
    columns += ["tokens_searched"] if show_tokens else []
    whole = _Size(sum(size.documents for size in sizes.values()), sum(size.tokens for size in sizes.values()))
    rows = (row(*item) for item in ranked[:limit])
    return Frequencies(columns, rows, search, whole.tokens, _basis(search, whole, metadata))


def _sizes(search: Search, keys: list[Key]) -> dict[Row, _Size]:
    """The text searched that has each combination of metadata."""
    documents = np.flatnonzero(search.documents())
    if not keys and len(documents) == search.attributes.sizes(DOCUMENT).sum():
        query = f"SELECT sum(tokens) FROM corpora WHERE {search.attributes.in_corpora}"
        return {(): _Size(len(documents), search.store.scalar(query))}
    columns = "".join(f"{key.attribute.sql}, " for key in keys)
    query = sql("tokens_searched").format(keys=columns, where=one_of(DOCUMENT, documents))
    return {row[:-2]: _Size(*row[-2:]) for row in search.store.rows(query)}


def _basis(search: Search, size: _Size, keys: list[Key]) -> str:
    everything = int(search.attributes.sizes(DOCUMENT).sum())
    text = ", ".join(search.attributes.corpora)
    if size.documents < everything:
        text = f"{size.documents:,} of the {everything:,} documents of {text}"
    divisor = "the tokens searched"
    divisor += f" that have the row's {' and '.join(key.text for key in keys)}" if keys else ""
    return f"Searched {size.tokens:,} tokens, in {text}. Frequencies per million are of {divisor}."
