"""Rows of CSV, TSV, JSON and JSON Lines, as people save them, each with its line."""

from __future__ import annotations

import csv
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from typing import Any

from vsdb.errors import InputError
from vsdb.loaders.records import Rejected
from vsdb.loaders.sources import SAMPLE_TEXT, Source

MAX_CELL = 64 << 20  # characters
SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")
_DELIMITERS = "\t;,|"
_SAMPLED_ROWS = 40
_SNIFFED_TEXT = 4000
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.)*+"\s*:')
_WRAPPER = re.compile(r'\s*\{\s*"[^"]*"\s*:\s*(?=\[\s*\{)')
_SPACE = re.compile(r"\s*")


@dataclass(frozen=True)
class Row:
    """A record, by `column_name`. Values are strings, or whatever JSON or Parquet held."""

    line: int
    values: dict[str, Any]

    def get(self, *names: str) -> str:
        """The first of these columns that has a value, as trimmed NFC text; else the empty string."""
        return next(filter(None, (as_text(self.values.get(name)) for name in names)), "")

    def rejected(self, reason: str, malformed: bool = True) -> Rejected:
        return Rejected(self.line, reason, as_text(self.values), malformed)


@dataclass(frozen=True)
class Header:
    """Where a delimited file names its columns. `regular` says that the rows below are as wide."""

    line: int
    delimiter: str
    columns: list[str]
    regular: bool


def column_name(name: str) -> str:
    """A header in lower case, with `_` for spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFC", name).strip().lower())


def as_text(value: Any) -> str:
    """A value as trimmed NFC text: nothing for a null, JSON for a list, an object or a boolean."""
    if isinstance(value, list | dict | bool):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else unicodedata.normalize("NFC", str(value)).strip()


def is_json(source: Source) -> bool:
    """Whether the file starts with a JSON object, or a list of them."""
    return bool(_JSON.match(source.sample))


def columns(source: Source, known: Collection[str] = ()) -> list[str]:
    """The columns that the start of the file shows, for recognising it. `known` is as for `rows`."""
    if is_json(source):
        return [
            column_name(key) for key in dict.fromkeys(re.findall(r'"([^"\\\n]{1,99})"\s*:', source.sample))
        ]
    found = header(source, known)
    return found.columns if found else []


def rows(source: Source, known: Collection[str] = ()) -> Iterator[Row | Rejected]:
    """The file's records. `known` are column names to expect, which tell the header from a title above it."""
    if is_json(source):
        yield from _json_rows(source)
    elif found := header(source, known):
        yield from _delimited_rows(source, found)


def strict_rows(source: Source, known: Collection[str] = ()) -> Iterator[Row]:
    """`rows`, for a file in which a malformed record is always an error."""
    for row in rows(source, known):
        if isinstance(row, Rejected):
            raise InputError(source.name, row.line, row.reason)
        yield row


def header(source: Source, known: Collection[str] = ()) -> Header | None:
    """The row with the most `known` names, else the first that is as full as most; None in a blank file.

    Sniffers find a header by the types of the cells below it, and here all cells can be text.
    """
    in_cell = len(source.head) > SAMPLE_TEXT and source.sample.count('"') % 2  # where the sample is cut
    lines = (source.sample + '"' * in_cell).split("\n")
    delimiter = _delimiter(lines, known)
    parsed = islice(_records(lines, delimiter, ending="\n"), _SAMPLED_ROWS)
    records = [(line, cells) for line, cells in parsed if isinstance(cells, list)]
    ranked = []
    for index, (line, cells) in enumerate(records):
        names = [column_name(cell[:200]) for cell in cells]
        widths = Counter(len(below) for _, below in records[index + 1 :])
        regular = widths[len(names)] >= max(1, 0.8 * widths.total())
        several = sum(map(bool, names)) > 1 and widths[len(names)] > 0
        rank = (len(set(names) & set(known)), regular and several, several, -line)
        ranked.append((rank, Header(line, delimiter, distinct_names(names), regular)))
    return max(ranked, key=itemgetter(0))[1] if ranked else None


