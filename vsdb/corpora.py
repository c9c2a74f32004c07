"""Looking up and deleting corpora."""

import os
from typing import NamedTuple

from vsdb import schema
from vsdb.errors import VsdbError, unknown
from vsdb.store import Store

_BY_SENTENCE = ("_tokens", "_occurrences")  # too large to carry the corpus's name
_HALF = 16  # of a revision's characters


class Corpus(NamedTuple):
    """A row of `corpora`."""

    corpus: str
    lang: str
    role: str
    documents: int
    sentences: int
    tokens: int
    parsed: bool
    revision: str


def find(store: Store, name: str) -> Corpus:
    """The corpus of this name, or an error that lists those there are."""
    found = {row[0]: Corpus(*row) for row in store.rows("FROM corpora ORDER BY corpus")}
    if name not in found:
        raise unknown("corpus", name, found)
    return found[name]


def next_revision(before: str | None) -> str:
    """A revision that is new. Its first half stays the same until the corpus is dropped or replaced."""
    new = os.urandom(_HALF).hex()
    return (before or new)[:_HALF] + new[_HALF:]


def check_still_there(store: Store, corpus: Corpus, doing: str) -> None:
    """Inside `write`, refuse to store results for a corpus that was dropped or replaced since it was read."""
    revision = store.scalar("SELECT revision FROM corpora WHERE corpus = ?", [corpus.corpus]) or ""
    if revision[:_HALF] != corpus.revision[:_HALF]:
        raise VsdbError(f"{corpus.corpus} was dropped or replaced while {doing}. Run the command again.")


def searched(store: Store, name: str | None = None, lang: str | None = None) -> list[Corpus]:
    """The corpora that the macro `search_corpora` chooses, or an error if there are none."""
    if name is not None:
        return [find(store, name)]
    rows = store.rows("FROM corpora WHERE corpus IN (FROM search_corpora(lang := ?)) ORDER BY corpus", [lang])
    if not rows:
        raise VsdbError(
            f"There is no search corpus{f' in {lang!r}' if lang else ''}. "
            "Load one with `vsdb load`, or name an evaluation corpus with --corpus."
        )
    return [Corpus(*row) for row in rows]


def derived_tables(store: Store) -> list[str]:
    """vsdb's own tables that have a `corpus` column. A user's tables are never among them."""
    columns = store.rows(
        "SELECT table_name FROM duckdb_columns() WHERE column_name = 'corpus' AND schema_name = 'main'"
    )
    return sorted({name for (name,) in columns} & schema.tables())


def delete(store: Store, name: str) -> None:
    """Delete a corpus and all that derives from it. Call it inside a transaction."""
    for table in _BY_SENTENCE:
        store.execute(
            f"DELETE FROM {table} WHERE sentence_id IN (SELECT sentence_id FROM _sentences WHERE corpus = ?)",
            [name],
        )
    for table in derived_tables(store):
        store.execute(f"DELETE FROM {table} WHERE corpus = ?", [name])
