"""MiniDir, the dictionary of Senseval-3: a `lexelt` for each word, with a `sense` for each sense."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vsdb.errors import InputError
from vsdb.languages import headword
from vsdb.loaders import xml
from vsdb.loaders.lexicons.parts import Entry, Part
from vsdb.loaders.maps import TAGS
from vsdb.loaders.sources import Source

_SENSE = re.compile(r"<sense\s[^>]*\b(definition|gloss)\s*=")
_ITEM = re.compile(r"(.*?)(?:[.-]([nvar]))?(?:\.\d+)?")  # partido, partido.n, partido.1 or partido.n.1


def sniff(source: Source) -> bool:
    return (
        xml.root_name(source) is not None
        and "<lexelt" in source.sample
        and bool(_SENSE.search(source.sample))
    )


def read(source: Source) -> Iterator[Part]:
    part = Part("dictionary", ordered=True)
    for lexelt in xml.elements(source, "lexelt", rootless=True):
        part.entries += [_entry(source, lexelt.get("item"), sense) for sense in lexelt.iter("{*}sense")]
    yield part


def _entry(source: Source, item: str | None, sense: xml.Element) -> Entry:
    name = sense.get("id", "").strip()
    word = _ITEM.fullmatch(item or name)
    if not name or not word or not (item or "." in name):
        raise InputError(source.name, sense.sourceline, 'a sense needs an id such as "partido.1"')
    synsets = [
        (synset.get("wordnet", "1.5").replace(".", ""), offset)
        for synset in sense.iter("{*}synset")
        for offset in re.findall(r"\d{8}-?[nvasr]?", synset.get("id", ""))
    ]
    letter = word[2] or next((offset[-1] for _, offset in synsets if offset[-1] in TAGS), "")
    return Entry(
        headword(word[1]),
        TAGS.get(letter),
        name,
        [f"{version}:{offset}" for version, offset in synsets],
        sense.get("definition") or sense.get("gloss"),
        list(dict.fromkeys([*_texts(sense, "example"), *_texts(sense, "collocation")])),
        [headword(synonym) for synonym in _texts(sense, "synonym")],
        used=sense.get("used") != "no",
        line=sense.sourceline,
    )


def _texts(sense: xml.Element, name: str) -> list[str]:
    return [text for each in sense.iter(f"{{*}}{name}") if (text := each.get("text") or xml.text(each))]
