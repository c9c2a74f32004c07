"""AnCora's XML: words, lemmas, tags and senses.

Semantic classes, arguments, roles, functions and frames were annotated together with the sense and would give
it away, so none of them is read.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from vsdb.loaders import xml
from vsdb.loaders.records import Label, Options, Record, Rejected
from vsdb.loaders.sources import Source
from vsdb.loaders.words import WordColumns, tagged

_NOUN_SENSE = re.compile(r"(\d\d):(\d{8}n?(?:\+\d{8}n?)*)")  # 16:cs1 and the like are codes, not senses
_VERB_SENSE = re.compile(r"verb\.[^.]+\.\d+")


def sniff(source: Source) -> bool:
    return (
        bool(xml.root_name(source))
        and "<sentence" in source.sample
        and bool(re.search(r"\swd=", source.sample))
    )


def read(source: Source, options: Options) -> Iterator[Record]:
    words: list[WordColumns] = []
    labels: list[Label] = []
    number, line, stem = 0, 1, source.filename.stem
    # A closing quote or full stop sometimes stands after its <sentence>, and joins it.
    for element in xml.elements(source, "sentence", "f"):
        if xml.name(element) == "sentence":
            if words:
                yield tagged(words, line, labels, f"{stem}.s{number}")
            words, labels, number, line = [], [], number + 1, element.sourceline
        for word in element.iter():
            if form := word.get("wd", "").strip():
                # Numbers and dates have no `pos`; the element's name is the tag's first letter.
                words.append(WordColumns(form, word.get("lem"), xpos=word.get("pos") or xml.name(word)))
                senses, pos = _senses(word)
                if senses:
                    at = len(words)
                    labels.append(Label(at - 1, at, f"{stem}.s{number}.t{at}", senses, pos=pos))
        if not words:
            yield Rejected(line, "a sentence with no words", malformed=False)
    if words:
        yield tagged(words, line, labels, f"{stem}.s{number}")


def _senses(word: xml.Element) -> tuple[list[str], str | None]:
    if verb := _VERB_SENSE.match(word.get("lexicalid", "")):
        return [verb[0]], "VERB"
    if noun := _NOUN_SENSE.fullmatch(word.get("sense", "").strip()):
        return [f"{noun[1]}:{offset.removesuffix('n')}" for offset in noun[2].split("+")], "NOUN"
    return [], None
