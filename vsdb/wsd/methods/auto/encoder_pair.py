"""The two encoders that the methods read with, and the vector that they make of an occurrence."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from vsdb.encoders.encoder import BLANK, Encoder, Span

# A model's name or folder, with `@layer` to cut it there.
WORD_ENCODER = "FacebookAI/xlm-roberta-base@9"
SENTENCE_ENCODER = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
_AROUND_A_BLANK = 12  # words on each side


@cache
def encoder(name: str) -> Encoder:
    """The encoder called `model` or `model@layer`, loaded once a process."""
    model, _, layer = name.rpartition("@")
    return Encoder(model, int(layer)) if model and layer.isdecimal() else Encoder(name)


def prepare_defaults() -> None:
    """Download and convert the default encoders."""
    for name in vars(Encoders().replaced(None, None)).values():
        encoder(name).prepare()


@dataclass(frozen=True)
class Encoders:
    """A masked language model, which knows how a word is used, and a sentence model, which knows of what."""

    word: str = WORD_ENCODER
    sentence: str = SENTENCE_ENCODER

    def replaced(self, both: str | None, sentence: str | None) -> Encoders:
        """These encoders, unless a user names one for both roles (or VSDB_ENCODER does), or for the second."""
        both = both or os.environ.get("VSDB_ENCODER")
        return Encoders(both or self.word, sentence or both or self.sentence)

    def occurrences(self, spans: Sequence[Span], *, keep: bool = True) -> np.ndarray:
        """A row a span: the word as the first model sees it, then the two views of `meanings`."""
        return np.hstack([encoder(self.word).vectors(spans, keep=keep), self.meanings(spans, keep=keep)])

    def meanings(self, spans: Sequence[Span], *, keep: bool = True) -> np.ndarray:
        """A row a span: the word as the sentence model sees it, then its whole text."""
        wholes = [Span.whole(span.words) for span in spans]
        return np.hstack(np.split(encoder(self.sentence).vectors([*spans, *wholes], keep=keep), 2))

    def slots(self, spans: Sequence[Span], *, keep: bool = True) -> np.ndarray:
        """A row a span: what the first model expects in its place, when it cannot see the word."""
        return encoder(self.word).vectors(list(map(_blanked, spans)), keep=keep)

    def remember(self, spans: Sequence[Span], slots: bool = False) -> None:
        """Cache what `occurrences` needs of these spans, reading each text once, and perhaps their `slots`."""
        encoder(self.word).remember([*spans, *map(_blanked, spans if slots else ())])
        encoder(self.sentence).remember([*spans, *map(Span.whole, {span.words for span in spans})])


def _blanked(span: Span) -> Span:
    words, start, end = span
    before = words[max(start - _AROUND_A_BLANK, 0) : start]
    return Span((*before, BLANK, *words[end : end + _AROUND_A_BLANK]), len(before), len(before) + 1)
