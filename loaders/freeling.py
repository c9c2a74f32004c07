"""FreeLing's tagged output: `form lemma tag probability`, with a blank line after each sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from vsdb.loaders import vrt
from vsdb.loaders.records import Options, Record
from vsdb.loaders.sources import Source

_COLUMNS = ("form", "lemma", "xpos", "-", "senses")
_ROW = re.compile(r"\S+([ \t])\S+\1(?:F[a-z]*|Z[a-z]?|[A-Z][A-Z\d$]*)(?:(\1[\d.e-]+)(\1\S+)?)?")


def sniff(source: Source) -> bool:
    lines = [line.strip() for line in source.sample.split("\n")[:500] if line.strip()]
    rows = [row for row in map(_ROW.fullmatch, lines) if row and (row[2] or row[1] == " ")]
    return len(rows) > 0.8 * len(lines) and (len(rows) > 2 or bool(rows[0][2]))


def read(source: Source, options: Options) -> Iterator[Record]:
    first = source.sample.strip().partition("\n")[0].strip()
    separator = "\t" if "\t" in first else " "
    columns = options.columns or _COLUMNS[: max(3, first.count(separator) + 1)]
    ends = ["blank" if "\n\n" in source.sample.strip() else "stop"]
    return vrt.read_vertical(source, replace(options, columns=columns), separator, ends)
