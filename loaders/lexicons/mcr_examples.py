"""The MCR's examples: word, sense number, example, part of speech and synset, separated by tabs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vsdb.languages import headword
from vsdb.loaders.lexicons.parts import Part, language_code, matches, starts_like
from vsdb.loaders.sources import Source

_LINE = re.compile(r"(?:([^\t]+)\t)?\d+\t(.*)\t[nvasr]\t([a-z]{3})-30-(\d{8}-[nvasr])")  # a few have no word


def sniff(source: Source) -> bool:
    return starts_like(source, _LINE)


def read(source: Source) -> Iterator[Part]:
    part = Part("glosses")
    for _, line in matches(source, _LINE, "a word, a number, an example, a letter and spa-30-08420278-n"):
        part.lang = language_code(line[3])
        if line[2].strip():
            part.examples.append((line[4], line[2].strip(), headword(line[1]) if line[1] else None))
    yield part
