"""Some sentences of a corpus as NLTK's lazy sequences, of sentences or of words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from nltk.collections import AbstractLazySequence

from vsdb.reader.pages import Ints, Pages


class Sentences(AbstractLazySequence):  # type: ignore[misc]
    """The sentences that have these numbers."""

    def __init__(self, pages: Pages, numbers: Ints, tagged: bool) -> None:
        self._pages, self._numbers, self._tagged = pages, numbers, tagged

    def __len__(self) -> int:
        return len(self._numbers)

    def iterate_from(self, start: int) -> Iterator[list[Any]]:
        return (self._pages.sentence(number, self._tagged) for number in self._numbers[start:])


class Words(AbstractLazySequence):  # type: ignore[misc]
    """The words of the sentences that have these numbers."""

    def __init__(self, pages: Pages, numbers: Ints, tagged: bool) -> None:
        self._sentences = Sentences(pages, numbers, tagged)
        self._starts = np.concatenate([[0], np.cumsum(pages.lengths[numbers], dtype=np.int64)])

    def __len__(self) -> int:
        return int(self._starts[-1])

    def iterate_from(self, start: int) -> Iterator[Any]:
        first = int(np.searchsorted(self._starts, start, "right")) - 1
        skipped = start - int(self._starts[first])
        for sentence in self._sentences.iterate_from(first):
            yield from sentence[skipped:]
            skipped = 0
