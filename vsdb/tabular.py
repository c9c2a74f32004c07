"""Rows as CSV, TSV and JSON, and text made safe for a terminal."""

import csv
import json
import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import IO, Any

from vsdb.result import Row

# A spreadsheet would run these as formulas. A lone sign, or a signed number, is harmless.
_FORMULA = re.compile(r"(?![-+]?[\d.,]*\Z)\s*[-+=@].|[\t\r]", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str, keep: str = "") -> str:
    """`text` with control characters spelled out, so that it cannot steer a terminal."""
    return _CONTROL.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def plain(value: Any) -> Any:
    """`value` in the types that JSON has."""
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value if value is None or isinstance(value, str | int) else str(value)


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return json.dumps(plain(value), ensure_ascii=False) if isinstance(value, list | tuple | dict) else value


def _looks_like_rows(row: Sequence[Any]) -> bool:
    """Whether a row of TSV takes several lines, which could be read as rows with a stray quote each."""
    return any(isinstance(value, str) and ("\n" in value or "\r" in value) for value in row)


def _distinct(columns: Sequence[str]) -> list[str]:
    """The names, with a repeated one numbered, since an object has each key once."""
    names: list[str] = []
    for column in columns:
        name, number = column, 0
        while name in names:
            number += 1
            name = f"{column}_{number}"
        names.append(name)
    return names


def write_rows(file: IO[str], style: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Write rows as csv, tsv, json or jsonl."""
    if style in ("csv", "tsv"):
        minimal, quoted = (
            csv.writer(file, delimiter="," if style == "csv" else "\t", lineterminator="\n", quoting=quoting)
            for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
        )
        for row in chain([columns], rows):
            (quoted if style == "tsv" and _looks_like_rows(row) else minimal).writerow(map(_cell, row))
        return
    names = _distinct(columns)
    objects = (json.dumps(dict(zip(names, map(plain, row), strict=True)), ensure_ascii=False) for row in rows)
    if style == "jsonl":
        file.writelines(f"{line}\n" for line in objects)
    else:
        file.write("[")
        file.writelines(f",\n {line}" if index else line for index, line in enumerate(objects))
        file.write("]\n")
