"""A word's entry: each sense with its share, collocates and examples."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vsdb.errors import VsdbError, unknown
from vsdb.progress import log
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.sketches.tables import WORD
from vsdb.sketches.words import Headword
from vsdb.store import Store


def shares(store: Store, word: Headword, by: str | None, runs: Sequence[int]) -> Result:
    """The rows of `sense_shares`, with the part named as `by` is. Says whose senses they are."""
    part = "" if by is None else 'part AS "{}", '.format(by.replace('"', '""'))
    with store.hold():
        result = store.query(
            f"SELECT {part}* EXCLUDE (part) FROM sense_shares({WORD}, grouped_by := $by, runs := $runs)",
            {**word._asdict(), "by": by and _metadata_key(store, by), "runs": list(runs)},
        )
        rows = result.to_dicts()
    if not rows:
        raise VsdbError(
            f"No sense is predicted for {word.word!r} as {word.pos}. See whether `vsdb senses` knows the word."
        )
    log.info(
        "Senses are predicted, by %s, for %s of the %s occurrences of %r.",
        " and ".join(sorted({run for row in rows for run in row["predicted_by"].split(", ")})),
        f"{sum(row['frequency'] for row in rows):,}", f"{rows[0]['occurrences']:,}", word.word,
    )  # fmt: skip
    return result


def _metadata_key(store: Store, name: str) -> str:
    keys = {key: key for key in ("corpus", "document")}
    for key, spelled in store.rows(sql("metadata_keys")):
        keys = {key: key, f"text_{spelled}": key} | keys
    if name not in keys:
        raise unknown("document metadata", name, sorted(set(keys.values())))
    return keys[name]


def examples(store: Store, word: Headword, runs: Sequence[int], limit: int | None) -> Result:
    """The best sentences of each sense."""
    return store.query(sql("sense_examples"), {**word._asdict(), "runs": list(runs), "limit": limit})


def entry(senses: Result, collocates: Result, sentences: Result) -> Result:
    """A row for each sense, with its rows of the other two results nested in it."""

    def of(sense: str, rows: Result) -> list[dict[str, Any]]:
        repeated = ("sense", "gloss", "share", "predicted_by")
        own = (row for row in rows.to_dicts() if row["sense"] == sense)
        return [{name: value for name, value in row.items() if name not in repeated} for row in own]

    return Result.from_dicts(
        row | {"collocates": of(row["sense"], collocates), "examples": of(row["sense"], sentences)}
        for row in senses.to_dicts()
    )
