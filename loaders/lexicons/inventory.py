"""XL-WSD's inventories: `lemma#POS` and its candidate senses, in no order of frequency."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vsdb.languages import headword
from vsdb.loaders.lexicons.parts import Entry, Part, matches, starts_like
from vsdb.loaders.sources import Source

_LINE = re.compile(r"([^\t]+)#(NOUN|VERB|ADJ|ADV)\s+(.+)")
_NAME = re.compile(r"inventory\.([a-z]{2})\.")


def sniff(source: Source) -> bool:
    return starts_like(source, _LINE)


def read(source: Source) -> Iterator[Part]:
    named = _NAME.match(source.filename.name)
    part = Part("inventory", named[1] if named else None)
    for _, line in matches(source, _LINE, "lemma#POS and then its senses, separated by tabs"):
        part.entries += [Entry(headword(line[1]), line[2], sense, (sense,)) for sense in line[3].split()]
    yield part
