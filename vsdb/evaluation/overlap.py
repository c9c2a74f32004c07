"""Recognising a text that is also in the evaluated set, however each corpus tokenised it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from vsdb.languages import folded, language

SHARED_RUN = 8  # texts that share this many words in a row overlap
_SHORT = 5  # a shorter text overlaps only as a whole sentence; from here on, also inside a longer one
_WORD = re.compile(r"[^\W_]+")


def letters(text: str) -> str:
    """What is left of a text without case, accents, spaces and punctuation."""
    return "".join(_WORD.findall(folded(text)))


class Overlap:
    """Called with a text, says whether it overlaps one of the sentences. They are read at the first call."""

    def __init__(self, sentences: Callable[[], Iterable[str]], lang: str) -> None:
        self._sentences, self._language = sentences, language(lang)
        self._prepositions = set(self._language.contractions.values())

    def _words(self, text: str) -> list[str]:
        """With multiwords taken apart and no punctuation. `del` and `de el` both become `de`."""
        words, rules = _WORD.findall(folded(text)), self._language
        return [
            rules.contractions.get(word, word)
            for before, word in pairwise(["", *words])
            if not (before in self._prepositions and word in rules.function_words)
        ]

    @cached_property
    def _index(self) -> tuple[set[str], dict[int, list[list[str]]]]:
        """The sentences' letters, and the sentences that hold each run of `_SHORT` words."""
        wholes: set[str] = set()
        holders: dict[int, list[list[str]]] = {}
        for sentence in map(self._words, self._sentences()):
            if sentence and "".join(sentence) not in wholes:
                wholes.add("".join(sentence))
                for run in _runs(sentence, _SHORT):
                    holders.setdefault(hash(run), []).append(sentence)
        return wholes, holders

    def __call__(self, text: str) -> bool:
        wholes, holders = self._index
        own = self._words(text)
        if "".join(own) in wholes:
            return True
        others = {id(other): other for run in _runs(own, _SHORT) for other in holders.get(hash(run), ())}
        for other in others.values():
            size = min(SHARED_RUN, len(own), len(other))
            if not set(_runs(own, size)).isdisjoint(_runs(other, size)):
                return True
        return False


def _runs(sentence: list[str], size: int) -> Iterable[tuple[str, ...]]:
    return zip(*(sentence[start:] for start in range(size)), strict=False)
