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
from vsdb.neural.space import Vectors

Features = Iterator[tuple[str, np.ndarray]]
EXAMPLE_SOURCES = {"examples": "illustrations", "labelled": "labelled", "synset": "shared"}
_ALIKE = 8  # how many of the word's other targets are consulted
_STEM = 5


def evidence(case: Case) -> dict[str, np.ndarray]:
    shape = len(case.targets), len(case.senses)
    found = dict(_definitions(case))
    found |= dict(_examples(case, found["gloss.learned"]))
    found |= dict(_frequency(case)) | dict(_collocations(case))
    return {name: np.broadcast_to(values, shape).astype(np.float32) for name, values in found.items()}


def _definitions(case: Case) -> Features:
    own = case.vectors
    alike, whole, weight = _other_targets(own)
    questions = {
        "gloss.learned": (own.learned, "learned"),
        "gloss.word": (own.word, "word"),
        "gloss.meaning": (own.word, "text"),
        "gloss.sentence": (own.text, "text"),
        "gloss.topic": (case.topics, "text"),
        "substitutes.word": (case.substitutes, "word"),
        "others.alike": (weight * alike @ own.learned, "learned"),
        "others.alike_meaning": (weight * alike @ own.word, "text"),
        "others.all": (weight * whole @ own.learned, "learned"),
        "others.all_meaning": (weight * whole @ own.word, "text"),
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
        if known.any():
            cosines[:, ~known] = cosines[:, known].mean(axis=1, keepdims=True)
        yield name, cosines


def _pooled(cosines: np.ndarray) -> np.ndarray:
    pooled: np.ndarray = (cosines.max(axis=1) + cosines.mean(axis=1)) / 2
    return pooled


def _other_targets(own: Vectors) -> tuple[np.ndarray, np.ndarray, float]:
    count = len(own.learned)
    others = 1 - np.eye(count, dtype=np.float32)
    likeness = own.usage @ own.usage.T + own.word @ own.word.T - 9 * (1 - others)
    nearest = np.zeros_like(others)
    np.put_along_axis(nearest, np.argsort(-likeness, axis=1)[:, : min(_ALIKE, (count + 1) // 3)], 1, axis=1)
    return nearest / max(nearest[0].sum(), 1), others / max(count - 1, 1), (count - 1) / (count + 4)


def _examples(case: Case, gloss: np.ndarray) -> Features:
    own = case.vectors
    for source, attribute in EXAMPLE_SOURCES.items():
        found = {name: np.zeros_like(gloss) for name in ("learned", "nearest", "usage", "word", "sentence")}
        counts = np.array([len(getattr(sense, attribute)) for sense in case.senses])
        for column in np.flatnonzero(counts):
            examples = case.occurrences[getattr(case.senses[column], attribute)]
            found["learned"][:, column] = (own.learned @ examples.learned.T).mean(axis=1)
            found["nearest"][:, column] = (own.learned @ examples.learned.T).max(axis=1)
            found["usage"][:, column] = _pooled(own.usage @ examples.usage.T)
            found["word"][:, column] = _pooled(own.word @ examples.word.T)
            found["sentence"][:, column] = _pooled(own.text @ examples.text.T)
        trust = counts / (counts + 2)
        for name, values in (found | {"gloss": gloss, "any": 1}).items():
            yield f"{source}.{name}", trust * values


def _frequency(case: Case) -> Features:
    senses = case.senses
    counts = np.array([max(sense.sense.count, sense.labelled_count) for sense in senses], np.float32)
    yield "frequency.word", np.log1p(counts)
    yield "frequency.share", counts / (counts.sum() + 2)
    yield "frequency.rank", -np.log([sense.sense.rank for sense in senses])
    linked = np.array([bool(sense.synsets) for sense in senses])
    facts = np.zeros((len(senses), 4))
    for number in np.flatnonzero(linked):
        synsets = senses[number].synsets
        facts[number] = (
            np.log1p(sum(synset.count for synset in synsets)),
            np.log(max(synset.typicality for synset in synsets)),
            np.log1p(np.mean([len(synset.own_words) for synset in synsets])),
            np.log1p(np.mean([len(synset.words) for synset in synsets])),
        )
    if linked.any():
        facts[~linked] = facts[linked].mean(axis=0)
    for name, values in zip(("english", "typicality", "synonyms", "english_synonyms"), facts.T, strict=True):
        yield f"frequency.{name}", values


def _collocations(case: Case) -> Features:
    known = [
        {word for p in sense.illustrations if p.lang == case.lang for word in collocates(p, 2)}
        for sense in case.senses
    ]
    near = [collocates(Passage.of(target, case.lang), 2) for target in case.targets]
    yield "collocation.shared", np.array([[bool(own & words) for words in known] for own in near])


def collocates(passage: Passage, reach: int) -> set[str]:
    (words, start, end), common = passage.span, language(passage.lang).function_words
    near = (*words[max(start - reach, 0) : start], *words[end : end + reach])
    return {folded(word)[:_STEM] for word in near if len(word) > 2 and word.lower() not in common}
