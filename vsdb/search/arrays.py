"""Arrays of ids and positions, and their way to and from SQL without Arrow, which is slow to import."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vsdb.store import Parameters, Store

Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Strings = NDArray[np.object_]


def fetch(store: Store, sql: str, parameters: Parameters = None) -> list[NDArray[Any]]:
    """The columns of a query that gives no NULL."""
    with store.run(sql, parameters) as cursor:
        return [np.asarray(column) for column in cursor.fetchnumpy().values()]


def one_of(column: str, ids: Ints) -> str:
    """SQL that holds where `column` is among the sorted `ids`."""
    if not len(ids):
        return "false"
    listed = ",".join(map(str, ids.tolist()))
    rows = f"SELECT unnest(string_split('{listed}', ','))::INTEGER"  # a join filters faster than a list
    return f"{column} BETWEEN {ids[0]} AND {ids[-1]} AND {column} IN ({rows})"


def changes(*columns: Ints) -> Mask:
    """Whether each row differs from the one before it."""
    changed = np.zeros(len(columns[0]), bool)
    changed[:1] = True
    for column in columns:
        changed[1:] |= column[1:] != column[:-1]
    return changed


def distinct(values: Ints) -> Ints:
    """The values, sorted, each once. Quicker than np.unique, which hashes."""
    ordered = np.sort(values)
    return ordered[changes(ordered)]


def ranges(first: Ints, last: Ints) -> Ints:
    """Every integer from first[i] to last[i], for each i in turn."""
    lengths = np.maximum(last - first + 1, 0)
    before = np.cumsum(lengths) - lengths
    spread: Ints = np.repeat(first - before, lengths)
    spread += np.arange(len(spread))
    return spread
