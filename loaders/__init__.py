"""One module a format. A loader turns a file into records and knows nothing of the store or the methods."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Protocol, cast

from vsdb.errors import unknown

if TYPE_CHECKING:
    from vsdb.loaders.records import Options, Record
    from vsdb.loaders.sources import Source

# The corpus formats and their modules, in the order of trying: binary ones first, raw text last.
FORMATS = {
    "parquet": "parquet",
    "docbin": "docbin",
    "conllu": "conllu",
    "tei": "tei",
    "semcor": "semcor",
    "senseval": "senseval",
    "all-words": "all_words",
    "ancora": "ancora",
    "sensem": "sensem",
    "cess": "cess",
    "vrt": "vrt",
    "freeling": "freeling",
    "treetagger": "treetagger",
    "labels": "labels",
    "table": "texts",
    "text": "text",
}
TABLES = ("csv", "tsv", "json", "jsonl")  # as an input format, each means `labels` or `table`
RAW = {"text", "tei", "table", "labels"}  # the formats whose text goes to the tagger
LABELLED_XML = ("semcor", "senseval", "all-words", "ancora", "sensem")


class Loader(Protocol):
    """What the module of a corpus format provides."""

    def sniff(self, source: Source) -> bool:
        """Whether the file starts like one of this format."""

    def read(self, source: Source, options: Options) -> Iterator[Record]:
        """The file's records, in order."""


def loader(name: str) -> Loader:
    """The loader of a format."""
    if name not in FORMATS:
        raise unknown("input format", name, [*FORMATS, *TABLES])
    return cast(Loader, importlib.import_module(f"vsdb.loaders.{FORMATS[name]}"))


def recognise(source: Source) -> str | None:
    """The format of a file, from its content."""
    return next((name for name in FORMATS if loader(name).sniff(source)), None)
