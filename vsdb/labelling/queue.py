"""A word's occurrences that wait for a label, in the order that the model wants them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from vsdb import corpora
from vsdb.labelling.model import MAX_ROWS, Guesser
from vsdb.labelling.stored import Line, Place, lexicon_senses, lines
from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.sketches.words import Headword
from vsdb.store import Store
from vsdb.text import read_sentences
from vsdb.wsd.inventory import matching
from vsdb.wsd.methods.classifiers.features import handcrafted_matrix
from vsdb.wsd.task import Target

POOL = 1000  # unlabelled occurrences that the model chooses among


class Queue(Result):
    """Occurrences to label. `senses` are those to choose from, and `waiting` counts all that have no label."""

    def __init__(self, rows: Sequence[Sequence[object]], senses: Result, waiting: int) -> None:
        super().__init__([*Place._fields, *Line._fields, "probabilities"], rows)
        self.senses, self.waiting = senses, waiting


@dataclass(frozen=True)
class _Pool:
    word: Headword
    searched: list[corpora.Corpus]
    rows: dict[Place, int]
    model: Guesser


class Labeller:
    """Keeps the features of the last word, which a label does not change, so that retraining is quick."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._pool: _Pool | None = None

    def queue(
        self, word: Headword, lexicon: str | None, skip: Collection[tuple[int, int]], limit: int
    ) -> Queue:
        """Train on the word's labels as they are now, and return the `limit` occurrences that it is least sure of."""
        store = self._store
        with store.hold():
            senses = lexicon_senses(store, word, lexicon)
            labels, unlabelled = {}, []
            rows = store.rows(sql("label_pool"), word._asdict() | {"limit": POOL + len(skip)})
            for sentence_id, position, names, synsets, _ in rows:
                place = Place(sentence_id, position)
                if names:
                    labels[place] = (matching(senses, names, synsets) or names)[0]
                elif place not in skip:
                    unlabelled.append(place)
            training = list(labels)[POOL - MAX_ROWS :]
            pool = self._ready(word, training, unlabelled[:POOL])
            asked = [place for place in unlabelled if place in pool.rows]
            guesses = pool.model.guess(
                {pool.rows[place]: labels[place] for place in training}, [pool.rows[place] for place in asked]
            )
            first = guesses.least_sure()[:limit]
            known = guesses.senses if len(guesses.senses) > 1 else []  # one sense alone is no guess
            chosen = [
                (*asked[row], *line, dict(zip(known, guesses.probabilities[row].tolist(), strict=False)))
                for row, line in zip(first, lines(store, [asked[row] for row in first]), strict=True)
            ]
        return Queue(chosen, _choices(senses, Counter(labels.values())), rows[0][-1])

    def _ready(self, word: Headword, labelled: Sequence[Place], unlabelled: Sequence[Place]) -> _Pool:
        """The last pool, while it has all the labels and half of the rest; else a new one."""
        pool, searched = self._pool, corpora.searched(self._store, word.corpus, word.lang)
        if (
            pool
            and (pool.word, pool.searched) == (word, searched)
            and all(place in pool.rows for place in labelled)
            and 2 * sum(place in pool.rows for place in unlabelled) >= len(unlabelled)
        ):
            return pool
        places = [*labelled, *unlabelled]
        sentences = read_sentences(self._store, (place.sentence_id for place in places))
        targets = [Target(sentences[key], position, 1, word.word, word.pos, ()) for key, position in places]
        model = Guesser(handcrafted_matrix(self._store, targets, searched[0].lang)[0])
        self._pool = _Pool(word, searched, {place: row for row, place in enumerate(places)}, model)
        return self._pool


def _choices(senses: Sequence[Sense], counts: Counter[str]) -> Result:
    """The lexicon's senses, then those that only labels name, in the order of their first use."""
    listed = {sense.sense: (sense.gloss, list(sense.synonyms)) for sense in senses}
    return Result(
        ["sense", "gloss", "synonyms", "labels"],
        ((name, *listed.get(name, (None, [])), counts[name]) for name in dict.fromkeys([*listed, *counts])),
    )
