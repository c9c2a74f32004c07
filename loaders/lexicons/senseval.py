"""The Senseval-2 Spanish dictionary: `word#POS#number#gloss: examples#SIN:synonyms#offset/offset#`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vsdb.languages import headword
from vsdb.loaders.lexicons.parts import Entry, Part, matches, starts_like
from vsdb.loaders.maps import TAGS
from vsdb.loaders.sources import Source

_LINE = re.compile(r"([^#]+)#+([NVAR])\w*#+(\d+)#+([^#]*)(#.*)?")


def sniff(source: Source) -> bool:
    return starts_like(source, _LINE)


def read(source: Source) -> Iterator[Part]:
    part = Part("dictionary", ordered=True)
    for number, line in matches(source, _LINE, "word#POS#number#gloss: examples#SIN:synonyms#offsets#"):
        lemma, sense = headword(line[1]), line[3]
        if part.entries and _continues(part.entries[-1], lemma, sense):
            lemma = part.entries[-1].lemma
        definition, _, examples = line[4].partition(":")
        synonyms, links = list[str](), list[str]()
        for field in map(str.strip, (line[5] or "").split("#")):
            if field.startswith("SIN:"):
                synonyms += map(headword, _items(field.removeprefix("SIN:"), ","))
            else:
                links += [f"15:{offset}" for offset in _items(field, "/")]  # of WordNet 1.5
        pos = TAGS[line[2].lower()]
        part.entries.append(
            Entry(lemma, pos, sense, links, definition.strip(), _items(examples, ";"), synonyms, line=number)
        )
    yield part


def _continues(previous: Entry, lemma: str, sense: str) -> bool:
    """Whether a sense is the next of the previous word, though headed by an inflected form of it."""
    numbers = len(sense) < 10 and len(previous.sense) < 10
    return numbers and lemma.startswith(previous.lemma) and int(sense) == int(previous.sense) + 1


def _items(text: str, separator: str) -> list[str]:
    return [item for item in map(str.strip, text.split(separator)) if item not in ("", "?")]
