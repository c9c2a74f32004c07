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


def store_discriminators(store: Store, lang: str, lexicons: Sequence[str] | None = None) -> None:
    """Fill `sense_discriminators` anew for the ambiguous words of some lexicons of a language, or of all."""
    chosen = {"lang": lang, "lexicons": lexicons}
    with store.write():
        store.execute(
            "DELETE FROM sense_discriminators "
            "WHERE lang = $lang AND ($lexicons IS NULL OR list_contains($lexicons, lexicon))",
            chosen,
        )
        wanted = store.arrow(sql("ambiguous_senses"), chosen)
        store.insert("sense_discriminators", _from_graph(store, lang, wanted, DEPTH))


def discriminators(
    store: Store, lang: str, senses: Iterable[Sense], depth: int = DEPTH
) -> dict[tuple[str, str, str], list[str]]:
    """The set SD of each (lemma, pos, sense) with one, nearest words first. Pass all of a word's senses.

    The stored table answers where it can, and the graph for other depths and other choices of senses.
    """
    checked_depth(depth)
    senses = list(senses)
    with store.hold():
        stored = (
            store.rows(sql("stored_discriminators"), {"lang": lang}, wanted=_wanted(senses))
            if depth == DEPTH
            else []
        )
        found = {(lemma, pos, sense): words for lemma, pos, sense, words in stored if sense is not None}
        done = {(lemma, pos) for lemma, pos, _, _ in stored}
        if rest := [sense for sense in senses if sense.synsets and (sense.lemma, sense.pos) not in done]:
            table = _from_graph(store, lang, _wanted(rest), depth)
            columns = (table[name].to_pylist() for name in ("lemma", "pos", "sense", "word"))
            for lemma, pos, sense, word in zip(*columns, strict=True):
                found.setdefault((lemma, pos, sense), []).append(word)
    return found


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


def _from_graph(store: Store, lang: str, wanted: pa.Table, depth: int) -> pa.Table:
    """The rows of `sense_discriminators` for some senses."""
    import pyarrow as pa

    from vsdb.lexicon.related import neighbourhood, related_synsets

    origins = {synset for synsets in wanted["synsets"].to_pylist() for synset in synsets}
    rows = list(related_synsets(neighbourhood(store, origins, depth), origins, depth))
    text = pa.string()
    schema = pa.schema({"origin": text, "synset": text, "relation": text, "distance": pa.int16()})
    reached = pa.table([[row[n] for row in rows] for n in range(len(schema))], schema=schema)
    return store.arrow(sql("sense_discriminators"), {"lang": lang}, wanted=wanted, reached=reached)


def _wanted(senses: Iterable[Sense]) -> pa.Table:
    import pyarrow as pa

    text = pa.string()
    schema = pa.schema(
        {"lexicon": text, "lemma": text, "pos": text, "sense": text, "synsets": pa.list_(text)}
    )
    return pa.Table.from_pylist([vars(sense) for sense in senses], schema)
