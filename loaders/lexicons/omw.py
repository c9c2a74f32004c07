"""The Open Multilingual Wordnet's tab files: `synset, type, value`, under a header with the language."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vsdb.languages import headword
from vsdb.loaders.lexicons.parts import Entry, Part, language_code, matches, starts_like
from vsdb.loaders.maps import TAGS
from vsdb.loaders.sources import Source

_LINE = re.compile(r"(\d{8})-([nvasr])\t(?:([a-z]{2,3}):)?(\w[\w:]*)(?:\t(.*))?", re.IGNORECASE)
_FIRST = re.compile(r"\d{8}-[nvasr]\t(?:[a-z]{2,3}:)?(?:lemma|def|exe)\t.*")
_HEADER = re.compile(r"\s*#[^\t\n]*\t([a-z]{2,3})\s")


def sniff(source: Source) -> bool:
    return starts_like(source, _FIRST)


def read(source: Source) -> Iterator[Part]:
    header = _HEADER.match(source.sample)
    parts: dict[str | None, Part] = {}
    for _, line in matches(source, _LINE, "a synset, a type such as lemma, and a value, separated by tabs"):
        offset, letter, code, kind = (part and part.lower() for part in line.groups()[:4])
        value = line[5]
        code = code or (header[1] if header else None)
        if not value or kind not in ("lemma", "def", "exe"):
            continue
        if code not in parts:
            parts[code] = Part("wordnet", language_code(code) if code else None)
        synset = f"{offset}-{letter.replace('s', 'a')}"
        if kind == "lemma":
            parts[code].entries.append(Entry(headword(value.split("\t")[0]), TAGS[letter], synset, (synset,)))
        elif kind == "def":
            parts[code].glosses.append((synset, value.split("\t", 1)[-1].strip()))
        else:
            parts[code].examples.append((synset, value.split("\t", 1)[-1].strip(), None))
    for part in parts.values():
        if not part.entries:
            part.kind = "glosses"
        yield part