def _delimiter(lines: list[str], known: Collection[str]) -> str:
    """CleverCSV's choice among the delimiters that set off a `known` name, else among those of the first lines."""
    filled = list(islice((line[:_SNIFFED_TEXT] for line in lines if line.strip()), _SAMPLED_ROWS))
    named = [
        (index, each)
        for index, line in enumerate(filled)
        for each in _DELIMITERS
        if each in line and any(column_name(cell.strip(' "')) in known for cell in line.split(each))
    ]
    if not named and any(column_name(line.strip(' "')) in known for line in filled):
        return "\t"  # a single column
    found = {each for _, each in named} or set("".join(filled[:3]))
    possible = [each for each in _DELIMITERS if each in found]
    if len(possible) > 1:
        import clevercsv

        sample = "\n".join(filled[named[0][0] if named else 0 :])[:_SNIFFED_TEXT]
        dialect = clevercsv.Sniffer().detect(sample.replace("\0", " "), possible)
        if dialect and dialect.delimiter in possible:
            return str(dialect.delimiter)
    return possible[0] if possible else "\t"


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, with a blank or repeated one numbered by its position."""
    distinct: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        while not name or name in distinct:
            name = f"{name or 'column'}_{position}"
        distinct[name] = None
    return list(distinct)


def _records(
    lines: Iterable[str], delimiter: str, first: int = 1, ending: str = ""
) -> Iterator[tuple[int, list[str] | Rejected]]:
    """The records that are not blank. TSV whose quotes are not CSV's is read with quotes as text."""
    csv.field_size_limit(MAX_CELL)
    lines, taken, width = iter(lines), list[str](), 0

    def noted() -> Iterator[str]:
        for text in lines:
            taken.append(text + ending)
            yield taken[-1]

    reader = csv.reader(noted(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if delimiter == "\t":
                break
            reason = f"the quotes do not pair up ({error}); write a quote inside a quoted cell twice"
            yield first, Rejected(first, reason, "".join(taken))
        else:
            if delimiter == "\t" and len(taken) > 1 and _are_rows(taken, width):
                break
            if any(cell.strip() for cell in cells):
                width = width if width > 1 else len(cells)
                yield first, cells
        first += len(taken)
        taken.clear()
    for line, text in enumerate(chain(taken, lines), first):
        if text.strip():
            yield line, text.removesuffix("\n").split("\t")


def _are_rows(lines: list[str], width: int) -> bool:
    """Whether these lines of TSV are rows that two stray quotes join, and not a row with a cell of several lines.

    `vsdb.tabular` quotes every cell of a row that could be taken for several.
    """
    if width < 2 or (lines[0].startswith('"') and "".join(lines).count('"\t"') >= width - 1):
        return False
    return sum(line.count("\t") >= width - 1 and not line.startswith("\t") for line in lines) > 1


def _delimited_rows(source: Source, found: Header) -> Iterator[Row | Rejected]:
    width = len(found.columns)
    for line, cells in _records(islice(source.lines(), found.line - 1, None), found.delimiter, found.line):
        if isinstance(cells, Rejected):
            yield cells
        elif any(cell.strip() for cell in cells[width:]):
            reason = f"the row has more cells than the header; quote a cell that holds {found.delimiter!r}"
            yield Rejected(line, reason, found.delimiter.join(cells))
        elif line > found.line and [column_name(cell[:200]) for cell in cells] != found.columns:
            yield Row(line, dict(zip(found.columns, chain(cells, [""] * width), strict=False)))


def _json_rows(source: Source) -> Iterator[Row | Rejected]:
    lines = enumerate(source.lines(), 1)
    number, first = next((number, text) for number, text in lines if text.strip())
    following = next(((number, text) for number, text in lines if text.strip()), None)
    ahead = [(number, first), *([following] if following else [])]
    if following and first.lstrip().startswith("{") and following[1].lstrip().startswith("{"):
        one_a_line = not first.rstrip().endswith("[")
    else:
        one_a_line = bool(following) and first.lstrip().startswith("{") and first.rstrip().endswith("}")
    if not one_a_line:
        gap = "\n" * (following[0] - number - 1) + following[1] if following else ""
        text = "".join(["\n" * (number - 1), first, gap, *(text for _, text in lines)])
        yield from _json_document(source, text)
        return
    for number, text in chain(ahead, lines):
        if text.strip():
            try:
                yield _json_row(number, json.loads(text))
            except (ValueError, RecursionError) as error:
                yield Rejected(number, _json_fault(error), text)


def _json_document(source: Source, text: str) -> Iterator[Row | Rejected]:
    """A list of objects, an object whose only member is such a list, or a series of objects.

    They are decoded one by one, since `json.loads` does not say on which line each is.
    """
    decoder, line, counted = json.JSONDecoder(), 1, 0
    try:
        whole, end = decoder.raw_decode(text, at := _skip(text, 0))
        if (wrapper := _WRAPPER.match(text)) and len(whole) == 1:
            at, whole = wrapper.end(), next(iter(whole.values()))
        listed = len(whole) if isinstance(whole, list) else 0
        while listed or at < len(text):
            at = _skip(text, at + bool(listed))  # past the bracket or the comma
            line, counted = line + text.count("\n", counted, at), at
            value, at = decoder.raw_decode(text, at)
            yield _json_row(line, value)
            at = _skip(text, end if listed == 1 else at)
            listed = max(listed - 1, 0)
    except (ValueError, RecursionError) as error:
        raise InputError(source.name, getattr(error, "lineno", line), _json_fault(error)) from None


def _skip(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at


def _json_row(line: int, value: Any) -> Row | Rejected:
    if not isinstance(value, dict):
        return Rejected(line, "the record is not a JSON object", json.dumps(value))
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        return Rejected(line, "a \\u escape is half of a surrogate pair", json.dumps(value))
    return Row(line, dict(zip(distinct_names(map(column_name, value)), value.values(), strict=True)))


def _json_fault(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "the JSON is nested too deeply"
    return f"this is not valid JSON: {getattr(error, 'msg', error)}"
