"""Specificity Marks (section 3.3 of Nica et al.; the core of Montoyo et al. 2005), on any set of words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import pyarrow as pa

from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.store import Store

Above = Mapping[str, frozenset[str]]
_NOTHING: frozenset[str] = frozenset()


class Hierarchy(NamedTuple):
    """The part of the wordnet's taxonomy that a batch needs."""

    above_synset: Above  # a synset and its ancestors
    above_word: Above  # the synsets of a word, and their ancestors

    @staticmethod
    def read(store: Store, lang: str, senses: Iterable[Sense], words: Iterable[str]) -> Hierarchy:
        synsets = {synset for sense in senses for synset in sense.synsets}
        found: tuple[dict[str, frozenset[str]], ...] = {synset: frozenset([synset]) for synset in synsets}, {}
        for is_word, name, ancestors in store.rows(
            sql("hierarchy"), {"lang": lang}, wanted_synsets=names(synsets), wanted_words=names(set(words))
        ):
            found[is_word][name] = frozenset(ancestors)
        return Hierarchy(*found)


class SpecificityMarks:
    """The marks of one word: for each sense, the ancestors that cover none of its other senses."""

    def __init__(self, senses: Sequence[Sense], hierarchy: Hierarchy) -> None:
        above = hierarchy.above_synset
        self._above_word = hierarchy.above_word
        every = {synset for sense in senses for synset in sense.synsets}
        self._marks = {
            sense.sense: _NOTHING.union(*(above[synset] for synset in sense.synsets))
            .difference(*(above[other] for other in every.difference(sense.synsets)))
            .union(sense.synsets)
            for sense in senses
            if sense.synsets
        }
        self._nested = [  # the synset of one sense, and the marks of a sense that lies beneath it
            (synset, self._marks[lower.sense])
            for lower in senses
            for synset in every.difference(lower.synsets)
            if any(synset in above[own] and own not in above[synset] for own in lower.synsets)
        ]
        self._all = _NOTHING.union(*self._marks.values())
        self._covering: dict[str, frozenset[str]] = {}

    def choose(self, words: Sequence[str]) -> dict[str, list[str]]:
        """The senses whose marks cover the most words, each with the words under its best mark.

        A tie goes to the next best mark, which is the one further down. The word itself lies under every
        mark, so if the set has no word under any, all senses tie with no words. An empty set settles nothing.
        """
        under: dict[str, list[str]] = {}
        for word in words:
            for mark in self._covering[word] if word in self._covering else self._cover(word):
                under.setdefault(mark, []).append(word)
        if not under:
            return {sense: [] for sense in self._marks} if words else {}
        best: list[int] = []
        chosen: dict[str, list[str]] = {}
        for sense, marks in self._marks.items():
            if covered := [under[mark] for mark in marks.intersection(under)]:
                counts = sorted(map(len, covered), reverse=True)
                if counts > best:
                    best, chosen = counts, {}
                if counts == best:
                    chosen[sense] = min(group for group in covered if len(group) == counts[0])
        return chosen

    def _cover(self, word: str) -> frozenset[str]:
        """The marks over a word. A sense that lies above another leaves to it the words under its marks."""
        marks = self._all & self._above_word.get(word, _NOTHING)
        if marks and self._nested:
            marks -= {synset for synset, lower in self._nested if marks & lower}
        self._covering[word] = marks
        return marks


def common_mark(senses: Sequence[Sense], hierarchy: Hierarchy, words: Sequence[str]) -> dict[str, list[str]]:
    """The senses under the most specific synset that the word shares with as many of the words as it can."""
    above = {
        sense.sense: _NOTHING.union(*(hierarchy.above_synset[synset] for synset in sense.synsets))
        for sense in senses
    }
    covers = [(word, hierarchy.above_word.get(word, _NOTHING)) for word in words]
    under = {
        mark: [word for word, cover in covers if mark in cover] for mark in _NOTHING.union(*above.values())
    }
    most = max(map(len, under.values()), default=0)
    groups = {
        frozenset(sense for sense in above if mark in above[sense]): under[mark]
        for mark in sorted(under)
        if most and len(under[mark]) == most
    }
    return {
        sense: shared
        for group, shared in groups.items()
        if not any(g < group for g in groups)
        for sense in group
    }


def names(values: Iterable[str]) -> pa.Table:
    """A table with one column, `name`, for a query to read."""
    return pa.table({"name": pa.array(list(values), pa.string())})
