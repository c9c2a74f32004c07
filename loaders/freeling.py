"""FreeLing's tagged output (`form lemma tag probability`) and its CoNLL output, in columns split by spaces.

FreeLing has no reader of its own for these, so the lines are rewritten for the vertical one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from vsdb.loaders import vrt
from vsdb.loaders.records import Options, Record
from vsdb.loaders.sources import Source

_TAG = r"(?:F[a-z]*|Z[a-z]?|[A-Z][A-Z\d$]*)"
_TAGGED = re.compile(rf"\S+ \S+ {_TAG}|\S+\s\S+\s{_TAG}\s[01](?:\.[\de-]+)?(?:\s.*)?")
# ID FORM LEMMA TAG SHORT_TAG MSD NEC SENSE SYNTAX DEPHEAD DEPREL COREF SRL
_CONLL = re.compile(rf"\d+ +\S+ +\S+ +{_TAG}(?: +\S+){{8}}.*")


def _share(pattern: re.Pattern[str], source: Source) -> float:
    lines = [line.strip() for line in source.sample.split("\n")[:500] if line.strip()]
    return sum(bool(pattern.fullmatch(line)) for line in lines) / max(len(lines), 2)


def sniff(source: Source) -> bool:
    return max(_share(_TAGGED, source), _share(_CONLL, source)) > 0.7


def read(source: Source, options: Options) -> Iterator[Record]:
    names, rules = options.columns, [(r"[ \t]+", "\t")]
    if not names and _share(_CONLL, source) > _share(_TAGGED, source):
        names = ("form", "lemma", "xpos", "feats", "head", "deprel")
        rules.append((r"^\d+((?:\t\S+){3})\t\S+(\t\S+)(?:\t\S+){3}((?:\t\S+){2}).*", r"\1\2\3"))
        rules += [(rf"^((?:\t\S+){{{before}}})\t-(\t|$)", "\\1\t_\\2") for before in (3, 4, 5)]
        rules.append((r"^\t", ""))
    elif not names:
        names = ("form", "lemma", "xpos")
        rules.append((r"^(\S+\t\S+\t\S+)\t.*", r"\1"))

    def tidy(lines: pa.Array) -> pa.Array:
        for pattern, replacement in rules:
            lines = pc.replace_substring_regex(lines, pattern, replacement)
        return lines

    ends = ["blank" if "\n\n" in source.sample.strip() else "stop"]
    return vrt.read_vertical(source, replace(options, columns=names), ends, tidy)
