"""FreeLing's senses30.src: a synset and its words on each line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vsdb.languages import headword
from vsdb.loaders.lexicons.parts import Entry, Part, matches, starts_like
from vsdb.loaders.maps import TAGS
from vsdb.loaders.sources import Source

_LINE = re.compile(r"(\d{8})-([nvasr])\s+(.+)")


def sniff(source: Source) -> bool:
    return starts_like(source, _LINE)


def read(source: Source) -> Iterator[Part]:
    part = Part("wordnet")
    for _, line in matches(source, _LINE, "a synset such as 08420278-n, and then its words"):
        synset = f"{line[1]}-{line[2].replace('s', 'a')}"
        part.entries += [Entry(headword(word), TAGS[line[2]], synset, (synset,)) for word in line[3].split()]
    yield part
