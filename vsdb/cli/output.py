"""Printing a command's rows."""

import io
import shutil
import sys
from collections.abc import Iterable
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from vsdb.errors import VsdbError
from vsdb.files import replacing
from vsdb.result import Result, Row
from vsdb.suffixes import SUFFIXES, check_output
from vsdb.tabular import printable, write_rows

FORMATS = ("table", "csv", "tsv", "json", "jsonl", "parquet", "xlsx")
_BINARY = {"parquet": "Parquet", "xlsx": "XLSX"}
_FITTED_ROWS = 1000  # the rows that set a table's column widths
_UNWRAPPED = 14  # a terminal folds only wider columns, so that numbers are never cut


def chosen_style(style: str | None, output: Path | None) -> str:
    """`style`, else what the suffix of `output` says, else a table. Refuses a file that cannot hold it."""
    if output is None:
        if style in _BINARY:
            raise VsdbError(f"{_BINARY[style]} goes to a file: add --output FILE.")
        return style or "table"
    check_output(output, *([style] if style else FORMATS))
    return style or next((name for name in FORMATS if output.suffix.lower() in SUFFIXES[name]), "table")


def write(result: Result, style: str | None = None, output: Path | None = None) -> None:
    """Write the rows to `output` or stdout, in the `chosen_style`."""
    style = chosen_style(style, output)
    if output is None:
        _write_text(_Terminal() if sys.stdout.isatty() and style != "table" else sys.stdout, style, result)
        sys.stdout.flush()
        return
    with replacing(output) as draft:
        if style == "parquet":
            import pyarrow.parquet

            pyarrow.parquet.write_table(result.to_arrow(), draft)
        elif style == "xlsx":
            from vsdb.workbook import write_workbook

            with result.stream() as (columns, rows):
                write_workbook(draft, columns, rows)
        else:
            with draft.open("w", encoding="utf-8", newline="") as file:
                _write_text(file, style, result)


class _Terminal(io.StringIO):
    def write(self, text: str) -> int:
        return sys.stdout.write(printable(text, keep="\n\t"))


def _write_text(file: IO[str], style: str, result: Result) -> None:
    with result.stream() as (columns, rows):
        if style == "table":
            _write_table(file, columns, rows)
        else:
            write_rows(file, style, columns, rows)


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value))
    return "" if value is None else printable(str(value))


def _write_table(file: IO[str], columns: list[str], rows: Iterable[Row]) -> None:
    """Aligned columns. Numbers, and a concordance's `left` column, lean right."""
    rows = iter(rows)
    first = list(islice(rows, _FITTED_ROWS))
    right = [
        name == "left" or any(type(row[i]) in (int, float, Decimal) for row in first)
        for i, name in enumerate(columns)
    ]
    cells = [[_shown(value) for value in row] for row in (columns, *first)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    least = [min(width, _UNWRAPPED) for width in widths]
    if (
        file.isatty()
        and len(first) < _FITTED_ROWS
        and sum(least) + 3 * len(least) < shutil.get_terminal_size().columns
    ):
        from rich import box
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for name, lean, width in zip(cells[0], right, widths, strict=True):
            table.add_column(
                Text(name), justify="right" if lean else "left", overflow="fold", no_wrap=width <= _UNWRAPPED
            )
        for row in cells[1:]:
            table.add_row(*map(Text, row))
        Console(file=file).print(table)
        return
    cells.insert(1, ["-" * width for width in widths])
    for line in chain(cells, (map(_shown, row) for row in rows)):
        padded = (c.rjust(w) if lean else c.ljust(w) for c, w, lean in zip(line, widths, right, strict=True))
        file.write("  ".join(padded).rstrip() + "\n")
