"""The public Python API. Each command of the command line is one method of `Database`."""

from __future__ import annotations

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from vsdb.api.browsing import BrowsingApi
from vsdb.api.classifiers import ClassifiersApi
from vsdb.api.corpora import CorporaApi
from vsdb.api.encoders import EncodersApi
from vsdb.api.export import ExportApi
from vsdb.api.labels import LabelsApi
from vsdb.api.lexicon import LexiconApi
from vsdb.api.patterns import PatternsApi
from vsdb.api.runs import RunsApi
from vsdb.api.search import SearchApi
from vsdb.api.senses import SensesApi
from vsdb.api.sketches import SketchesApi
from vsdb.api.voter import VoterApi
from vsdb.store import LOCK_WAIT, Store


class Database(
    CorporaApi,
    ExportApi,
    BrowsingApi,
    PatternsApi,
    SketchesApi,
    SearchApi,
    LexiconApi,
    SensesApi,
    RunsApi,
    VoterApi,
    ClassifiersApi,
    EncodersApi,
    LabelsApi,
):
    """A vsdb database. Each call opens the file and closes it again.

    Inside a `with` block the file stays open: calls are faster, and other processes cannot write.

    The examples use a small database. It has three sentences as the corpus `noticias`, a dictionary,
    and some labelled uses of `banco` as the corpus `bancos`.

    >>> with db:
    ...     [db.count(f'[lemma="{word}"]') for word in ("banco", "informe")]
    [2, 2]
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._held = ExitStack()

    def __enter__(self) -> Self:
        self._held.enter_context(self.store.hold())
        return self

    def __exit__(self, *exception: object) -> None:
        self._held.close()

    def __repr__(self) -> str:
        return f"vsdb.open({str(self.store.path)!r})"


def open(
    path: str | Path | None = None, *, memory_limit: str | None = None, wait: float = LOCK_WAIT
) -> Database:
    """The database at `path`, else at VSDB_DB, else at vsdb.duckdb. The first load creates the file.

    `memory_limit` is a size such as "4GB"; `wait` is how many seconds to wait for another process's lock.
    """
    return Database(Store(path or os.environ.get("VSDB_DB") or "vsdb.duckdb", memory_limit, wait))


def spacy_model(lang: str) -> str:
    """What to give `spacy.load` for the model that vsdb tags a language with. It is fetched if need be."""
    from vsdb import resources

    return resources.spacy_model(lang)
