"""The sets S1 and S2 of many patterns at once (section 3.1 of Nica et al.)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from vsdb.queries import sql
from vsdb.result import Row
from vsdb.store import Store

_TEXT = pa.string()
_WANTED = pa.schema(
    {
        "id": pa.int32(),
        "kind": _TEXT,
        "fixed": _TEXT,
        "r": _TEXT,
        "x_open": pa.bool_(),
        "word": _TEXT,
        "pos": _TEXT,
    }
)


class Pattern(NamedTuple):
    """An X-R-Y pattern, with the slot and part of speech of the word to disambiguate."""

    kind: str
    x: str
    r: str
    y: str
    open: str  # "x" or "y"
    pos: str

    @property
    def word(self) -> str:
        return self.x if self.open == "x" else self.y

    @property
    def fixed(self) -> str:
        return self.y if self.open == "x" else self.x

    def __str__(self) -> str:
        return " ".join(filter(None, (self.x, self.r, self.y)))


class Substitutes(NamedTuple):
    """What the search corpus says of a pattern's open slot."""

    frequency: int = 0  # of the whole pattern
    total: int = 0  # how many different words fill the slot
    words: Sequence[str] = ()  # the set S1


def search_corpora(store: Store, lang: str, corpus: str | None = None) -> list[str]:
    """The corpus that is named, else the search corpora of the language."""
    found = store.rows("FROM search_corpora(corpus := ?, lang := ?) ORDER BY ALL", [corpus, lang])
    return [name for (name,) in found]


def substitute_sets(
    store: Store, corpora: Sequence[str], patterns: Iterable[Pattern], size: int = 20, logdice: bool = False
) -> dict[Pattern, Substitutes]:
    """S1 for every pattern: the first rows of the macro `substitutes`, or else ranked by logDice."""
    wanted = list(dict.fromkeys(patterns))
    rows = _ask(store, sql("substitute_sets"), wanted, corpora=list(corpora), size=size, logdice=logdice)
    return dict.fromkeys(wanted, Substitutes()) | {wanted[n]: Substitutes(*found) for n, *found in rows}


def cooccurrent_sets(
    store: Store, corpora: Sequence[str], patterns: Iterable[Pattern], size: int = 10
) -> dict[Pattern, Sequence[str]]:
    """S2 for every pattern: the first rows of the macro `cooccurrents`."""
    found: dict[Pattern, Sequence[str]] = dict.fromkeys(patterns, ())
    for pos in {pattern.pos for pattern in found}:
        wanted = [pattern for pattern in found if pattern.pos == pos]
        for n, words in _ask(
            store, sql("cooccurrent_sets"), wanted, corpora=list(corpora), pos=pos, size=size
        ):
            found[wanted[n]] = words
    return found


def patterns_table(patterns: Sequence[Pattern]) -> pa.Table:
    """The patterns as a query reads them, numbered from 0."""
    rows = [(n, p.kind, p.fixed, p.r, p.open == "x", p.word, p.pos) for n, p in enumerate(patterns)]
    return pa.table(list(zip(*rows, strict=True)), schema=_WANTED) if rows else _WANTED.empty_table()


def _ask(store: Store, query: str, patterns: Sequence[Pattern], **parameters: Any) -> list[Row]:
    if not patterns or not parameters["corpora"]:
        return []
    return store.rows(query, parameters, wanted=patterns_table(patterns))
