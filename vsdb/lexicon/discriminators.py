"""Sense Discriminators (section 3.2 of Nica et al.), and the Commutative Test that reads them (3.3)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from vsdb.errors import VsdbError
from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.store import Store

if TYPE_CHECKING:
    import pyarrow as pa

DEPTH = 2
MAX_DEPTH = 20  # deeper than any path in WordNet


def store_discriminators(store: Store, lang: str) -> None:
    """Fill `sense_discriminators` anew for the ambiguous words of every lexicon of a language."""
    with store.write():
        wanted = store.arrow(
            "SELECT lexicon, lemma, pos, sense, synsets FROM senses WHERE lang = ? "
            "QUALIFY count(*) OVER (PARTITION BY lexicon, lemma, pos) > 1",
            [lang],
        )
        store.execute("DELETE FROM sense_discriminators WHERE lang = ?", [lang])
        store.execute(
            f"INSERT INTO sense_discriminators BY NAME FROM ({sql('sense_discriminators')}) ORDER BY lemma",
            {"lang": lang, "depth": DEPTH},
            wanted=wanted,
        )


def discriminators(
    store: Store, lang: str, senses: Iterable[Sense], depth: int = DEPTH
) -> dict[tuple[str, str, str], list[str]]:
    """The set SD of each (lemma, pos, sense) with one, nearest words first. Pass all of a word's senses."""
    rows = store.rows(
        f"SELECT lemma, pos, sense, list(word ORDER BY distance, word) FROM ({sql('sense_discriminators')}) "
        "GROUP BY ALL",
        {"lang": lang, "depth": checked_depth(depth)},
        wanted=_wanted(senses),
    )
    return {(lemma, pos, sense): words for lemma, pos, sense, words in rows}


def checked_depth(depth: int) -> int:
    if not 0 <= depth <= MAX_DEPTH:
        raise VsdbError(f"The depth must be from 0 to {MAX_DEPTH}, not {depth}.")
    return depth


def commutative_test(sense_of: Mapping[str, str], words: Sequence[str]) -> dict[str, list[str]]:
    """The senses whose discriminators meet the words, each with the words that they share."""
    found: dict[str, list[str]] = {}
    for word in words:
        if word in sense_of:
            found.setdefault(sense_of[word], []).append(word)
    return found


def _wanted(senses: Iterable[Sense]) -> pa.Table:
    import pyarrow as pa

    text = pa.string()
    schema = pa.schema(
        {"lexicon": text, "lemma": text, "pos": text, "sense": text, "synsets": pa.list_(text)}
    )
    return pa.Table.from_pylist([vars(sense) for sense in senses], schema)
