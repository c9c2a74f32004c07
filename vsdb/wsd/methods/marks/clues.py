"""The five heuristics of Specification Marks that look for context words in compounds and glosses."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from vsdb.languages import language
from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.wsd.methods.marks.specificity import names

Term = tuple[str, str]  # a language, and a word of it without its plural ending
Scores = dict[str, dict[str, float]]  # sense -> context word -> what it added
_WORD = re.compile(r"[^\W\d_]+")


class _Clue(NamedTuple):
    """A text of one synset that counts for a sense."""

    heuristic: str
    sense: str
    synset: str
    weight: float


def content_words(text: str, lang: str) -> list[str]:
    """The words of an untagged text, less the function words."""
    skipped = language(lang).function_words
    return [word for word in _WORD.findall(text.lower()) if word not in skipped]


def _term(word: str, lang: str) -> Term:
    """What a word shares with its plural: with the ending "es", both `clase` and `clases` give `clas`.

    NLTK's `morphy` is not used for English glosses, because every process would first read WordNet's index.
    """
    for ending in language(lang).plural_endings:
        for form in word, word + ending[-1]:
            if form.endswith(ending) and len(form) > len(ending) + 2:
                return lang, form.removesuffix(ending)
    return lang, word


class Clues:
    """The compounds and glosses around some senses. English ones are matched through translations."""

    def __init__(
        self, store: Store, lang: str, pos: str, senses: Iterable[Sense], words: Iterable[str], depth: int
    ) -> None:
        self._lang, self._depth = lang, depth
        self._term = cache(_term)
        self._relatives: defaultdict[str, list[tuple[str, str, int]]] = defaultdict(list)
        origins = names({synset for sense in senses for synset in sense.synsets})
        for origin, direction, synset, distance in store.rows(
            sql("relatives"), {"depth": depth}, wanted=origins
        ):
            self._relatives[origin].append((direction, synset, distance))
        reached = names({synset for own in self._relatives.values() for _, synset, _ in own})
        self._terms: defaultdict[tuple[str, bool], set[Term]] = defaultdict(set)
        for synset, code, is_gloss, text in store.rows(sql("synset_texts"), {"lang": lang}, wanted=reached):
            self._terms[synset, is_gloss].update(self._read(text, code))
        self._english: dict[str, list[str]] = {}
        if lang != "en":
            rows = store.rows(sql("translations"), {"lang": lang, "pos": pos}, wanted=names(words))
            self._english = dict(rows)

    def index(self, senses: Sequence[Sense]) -> dict[Term, list[_Clue]]:
        """Where each term counts for the senses of one word."""
        index = defaultdict(list)
        for sense in senses:
            for clue, terms in self._clues(sense):
                for term in terms:
                    index[term].append(clue)
        return index

    def scores(self, index: dict[Term, list[_Clue]], context: Sequence[str]) -> dict[str, Scores]:
        """The scores under each heuristic. A word counts once a synset, however many texts hold it."""
        scores: dict[str, Scores] = {}
        for word in context:
            terms = [
                self._term(word, self._lang),
                *(self._term(t, "en") for t in self._english.get(word, ())),
            ]
            for clue in sorted({clue for term in terms for clue in index.get(term, ())}):
                added = scores.setdefault(clue.heuristic, {}).setdefault(clue.sense, {})
                added[word] = added.get(word, 0) + clue.weight
        return scores

    def _read(self, text: str, lang: str) -> Iterator[Term]:
        return (self._term(word, lang) for word in content_words(text, lang))

    def _clues(self, sense: Sense) -> Iterator[tuple[_Clue, Iterable[Term]]]:
        definition = set(self._read(sense.definition or "", self._lang))
        for origin in sense.synsets:
            relatives = self._relatives[origin]
            levels = {"hyponym": self._depth + 1}
            levels["hypernym"] = 1 + max((far for way, _, far in relatives if way == "hypernym"), default=0)
            for direction, synset, distance in relatives:
                compounds, gloss = (self._terms.get((synset, is_gloss), ()) for is_gloss in (False, True))
                if direction == "itself":
                    definition.update(gloss)
                    continue
                yield _Clue(direction, sense.sense, synset, 1 - distance / levels[direction]), compounds
                yield _Clue(f"gloss-{direction}", sense.sense, synset, 1), gloss
        yield _Clue("definition", sense.sense, "", 1), definition
