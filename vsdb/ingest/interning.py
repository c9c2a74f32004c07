"""Numbering the distinct types and links of a load."""

from __future__ import annotations

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.loaders.batch import Ints


def nfc(column: Any) -> Any:
    """An Arrow column of text with its accents composed."""
    decomposed = pc.match_substring_regex(column, r"\p{M}")
    return pc.utf8_normalize(column, "NFC") if pc.any(decomposed).as_py() else column


def complete(table: pa.Table | None, names: tuple[str, ...], size: int) -> list[Any]:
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
        columns = complete(table.filter(used), self.names, int(used.sum()))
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
            new or [pa.table(complete(None, self.names, 0), names=self.names)]
        ).combine_chunks()
