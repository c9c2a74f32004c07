"""The evidence for each sense of a word at each of its targets, as named matrices of targets by senses.

A name is `source.detail`. The methods add the matrices up with learned weights.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from vsdb.languages import language
from vsdb.loaders.keys import folded
from vsdb.neural.cases import Case
from vsdb.neural.descriptions import Passage

Features = Iterator[tuple[str, np.ndarray]]
EXAMPLE_SOURCES = {"examples": "illustrations", "labelled": "labelled", "synset": "shared"}
_STEM = 5  # letters
_REACH = 2  # words on each side


def evidence(case: Case) -> dict[str, np.ndarray]:
    found = dict(_definitions(case))
    found |= dict(_examples(case, found["gloss.learned"]))
    found |= dict(_frequency(case)) | dict(_collocations(case))
    shape = len(case.targets), len(case.senses)
    return {name: np.broadcast_to(values, shape).astype(np.float32) for name, values in found.items()}


def may_count_against(name: str) -> bool:
    """Whether a negative weight makes sense. Being like a sense, or being common, never counts against it."""
    return name.endswith((".gloss", ".any", "synonyms"))


def _definitions(case: Case) -> Features:
    """Cosines with the definitions. A dictionary's own counts as much as all its synsets' glosses."""
    own = case.vectors
    questions = {
        "gloss.learned": (own.learned, "learned"),
        "gloss.word": (own.word, "text"),
        "gloss.topic": (case.topics, "text"),
        "substitutes.word": (case.substitutes, "word"),
    }
    described = [
        [case.definitions[passages] for passages in (sense.definitions, sense.glosses) if passages]
        for sense in case.senses
    ]
    known = np.array([bool(kinds) for kinds in described])
    for name, (rows, view) in questions.items():
        cosines = np.zeros((len(rows), len(described)), np.float32)
        for column in np.flatnonzero(known):
            kinds = [_pooled(rows @ getattr(vectors, view).T) for vectors in described[column]]
            cosines[:, column] = np.mean(kinds, axis=0)
        yield name, _filled(cosines, known)


def _examples(case: Case, gloss: np.ndarray) -> Features:
    """Cosines with each kind of example, trusted more as there are more.

    `gloss` and `any` take back what a sense would gain just by having examples.
    """
    own = case.vectors
    for source, attribute in EXAMPLE_SOURCES.items():
        found = {name: np.zeros_like(gloss) for name in ("learned", "nearest", "usage", "word", "sentence")}
        counts = np.array([len(getattr(sense, attribute)) for sense in case.senses])
        for column in np.flatnonzero(counts):
            examples = case.occurrences[getattr(case.senses[column], attribute)]
            learned = own.learned @ examples.learned.T
            found["learned"][:, column] = learned.mean(axis=1)
            found["nearest"][:, column] = learned.max(axis=1)
            found["usage"][:, column] = _pooled(own.usage @ examples.usage.T)
            found["word"][:, column] = _pooled(own.word @ examples.word.T)
            found["sentence"][:, column] = _pooled(own.text @ examples.text.T)
        trust = counts / (counts + 2)
        yield from ((f"{source}.{name}", trust * values) for name, values in found.items())
        yield f"{source}.gloss", trust * gloss
        yield f"{source}.any", trust


def _frequency(case: Case) -> Features:
    """How common each sense is for the word, and how common its synsets are for their English words."""
    senses = case.senses
    counts = np.array([max(sense.sense.count, sense.labelled_count) for sense in senses], np.float32)
    yield "frequency.word", np.log1p(counts)
    yield "frequency.share", counts / (counts.sum() + 2)
    yield "frequency.rank", -np.log([sense.sense.rank for sense in senses])
    linked = np.array([bool(sense.synsets) for sense in senses])
    facts = np.zeros((4, len(senses)))
    for number in np.flatnonzero(linked):
        synsets = senses[number].synsets
        facts[:, number] = (
            np.log1p(sum(synset.count for synset in synsets)),
            np.log(max(synset.typicality for synset in synsets)),
            np.log1p(np.mean([len(synset.own_words) for synset in synsets])),
            np.log1p(np.mean([len(synset.words) for synset in synsets])),
        )
    names = "english", "typicality", "synonyms", "english_synonyms"
    yield from zip((f"frequency.{name}" for name in names), _filled(facts, linked), strict=True)


def _collocations(case: Case) -> Features:
    """Whether a content word next to the target is next to it in one of the sense's examples."""
    known = [
        {word for p in sense.illustrations if p.lang == case.lang for word in _collocates(p)}
        for sense in case.senses
    ]
    near = [_collocates(Passage.of(target, case.lang)) for target in case.targets]
    yield "collocation.shared", np.array([[bool(own & words) for words in known] for own in near])


def _collocates(passage: Passage) -> set[str]:
    (words, start, end), common = passage.span, language(passage.lang).function_words
    near = (*words[max(start - _REACH, 0) : start], *words[end : end + _REACH])
    return {folded(word)[:_STEM] for word in near if len(word) > 2 and word.lower() not in common}


def _pooled(cosines: np.ndarray) -> np.ndarray:
    return np.asarray((cosines.max(axis=1) + cosines.mean(axis=1)) / 2)


def _filled(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The senses of which this is not known get the mean of the rest, and so neither gain nor lose."""
    return np.where(known, values, values[:, known].mean(axis=1, keepdims=True)) if known.any() else values
