"""Tables that are Python objects. Each becomes JSON Lines, for the loaders of texts and of labels.

The same rows give the same bytes whichever library holds them, so a load can tell that it has them already.
"""

from __future__ import annotations

import hashlib
import io
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vsdb.errors import VsdbError
from vsdb.loaders import labels, table
from vsdb.loaders.sources import Source
from vsdb.result import Result
from vsdb.tabular import plain


@dataclass(frozen=True, repr=False)
class MemoryTable:
    """Rows to load. Line n of `content` is row n, counted from 1."""

    name: str
    format: str  # labels or table
    content: bytes

    def __str__(self) -> str:
        return self.name

    def source(self) -> Source:
        return Source(self.name, io.BytesIO(self.content), "utf-8")


def from_frame(given: Any) -> MemoryTable | None:
    """The rows of a data frame, an Arrow table, a `Result` or a dictionary of columns. None for anything else."""
    if isinstance(given, Result):
        return _table(given.columns, given)
    if isinstance(given, Mapping):
        return _from_columns(given)
    if hasattr(given, "itertuples"):  # pandas; an index that has a name is data
        named = [name for name in given.index.names if name is not None and name not in given.columns]
        frame = given.reset_index(named) if named else given
        return _table(frame.columns, frame.itertuples(index=False, name=None))
    if hasattr(given, "iter_rows"):  # Polars
        return _table(given.columns, given.iter_rows())
    if hasattr(given, "column_names") and hasattr(given, "columns"):  # Arrow
        return _table(given.column_names, zip(*map(values_of, given.columns), strict=True))
    return None


def from_dicts(rows: Sequence[Mapping[Any, Any]]) -> MemoryTable:
    """A row for each dictionary."""
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return _table(columns, ([row.get(name) for name in columns] for row in rows))


def values_of(column: Any) -> list[Any]:
    """The items of a list, a Series or an array as Python's own values, with None for those that are missing."""
    if hasattr(column, "to_pylist"):
        column = column.to_pylist()
    return [None if _is_missing(value) else value for value in column]


def is_column(given: object) -> bool:
    """Whether this is a series of values, and not one value or a table."""
    single = isinstance(given, str | bytes | Mapping) or hasattr(type(given), "columns")
    return isinstance(given, Iterable) and not single


def _from_columns(columns: Mapping[Any, Any]) -> MemoryTable:
    values = [values_of(column) for column in columns.values() if is_column(column)]
    if len(values) < len(columns) or len(set(map(len, values))) > 1:
        raise VsdbError('Give each column a list of the same length, as in {"text": ["Uno.", "Dos."]}.')
    return _table(columns, zip(*values, strict=True))


def _table(columns: Iterable[Any], rows: Iterable[Sequence[Any]]) -> MemoryTable:
    names = table.distinct_names(table.column_name(str(name)) for name in columns)
    lines = io.BytesIO()
    for row in rows if names else ():
        line = json.dumps(dict(zip(names, map(_value, row), strict=True)), ensure_ascii=False, sort_keys=True)
        lines.write(f"{line}\n".encode(errors="backslashreplace"))  # the loader rejects half a surrogate pair
    content = lines.getvalue()
    name = f"rows-{hashlib.sha1(content).hexdigest()[:8]}"
    return MemoryTable(name, "labels" if labels.has_labels(names) else "table", content)


def _is_missing(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    if pandas and (value is pandas.NA or value is pandas.NaT):
        return True
    return value is None or (isinstance(value, float) and value != value)


def _value(value: Any) -> Any:
    """A cell in JSON's types. 2020.0 is 2020, because pandas makes floats of whole numbers with a gap."""
    if hasattr(value, "tolist"):  # NumPy
        value = value.tolist()
    if isinstance(value, bytes):
        raise VsdbError("A column holds bytes. Decode it as text, or leave it out.")
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if _is_missing(value) else plain(value)
