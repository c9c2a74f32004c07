"""The data that the projections are learned from, and learning them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from vsdb.wsd.methods.auto.descriptions import Excerpt
from vsdb.wsd.methods.auto.material import Material
from vsdb.wsd.methods.auto.space import Space, Vectors
from vsdb.wsd.methods.auto.training.projection import Lesson, learn_projections

_MOST_OF_A_SENSE = 10
_ROWS_AT_ONCE = 8192


def with_projections(space: Space, words: Sequence[Sequence[Material]], labelled: bool) -> Space:
    """The space, with projections learned from the lexicon's examples and perhaps the labelled occurrences."""
    occurrences: dict[Excerpt, int] = defaultdict(lambda: len(occurrences))
    definitions: dict[Excerpt, int] = defaultdict(lambda: len(definitions))
    lessons = []
    for word in words:
        senses = [sense for sense in word if sense.glosses]
        shown = [
            [
                *(p for p in sense.illustrations if _shows(p, sense)),
                *sense.labelled[: _MOST_OF_A_SENSE * labelled],
            ]
            for sense in senses
        ]
        counts = np.array([len(passages) for passages in shown])
        if counts.any():
            rows = [occurrences[passage] for passages in shown for passage in passages]
            columns = [definitions[sense.glosses[0]] for sense in senses]
            answers = np.repeat(np.arange(len(senses)), counts)
            lessons.append(Lesson(np.array(rows), np.array(columns), answers, np.log(counts + 0.3) / 2))
    space.encoders.remember([passage.span for passage in occurrences])
    matrices = _raw(list(occurrences), space.occurrences), _raw(list(definitions), space.definitions)
    first, second = learn_projections(*matrices, lessons)
    return replace(space, occurrence_projection=first, definition_projection=second)


def _shows(example: Excerpt, material: Material) -> bool:
    """Whether an example is of this word and not of a synonym, whose own lesson it belongs in."""
    words, start, _ = example.span
    first = material.sense.lemma.partition("_")[0]
    return words[start].lower().startswith(first[: 2 if len(first) < 5 else len(first) - 2])


def _raw(passages: list[Excerpt], encode: Callable[[list[Excerpt]], Vectors]) -> np.ndarray:
    starts = range(0, len(passages), _ROWS_AT_ONCE)
    return np.vstack([encode(passages[at : at + _ROWS_AT_ONCE]).raw.astype(np.float16) for at in starts])
