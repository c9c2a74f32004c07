"""Storing sense-tagged patterns, as the voter decides them or as a corpus's labels have them."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

import pyarrow as pa

from vsdb.corpora import find
from vsdb.errors import VsdbError
from vsdb.patterns.sets import Pattern
from vsdb.progress import progress
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.wsd.inventory import Inventory
from vsdb.wsd.labels import Labels
from vsdb.wsd.methods.voter.combination import decide_pattern
from vsdb.wsd.methods.voter.heuristics import cast_votes, pattern_ballots
from vsdb.wsd.methods.voter.order import precision_order
from vsdb.wsd.methods.voter.settings import VoterSettings

_PATTERNS_AT_ONCE = 50_000


def tag_by_labels(store: Store, corpus: str, pos: str, words: Sequence[str]) -> None:
    """Store the senses that a corpus's labels give to the words of its patterns."""
    with store.write():
        lang = find(store, corpus).lang
        if not store.scalar("SELECT count(*) FROM instances WHERE corpus = ? AND len(senses) > 0", [corpus]):
            raise VsdbError(f"{corpus} has no sense labels. Leave out --labels, and the voter decides.")
        _forget(store, corpus, "labels", pos, words)
        store.execute(
            sql("tag_labelled_patterns"), {"corpus": corpus, "lang": lang, "pos": pos, "words": list(words)}
        )


def tag_by_voter(
    store: Store, corpus: str, pos: str, words: Sequence[str], lexicon: str | None, settings: VoterSettings
) -> None:
    """Store the patterns of a corpus for which group I settles on one sense of an ambiguous word."""
    with store.hold():
        found = find(store, corpus)
        inventory = Inventory.named(store, found.lang, lexicon)
        chosen = {
            "corpus": corpus,
            "pos": pos,
            "words": list(words),
            "kinds": list(settings.kinds(store, pos)),
        }
        rows = store.rows(sql("patterns_to_tag"), chosen | {"least": settings.min_frequency})
        corpora = settings.corpora(store, found.lang)
        measured_on = None if settings.order else store.scalar("SELECT measured_on FROM heuristic_order")
        settings = replace(settings, order=tuple(precision_order(Labels(store), settings.order)))
    if not corpora:
        raise VsdbError(
            f"No search corpus is loaded for {found.lang!r}. Load one, or add --set search={corpus}."
        )
    decided: list[dict[str, Any]] = []
    with progress("Tagging patterns", len(rows)) as advance:
        for start in range(0, len(rows), _PATTERNS_AT_ONCE):
            batch = [Pattern(*row) for row in rows[start : start + _PATTERNS_AT_ONCE]]
            with store.hold():
                decided += _decide(inventory, corpora, batch, settings)
            advance(len(batch))
    shared = {"corpus": corpus, "lang": found.lang, "origin": "voter", "sentence_ids": []}
    shared["settings"] = json.dumps(
        asdict(settings) | {"lexicon": inventory.name, "order_measured_on": measured_on}
    )
    with store.write():
        if find(store, corpus).revision != found.revision:
            raise VsdbError(f"{corpus} changed while its patterns were being tagged. Run the command again.")
        _forget(store, corpus, "voter", pos, words)
        if decided:
            store.insert("tagged_patterns", pa.Table.from_pylist([row | shared for row in decided]))


def _decide(
    inventory: Inventory, corpora: Sequence[str], patterns: Sequence[Pattern], settings: VoterSettings
) -> Iterator[dict[str, Any]]:
    store = inventory.store
    senses = inventory.senses((pattern.word, pattern.pos) for pattern in patterns)
    wanted = [((p.word, p.pos), p) for p in patterns if len(senses.get((p.word, p.pos), ())) > 1]
    ballots = pattern_ballots(store, corpora, wanted, settings)
    cast_votes(store, inventory.lang, senses, ballots.values(), settings)
    for (word, pattern), ballot in ballots.items():
        decision = decide_pattern(ballot.supported, settings.order, settings.fallback)
        for sense in senses[word]:
            if decision == {sense.sense}:
                yield pattern._asdict() | {"sense": sense.sense, "synsets": list(sense.synsets)}


def _forget(store: Store, corpus: str, origin: str, pos: str, words: Sequence[str]) -> None:
    store.execute(sql("delete_tagged_patterns"), [corpus, origin, pos, list(words)])
