"""The files that a user's SQL names. They are the only ones that it may use."""

from __future__ import annotations

import glob
import re
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import duckdb

from vsdb.store.opening import Access, with_logs

_READER = re.compile(r"read_\w+|\w+_scan|parquet_\w+|sniff_csv|glob")
_BEFORE_A_FILE = {"from", "join", "to", "attach", "database", "describe", "summarize"}
_QUOTED = re.compile(r"""'((?:[^']|'')*)'|"((?:[^"]|"")*)"|\$\$(.*?)\$\$""", re.DOTALL)
_TABLE_FILE = re.compile(r"[\w*]\.(csv|tsv|parquet|json|jsonl|ndjson)(\.gz|\.zst)?\Z", re.IGNORECASE)
_BARE = re.compile(r"\w+(\.\w+)+")  # FROM words.csv


def access_for(query: str, parameters: Any, write: bool) -> Access:
    """What the query needs: each file that it spells out, and the patterns and folders that it reads or writes."""
    paths, folders = [], []
    for text, as_file in _texts(query, parameters):
        if not text or "\0" in text or "://" in text:
            continue
        name = str(Path.home()) + text[1:] if text.startswith("~/") else text
        if as_file:
            temporary = str(Path(name).parent / f"tmp_{Path(name).name}")  # which COPY writes first
            paths += [*with_logs(name), temporary, *glob.glob(name, recursive=True)]  # noqa: PTH207
            folders.append(name)
        elif len(name.encode(errors="replace")) < 255 and Path(name).is_file():
            paths.append(name)
    return Access(write, tuple(sorted(set(paths))), tuple(sorted(set(folders))))


def wants_files(definition: str) -> bool:
    """Whether the SQL of a view or macro reads a file, as far as its text shows."""
    return any(as_file for _, as_file in _texts(definition, None))


def _texts(query: str, parameters: Any) -> Iterator[tuple[str, bool]]:
    """The strings and dotted names of a query, each with whether it stands where a file does."""
    data = query.encode(errors="replace")
    starts = duckdb.tokenize(data.decode())
    ends = [start for start, _ in starts[1:]] + [len(data)]
    previous, marks = ["", ""], count(1)
    depth = 0  # of brackets, in the first argument of a function that reads files
    for (start, kind), end in zip(starts, ends, strict=False):
        token = data[start:end].decode(errors="replace").strip()
        if depth:
            depth += (token in ("(", "[")) - (token in (")", "]") or (token == "," and depth == 1))
        elif token == "(" and _READER.fullmatch(previous[-1].strip('"')):
            depth = 1
            yield "", True
        compared = previous in (["distinct", "from"], ["similar", "to"])
        as_file = bool(depth) or (previous[-1] in _BEFORE_A_FILE and not compared)
        if token == "?" or previous[-1] == "$":
            name = str(next(marks)) if token == "?" else token
            yield from ((text, as_file) for text in _parameter(parameters, name))
        elif found := _QUOTED.match(token):
            text = next(filter(None, found.groups()), "").replace(token[0] * 2, token[0])
            listed = previous[-1] == "," and bool(_TABLE_FILE.search(text))  # FROM tokens, 'words.csv'
            yield text, listed or (as_file and (kind == duckdb.token_type.string_const or "." in text))
        elif previous[-1] != "." and (bare := _BARE.match(data[start : start + 255].decode(errors="ignore"))):
            yield bare[0], False
        if kind != duckdb.token_type.comment:
            previous = [previous[-1], token.lower()]


def _parameter(parameters: Any, name: str) -> list[str]:
    """The strings in the parameter of this name, or of this number from 1."""
    named = parameters.items() if isinstance(parameters, Mapping) else enumerate(parameters or (), 1)
    value = next((value for key, value in named if str(key).lower() == name.lower()), None)
    return [item for item in (value if isinstance(value, list | tuple) else [value]) if isinstance(item, str)]
