"""A table of glosses by synset. An id may be a part-of-speech digit and an offset: 108420278."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vsdb.errors import InputError
from vsdb.loaders import table
from vsdb.loaders.lexicons.parts import Part
from vsdb.loaders.maps import DIGITS, synset_id
from vsdb.loaders.sources import Source

_GLOSS = ("glosa", "gloss", "definition")
_KNOWN = ("synset", *_GLOSS)


def sniff(source: Source) -> bool:
    columns = table.columns(source, _KNOWN)
    return "synset" in columns and any(name in columns for name in _GLOSS)


def read(source: Source) -> Iterator[Part]:
    part = Part("glosses")
    for row in table.strict_rows(source, _KNOWN):
        name, gloss = row.get("synset").removesuffix(".0"), row.get(*_GLOSS)
        synset = f"{name[1:]}-{DIGITS[name[0]]}" if re.fullmatch(r"[1-5]\d{8}", name) else synset_id(name)
        if synset is None:
            raise InputError(
                source.name, row.line, f"{name!r} is not a synset such as 108420278 or 08420278-n"
            )
        if gloss not in ("", "None"):
            part.glosses.append((synset, gloss))
    yield part
