"""The two encoders that the methods read with, and the vector that they make of an occurrence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from vsdb.neural.encoder import Encoder, Span

# A model's name or folder, with `@layer` to cut it there.
WORD_ENCODER = "FacebookAI/xlm-roberta-base@9"
SENTENCE_ENCODER = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
SMALL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@cache
def encoder(name: str) -> Encoder:
    """The encoder called `model` or `model@layer`, loaded once a process."""
    model, _, layer = name.rpartition("@")
    return Encoder(model, int(layer)) if model and layer.isdecimal() else Encoder(name)


def prepare_defaults() -> None:
    """Download and convert the default encoders."""
    for name in (WORD_ENCODER, SENTENCE_ENCODER):
        encoder(name).prepare()


@dataclass(frozen=True)
class Encoders:
    """A masked language model, which knows how a word is used, and a sentence model, which knows of what."""

    word: str = WORD_ENCODER
    sentence: str = SENTENCE_ENCODER

    def occurrences(self, spans: Sequence[Span], *, keep: bool = True) -> np.ndarray:
        """A row a span: the word as each model sees it, then its sentence."""
        return self._views(spans, spans, keep)

    def glosses(self, spans: Sequence[Span]) -> np.ndarray:
        """Like `occurrences`, for spans that mark the words being defined: the first view is the whole gloss."""
        return self._views([Span.whole(span.words) for span in spans], spans, keep=True)

    def _views(self, first: Sequence[Span], spans: Sequence[Span], keep: bool) -> np.ndarray:
        rest = encoder(self.sentence).vectors(
            [*spans, *(Span.whole(span.words) for span in spans)], keep=keep
        )
        return np.hstack([encoder(self.word).vectors(first, keep=keep), *np.split(rest, 2)])
