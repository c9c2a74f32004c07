"""The senses that only a user's labels name. They are candidates beside the lexicon's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from vsdb.lexicon.sense import Sense
from vsdb.store import Store
from vsdb.wsd.inventory import matching


def unlisted_senses(store: Store, lang: str) -> Mapping[str, Sequence[Sense]]:
    """By lemma, in the order of their names."""

    def read() -> dict[str, list[Sense]]:
        found = defaultdict(list)
        query = "SELECT sense, lemma, pos, synsets FROM _own_senses WHERE lang = ? ORDER BY ALL"
        for name, lemma, pos, synsets in store.rows(query, [lang]):
            found[lemma].append(Sense(name, lemma, pos, 0, tuple(synsets)))
        return dict(found)

    return store.cached(("unlisted senses", lang), read)


def extended(candidates: Sequence[Sense], own: Iterable[Sense]) -> Sequence[Sense]:
    """The candidates, then each of `own` that none of them stands for."""
    senses = list(candidates)
    for sense in own:
        if not matching(senses, [sense.sense], sense.synsets):
            entry = senses[0] if senses else sense
            senses.append(replace(sense, lemma=entry.lemma, pos=entry.pos, rank=len(senses) + 1))
    return senses if len(senses) > len(candidates) else candidates
