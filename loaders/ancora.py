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
from vsdb.loaders.words import Word, check_language, tagged

_NOUN_SENSE = re.compile(r"(\d\d):(\d{8}n?(?:\+\d{8}n?)*)")  # 16:cs1 and the like are codes, not senses
_VERB_SENSE = re.compile(r"verb\.[^.]+\.\d+")


def sniff(source: Source) -> bool:
    return (
        bool(xml.root_name(source))
        and "<sentence" in source.sample
        and bool(re.search(r"\swd=", source.sample))
    )


def read(source: Source, options: Options) -> Iterator[Record]:
    for number, sentence in enumerate(xml.elements(source, "sentence"), 1):
        check_language(source, sentence.getroottree().getroot().get("lng"), options)
        name, words, labels = f"{source.filename.stem}.s{number}", list[Word](), []
        for element in sentence.iter():
            if form := element.get("wd", "").strip():
                # Numbers and dates have no `pos`; the element's name is the tag's first letter.
                words.append(Word(form, element.get("lem"), xpos=element.get("pos") or xml.name(element)))
                senses, pos = _senses(element)
                if senses:
                    labels.append(Label(len(words) - 1, len(words), f"{name}.t{len(words)}", senses, pos=pos))
        if words:
            yield tagged(words, sentence.sourceline, labels, name)
        else:
            yield Rejected(sentence.sourceline, "a sentence with no words", malformed=False)


def _senses(word: xml.Element) -> tuple[list[str], str | None]:
    if verb := _VERB_SENSE.match(word.get("lexicalid", "")):
        return [verb[0]], "VERB"
    if noun := _NOUN_SENSE.fullmatch(word.get("sense", "").strip()):
        return [f"{noun[1]}:{offset.removesuffix('n')}" for offset in noun[2].split("+")], "NOUN"
    return [], None
