"""Raw text: a paragraph a line, or hard-wrapped with blank lines between paragraphs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from vsdb.loaders import xml
from vsdb.loaders.records import Options, Passage, Record
from vsdb.loaders.sources import Source

_CLOSED = re.compile(r"[.!?…:][\"'»”’)\]]*$")
_LONG_PARAGRAPH = 100_000


def sniff(source: Source) -> bool:
    markup = re.match(r"\s*<(\?xml|!DOCTYPE|html)", source.sample, re.IGNORECASE)
    closed = f"</{xml.root_name(source)}>" in source.sample
    return not markup and not closed and not re.search(r"[\x00-\x07\x0e-\x19]", source.sample)


def _runs_on(line: str, following: str) -> bool:
    return following[:1].islower() and not _CLOSED.search(line[-10:])


def read(source: Source, options: Options) -> Iterator[Record]:
    pairs = [pair for pair in pairwise(line.strip() for line in source.sample.split("\n")) if all(pair)]
    wrapped = sum(_runs_on(*pair) for pair in pairs) > 0.3 * len(pairs)
    held: list[str] = []
    size = first = 0
    for number, raw in enumerate(source.lines(), 1):
        line = raw.strip()
        if held and (
            not line
            or not (wrapped or _runs_on(held[-1], line))
            or size > _LONG_PARAGRAPH * (1 if _CLOSED.search(held[-1][-10:]) else 2)
        ):
            yield Passage(" ".join(held), line=first)
            held, size = [], 0
        if line:
            first = first if held else number
            held.append(line)
            size += len(line)
    if held:
        yield Passage(" ".join(held), line=first)
