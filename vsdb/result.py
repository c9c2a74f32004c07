"""Rows with named columns: what every call that lists something returns."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow as pa
    from duckdb import DuckDBPyConnection

    from vsdb.display import Preview

Row = tuple[Any, ...]
PREVIEW_ROWS = 50


class Result:
    """Rows with named columns. Iterating gives tuples.

    It prints as a table, in a notebook too. That table has the first 50 rows, and long cells are cut.
    """

    def __init__(self, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        self._content = list(columns), [tuple(row) for row in rows]

    @staticmethod
    def from_dicts(records: Iterable[Mapping[str, Any]], columns: Sequence[str] = ()) -> Result:
        """One row a mapping. `columns` come first, and name the columns of an empty result."""
        records = list(records)
        names = list(dict.fromkeys([*columns, *(name for record in records for name in record)]))
        return Result(names, ([record.get(name) for name in names] for record in records))

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._content[0]

    @property
    def rows(self) -> list[Row]:
        """The rows, as tuples."""
        return self._content[1]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return self._preview().text()

    def _repr_html_(self) -> str:
        return self._preview().html()

    def _preview(self) -> Preview:
        from vsdb.display import Preview

        return Preview(self.columns, self._first_rows(), len(self))

    def _first_rows(self) -> list[Row]:
        return self.rows[:PREVIEW_ROWS]

    def show(self) -> None:
        """Print all the rows, with whole cells, as a command does."""
        from vsdb.display import write_table

        with self.stream() as (columns, rows):
            write_table(sys.stdout, columns, rows)

    def column(self, name: str) -> list[Any]:
        """The values of one column."""
        index = self.columns.index(name)
        return [row[index] for row in self.rows]

    def to_dicts(self) -> list[dict[str, Any]]:
        """The rows, as dictionaries."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def to_arrow(self) -> pa.Table:
        """The rows, as an Arrow table."""
        import pyarrow as pa

        return pa.table([[row[i] for row in self.rows] for i in range(len(self.columns))], names=self.columns)

    def to_pandas(self) -> pandas.DataFrame:
        """The rows, as a pandas data frame. Needs pandas."""
        return self.to_arrow().to_pandas()

    def to_polars(self) -> polars.DataFrame:
        """The rows, as a Polars data frame. Needs Polars."""
        import polars

        return polars.DataFrame(self.to_arrow())

    @contextmanager
    def stream(self) -> Iterator[tuple[list[str], Iterable[Row]]]:
        """The columns and the rows, without holding all of a query's rows in memory."""
        yield self._content


class Query(Result):
    """The result of SQL, which runs when it is first read, straight into the form that is asked for."""

    def __init__(
        self, run: Callable[[], AbstractContextManager[DuckDBPyConnection]], arrow: Callable[[], pa.Table]
    ) -> None:
        self._run, self._arrow = run, arrow

    @cached_property
    def _content(self) -> tuple[list[str], list[Row]]:  # type: ignore[override]
        with self.stream() as (columns, rows):
            return columns, list(rows)

    def _preview(self) -> Preview:
        """Reads one row more than it shows. A result that short is kept, so the SQL does not run again."""
        from vsdb.display import Preview

        if "_content" not in vars(self):
            columns, rows = self._start
            if len(rows) > PREVIEW_ROWS:
                return Preview(columns, rows[:PREVIEW_ROWS], None)
            self._content = columns, rows
        return super()._preview()

    @cached_property
    def _start(self) -> tuple[list[str], list[Row]]:
        with self._run() as cursor:
            return [column[0] for column in cursor.description], cursor.fetchmany(PREVIEW_ROWS + 1)

    def to_arrow(self) -> pa.Table:
        return self._arrow()

    @contextmanager
    def stream(self) -> Iterator[tuple[list[str], Iterable[Row]]]:
        with self._run() as cursor:
            batches = iter(lambda: cursor.fetchmany(10_000), [])
            yield [column[0] for column in cursor.description], (row for batch in batches for row in batch)
