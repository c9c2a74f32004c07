"""The domain heuristic of Specification Marks, on WordNet's topics and lexicographer files."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.wsd.methods.marks.clues import Scores, content_words
from vsdb.wsd.methods.marks.specificity import names

Vector = dict[str, float]


class Domains:
    """The domain vectors of some senses, from their synsets and English glosses, and of context words."""

    def __init__(self, store: Store, lang: str, senses: Iterable[Sense], words: Collection[str]) -> None:
        synsets = {synset for sense in senses for synset in sense.synsets}
        query = "SELECT synset, coalesce(gloss, '') FROM synsets JOIN wanted ON synset = name"
        glosses = {
            synset: content_words(text, "en") for synset, text in store.rows(query, wanted=names(synsets))
        }
        _, self._words = _vectors(store, lang, (), words)
        own, english = _vectors(store, "en", synsets, {word for gloss in glosses.values() for word in gloss})
        self._synsets = {
            synset: _sum([_unit(own.get(synset, {})), _unit(_sum(english.get(word, {}) for word in gloss))])
            for synset, gloss in glosses.items()
        }

    def scores(self, senses: Sequence[Sense], context: Sequence[str]) -> Scores:
        """Each sense's cosine with the context, but for the context's length, which is the same for all."""
        scores: Scores = {}
        for sense in senses:
            vector = _unit(_sum(self._synsets.get(synset, {}) for synset in sense.synsets))
            products = {
                word: sum(
                    weight * vector.get(domain, 0) for domain, weight in self._words.get(word, {}).items()
                )
                for word in context
            }
            if added := {word: product for word, product in products.items() if product}:
                scores[sense.sense] = added
        return scores


def _vectors(
    store: Store, lang: str, synsets: Iterable[str], words: Iterable[str]
) -> list[dict[str, Vector]]:
    found: list[dict[str, Vector]] = [{}, {}]
    for is_word, name, domains, weights in store.rows(
        sql("domains"), {"lang": lang}, wanted_synsets=names(synsets), wanted_words=names(words)
    ):
        found[is_word][name] = dict(zip(domains, weights, strict=True))
    return found


def _sum(vectors: Iterable[Vector]) -> Vector:
    total: Vector = defaultdict(float)
    for vector in vectors:
        for domain, weight in vector.items():
            total[domain] += weight
    return total


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {domain: weight / length for domain, weight in vector.items()}
