"""Recognising a text that is also in the evaluated set, however each corpus tokenised it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property

SHARED_RUN = 8  # texts that share this many words in a row overlap
_SHORT = 5  # a shorter text overlaps only as a whole sentence; from here on, also inside a longer one
# Spanish and Catalan contractions, which some corpora split.
_CONTRACTIONS = {
    "del": "de el",
    "al": "a el",
    "dels": "de els",
    "als": "a els",
    "pel": "per el",
    "pels": "per els",
}
_MARKS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """`text` without case or accents."""
    return text.lower() if text.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", text.lower()))


def words(text: str) -> list[str]:
    """The words of a text, with multiwords and contractions taken apart, and no punctuation."""
    return [part for word in _WORD.findall(fold(text)) for part in _CONTRACTIONS.get(word, word).split()]


def letters(text: str) -> str:
    """What is left of a text when spaces count for nothing, so that `dárselo` equals `dar se lo`."""
    return "".join(words(text))


class Overlap:
    """Called with a text, says whether it overlaps one of the sentences. They are read at the first call."""

    def __init__(self, sentences: Callable[[], Iterable[str]]) -> None:
        self._sentences = sentences

    @cached_property
    def _index(self) -> tuple[set[str], dict[int, list[list[str]]]]:
        """The sentences' letters, and the sentences that hold each run of `_SHORT` words."""
        wholes: set[str] = set()
        holders: dict[int, list[list[str]]] = {}
        for sentence in map(words, self._sentences()):
            if sentence and "".join(sentence) not in wholes:
                wholes.add("".join(sentence))
                for run in _runs(sentence, _SHORT):
                    holders.setdefault(hash(run), []).append(sentence)
        return wholes, holders

    def __call__(self, text: str) -> bool:
        wholes, holders = self._index
        own = words(text)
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
