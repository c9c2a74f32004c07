"""Rows as a table to read: as text for the command line and Python, and as HTML for a notebook."""

import io
import shutil
from collections.abc import Iterable, Sequence
from decimal import Decimal
from html import escape
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from vsdb.result import Row
from vsdb.tabular import printable

_FITTED_ROWS = 1000  # the rows that set a table's column widths
_UNWRAPPED = 14  # a terminal folds only wider columns, so that numbers are never cut
_LONGEST_TEXT, _LONGEST_HTML = 80, 500  # characters of a preview's cell; a notebook folds its lines


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value))
    return "" if value is None else printable(str(value))


def _cells(columns: Sequence[str], row: Sequence[Any], longest: int | None) -> list[str]:
    """The values as text. A concordance's `left` column keeps its end, which is next to the match."""
    cells = [_shown(value) for value in row]
    if longest is None:
        return cells
    return [
        cell
        if len(cell) <= longest
        else f"…{cell[1 - longest :]}"
        if name == "left"
        else f"{cell[: longest - 1]}…"
        for name, cell in zip(columns, cells, strict=True)
    ]


def _lean_right(columns: Sequence[str], rows: Sequence[Row]) -> list[bool]:
    """Which columns hold numbers, or a concordance's left context."""
    return [
        name == "left" or any(type(row[i]) in (int, float, Decimal) for row in rows)
        for i, name in enumerate(columns)
    ]


def write_table(file: IO[str], columns: list[str], rows: Iterable[Row], longest: int | None = None) -> None:
    """Aligned columns, which a terminal folds to its width. With `longest`, longer cells are cut."""
    rows = iter(rows)
    first = list(islice(rows, _FITTED_ROWS))
    right = _lean_right(columns, first)
    cells = [_cells(columns, row, longest) for row in (columns, *first)]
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
    for line in chain(cells, (_cells(columns, row, longest) for row in rows)):
        padded = (c.rjust(w) if lean else c.ljust(w) for c, w, lean in zip(line, widths, right, strict=True))
        file.write("  ".join(padded).rstrip() + "\n")


class Preview(NamedTuple):
    """The first rows of a result. `total` is None where there are more, and they were not counted."""

    columns: list[str]
    rows: list[Row]
    total: int | None

    @property
    def _note(self) -> str:
        if self.total == len(self.rows):
            return "" if self.rows else "No rows."
        whole = "" if self.total is None else f" of {self.total:,}"
        return f"The first {len(self.rows)}{whole} rows; show() prints them all."

    def text(self) -> str:
        file = io.StringIO()
        if self.columns:
            write_table(file, self.columns, self.rows, _LONGEST_TEXT)
        return (file.getvalue() + self._note).rstrip("\n")

    def html(self) -> str:
        sides = ["right" if lean else "left" for lean in _lean_right(self.columns, self.rows)]

        def line(tag: str, row: Sequence[Any]) -> str:
            cells = zip(sides, _cells(self.columns, row, _LONGEST_HTML), strict=True)
            return "<tr>{}</tr>\n".format(
                "".join(f'<{tag} style="text-align: {side}">{escape(cell)}</{tag}>' for side, cell in cells)
            )

        head, body = line("th", self.columns), "".join(line("td", row) for row in self.rows)
        note = f"\n<p>{self._note}</p>" if self._note else ""
        # With these classes, a notebook does not read the text between two dollar signs as mathematics.
        table = '<table class="tex2jax_ignore mathjax_ignore">'
        return f"{table}\n<thead>{head}</thead>\n<tbody>{body}</tbody>\n</table>{note}"
