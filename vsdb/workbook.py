"""Rows as an Excel workbook."""

import json
import math
import tempfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]

from vsdb.errors import VsdbError
from vsdb.result import Row
from vsdb.tabular import plain

# Excel's own limits.
MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767  # UTF-16 units
MAX_DIGITS = 15
_OTHERS = "Write .csv, .jsonl or .parquet instead."


def write_workbook(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Write the rows one at a time. Those that a sheet cannot hold go on in the next, under the same header."""
    if len(columns) > MAX_COLUMNS:
        raise VsdbError(f"Excel holds {MAX_COLUMNS:,} columns, and there are {len(columns):,}. {_OTHERS}")
    with tempfile.TemporaryDirectory() as folder, path.open("wb") as file:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheet = _sheet(book, columns)
        for index, row in enumerate(rows):
            if index and not index % (MAX_ROWS - 1):
                sheet = _sheet(book, columns)
            for column, value in enumerate(map(_cell, row)):
                if isinstance(value, str) and len(value.encode("utf-16-le")) > 2 * MAX_CELL:
                    raise VsdbError(
                        f"Row {index + 1:,} has a longer {columns[column]!r} than the {MAX_CELL:,} characters "
                        f"that a cell of Excel holds. {_OTHERS}"
                    )
                _write(sheet, 1 + index % (MAX_ROWS - 1), column, value)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError, such as a full disk


def _sheet(book: Any, columns: Sequence[str]) -> Any:
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(columns):
        _write(sheet, 0, column, name)
    return sheet


def _cell(value: Any) -> str | int | float | None:
    """A value as Excel can keep it: a number that it would round, or lacks, is text."""
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Decimal | int) and not isinstance(value, bool):
        return float(value) if len(Decimal(value).as_tuple().digits) <= MAX_DIGITS else str(value)
    if isinstance(value, list | tuple | dict):
        return json.dumps(plain(value), ensure_ascii=False)
    return value if value is None or isinstance(value, bool) else str(value)


def _write(sheet: Any, row: int, column: int, value: str | int | float | None) -> None:
    if not isinstance(value, str):
        sheet.write(row, column, value)
    elif value.startswith("<r>") and value.endswith("</r>"):  # which XlsxWriter would copy as its own markup
        sheet.write_rich_string(row, column, value[:1], value[1:2], value[2:])
    else:
        sheet.write_string(row, column, value)
