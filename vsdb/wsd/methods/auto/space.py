"""The space in which occurrences and definitions, in any language, are compared."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vsdb.wsd.methods.auto.descriptions import Excerpt
from vsdb.wsd.methods.auto.encoder_pair import Encoders

ANY_LANGUAGE = "any"


def unit(rows: np.ndarray) -> np.ndarray:
    """The rows at length 1; a row of zeros stays so."""
    scaled: np.ndarray = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6)
    return scaled


class Vectors(NamedTuple):
    """Views of some passages: a row of length 1 for each."""

    learned: np.ndarray
    usage: np.ndarray  # the word, by the masked language model; definitions have no columns here
    word: np.ndarray  # the word, by the sentence model
    text: np.ndarray

    def take(self, rows: Sequence[int] | np.ndarray) -> Vectors:
        index = np.asarray(rows, dtype=np.intp)
        return Vectors(*(view[index] for view in self))

    @property
    def raw(self) -> np.ndarray:
        """What a projection reads."""
        return np.hstack(self[1:])


def likeness(views: Iterable[tuple[float, np.ndarray]], known: int) -> np.ndarray:
    """Weighted cosines of a word's occurrences with the first `known` of them, less what those have in common."""
    centred = ((weight, unit(rows - rows[:known].sum(axis=0) / (known + 3))) for weight, rows in views)
    return np.asarray(sum(weight * (rows @ rows[:known].T) for weight, rows in centred), np.float64)


class Projection(NamedTuple):
    """A linear map, and beside it one hidden layer."""

    linear: np.ndarray
    inner: np.ndarray
    outer: np.ndarray

    def layers(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The hidden layer and the output."""
        hidden = np.maximum(rows @ self.inner, 0)
        return hidden, rows @ self.linear + hidden @ self.outer


@dataclass(frozen=True)
class Space:
    """Encoders, the statistics that standardise their vectors, and a learned projection of each kind of text.

    Subtracting each language's own mean removes most of what tells languages apart.
    """

    encoders: Encoders
    means: Mapping[str, np.ndarray]  # of slots and occurrences side by side, by language
    scale: np.ndarray
    definition_offset: np.ndarray  # what a definition's mean adds to its language's
    occurrence_projection: Projection | None = None
    definition_projection: Projection | None = None

    @classmethod
    def estimate(
        cls, encoders: Encoders, occurrences: Sequence[Excerpt], definitions: Sequence[Excerpt]
    ) -> Space:
        """A space without projections, standardised on these samples."""
        spans = [passage.span for passage in occurrences]
        rows = np.hstack([encoders.slots(spans), encoders.occurrences(spans)], dtype=np.float32)
        languages = np.array([passage.lang for passage in occurrences])
        means = {str(lang): rows[languages == lang].mean(axis=0) for lang in np.unique(languages)}
        means[ANY_LANGUAGE] = np.mean(list(means.values()), axis=0)
        meanings = encoders.meanings([passage.span for passage in definitions]).astype(np.float32)
        own = np.mean([means.get(p.lang, means[ANY_LANGUAGE]) for p in definitions], axis=0)
        deviation = rows.std(axis=0)
        offset = meanings.mean(axis=0) - own[-meanings.shape[1] :]
        floor = max(0.1, 30 / len(rows)) * deviation.mean() + 1e-6  # a small sample's deviations are noise
        return cls(encoders, means, deviation + floor, offset)

    def occurrences(self, passages: Sequence[Excerpt], *, keep: bool = True) -> Vectors:
        rows = self.encoders.occurrences([passage.span for passage in passages], keep=keep)
        return self._views(passages, rows, len(self.scale) - self._slot_size, self.occurrence_projection)

    def definitions(self, passages: Sequence[Excerpt], *, keep: bool = True) -> Vectors:
        width = len(self.definition_offset)
        rows = self.encoders.meanings([passage.span for passage in passages], keep=keep).reshape(-1, width)
        return self._views(passages, rows - self.definition_offset, width, self.definition_projection)

    def slots(self, passages: Sequence[Excerpt], *, keep: bool = True) -> np.ndarray:
        rows = self.encoders.slots([passage.span for passage in passages], keep=keep)
        return unit(self._standardised(passages, rows, slice(self._slot_size)))

    @property
    def _slot_size(self) -> int:
        return (len(self.scale) - len(self.definition_offset)) // 2

    def _standardised(self, passages: Sequence[Excerpt], rows: np.ndarray, columns: slice) -> np.ndarray:
        rows, languages = rows.astype(np.float32), np.array([passage.lang for passage in passages])
        for lang in np.unique(languages):
            rows[languages == lang] -= self.means.get(lang, self.means[ANY_LANGUAGE])[columns]
        rows /= self.scale[columns]
        return rows

    def _views(
        self, passages: Sequence[Excerpt], rows: np.ndarray, width: int, projection: Projection | None
    ) -> Vectors:
        rows = self._standardised(passages, rows.reshape(-1, width), slice(-width, None))
        size = len(self.definition_offset) // 2
        usage, word, text = map(unit, np.hsplit(rows, [width - 2 * size, width - size]))
        learned = projection.layers(np.hstack([usage, word, text]))[1] if projection else word + text / 2
        return Vectors(unit(learned), usage, word, text)
