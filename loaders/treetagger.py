"""TreeTagger's output, and other tagged text in columns split by tabs, with no XML around it."""

from __future__ import annotations

from collections.abc import Iterator

from vsdb.loaders import texts, vrt
from vsdb.loaders.records import Options, Record
from vsdb.loaders.sources import Source


def sniff(source: Source) -> bool:
    rows = [line.rstrip().split("\t") for line in source.sample.split("\n")[:500] if line.strip()]
    words = [row for row in rows if len(row) > 1 and all(cell.count(" ") < 3 for cell in row)]
    if len(words) <= 0.8 * len(rows):
        return False
    titles = {*texts.TEXT, *texts.LIKE_TEXT}
    if titles & {cell.lower() for cell in words[0]} and len({cell.isupper() for cell in words[0]}) == 1:
        return False  # a table's header, where a token would have a tag in capitals beside a word
    return any(vrt.holds_tags(column) for column in zip(*words, strict=False))


def read(source: Source, options: Options) -> Iterator[Record]:
    if "\tFS\t" in source.sample or "\tSENT\t" in source.sample:  # TreeTagger's tags for a sentence's end
        return vrt.read_vertical(source, options, ["stop"])
    return vrt.read(source, options)
