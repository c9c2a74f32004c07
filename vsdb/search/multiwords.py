"""Where the multiword tokens of a block are: *del*, which the corpus has as the words *de* and *el*."""

from __future__ import annotations

import numpy as np

from vsdb.search.arrays import Ints, ranges


class Multiwords:
    """Tokens that cover the places from `first` to `last`, in order, with the ids of their written forms."""

    def __init__(self, first: Ints, last: Ints, ids: Ints) -> None:
        # The gap at place 0 leads, so that every place has an entry at or before it.
        self._first, self._last, self._ids = (np.append(0, column) for column in (first, last, ids))
        self._inner = ranges(first + 1, last)  # the places that open no token
        self._inner_tokens = self._inner - np.arange(1, len(self._inner) + 1)

    def _before(self, places: Ints) -> Ints:
        return np.searchsorted(self._first, places, side="right") - 1

    def ids(self, places: Ints) -> Ints:
        """The written form of the multiword token at each place, or 0."""
        index = self._before(places)
        return np.where(places <= self._last[index], self._ids[index], 0)

    def bounds(self, places: Ints) -> tuple[Ints, Ints]:
        """The first and the last place of the written token at each place."""
        index = self._before(places)
        inside = places <= self._last[index]
        return np.where(inside, self._first[index], places), np.where(inside, self._last[index], places)

    def moved(self, places: Ints, tokens: int) -> Ints:
        """The first place of the written token that is so many after the one at each place."""
        numbers = places - np.searchsorted(self._inner, places, side="right") + tokens
        return numbers + np.searchsorted(self._inner_tokens, numbers)
