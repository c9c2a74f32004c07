"""Printing a command's rows."""

import io
import sys
from pathlib import Path
from typing import IO

from vsdb.display import write_table
from vsdb.errors import VsdbError
from vsdb.files import replacing
from vsdb.result import Result
from vsdb.suffixes import SUFFIXES, check_output
from vsdb.tabular import printable, write_rows

FORMATS = ("table", "csv", "tsv", "json", "jsonl", "parquet", "xlsx")
_BINARY = {"parquet": "Parquet", "xlsx": "XLSX"}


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
            write_table(file, columns, rows)
        else:
            write_rows(file, style, columns, rows)
