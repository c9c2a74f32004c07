"""The evidence for each sense of a word at each of its occurrences, as named matrices of occurrences by senses.

A name is `source.detail`. The methods add the matrices up with learned weights.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from vsdb.languages import folded, language
from vsdb.wsd.methods.auto.cases import Case, Encoded
from vsdb.wsd.methods.auto.descriptions import Excerpt
from vsdb.wsd.methods.auto.space import Vectors, unit

Features = Iterator[tuple[str, np.ndarray]]
# The kinds of occurrence that a sense may have, as attributes of `Material`, and the source that each counts for.
OCCURRENCES = {
    "entries": "gloss",
    "illustrations": "examples",
    "foreign": "examples",
    "labelled": "labelled",
    "shared": "synset",
}
_PROFILED = "illustrations", "foreign", "shared"
_STEM = 5  # letters
_REACH = 2  # words on each side


def evidence(case: Case) -> dict[str, np.ndarray]:
    defined = {kind: _of(case, kind, case.definitions) for kind in ("definitions", "glosses")}
    shown = {kind: _of(case, kind, case.occurrences) for kind in OCCURRENCES}
    found = dict(_definitions(case, defined)) | dict(_occurrences(case.vectors, shown))
    profiles = _profiles([*defined.values(), *(shown[kind] for kind in _PROFILED)])
    found["profile.learned"] = _cosines(case.vectors.learned, profiles)
    found["substitutes.learned"] = _cosines(case.substitutes, profiles)
    found |= dict(_frequency(case)) | dict(_collocations(case))
    shape = len(case.passages), len(case.senses)
    return {name: np.broadcast_to(values, shape).astype(np.float32) for name, values in found.items()}


def plausible(name: str) -> tuple[float, float]:
    """The range of a weight. Being like a sense, or being common, never counts against it."""
    if name.endswith("number"):
        return -np.inf, 0
    return -np.inf if name.endswith("synonyms") else 0, np.inf


def _of(case: Case, kind: str, encoded: Encoded) -> list[Vectors]:
    return [encoded[getattr(sense, kind)] for sense in case.senses]


def _definitions(case: Case, defined: dict[str, list[Vectors]]) -> Features:
    own = case.vectors
    for kind, senses in defined.items():
        yield f"gloss.{kind} learned", _cosines(own.learned, [vectors.learned for vectors in senses])
        yield f"gloss.{kind} word", _cosines(own.word, [vectors.text for vectors in senses])
        yield f"gloss.{kind} topic", _cosines(case.topics, [vectors.text for vectors in senses])


def _occurrences(own: Vectors, shown: dict[str, list[Vectors]]) -> Features:
    """Cosines with each kind of occurrence, in each view. `number` takes back what a sense gains by having many."""
    for kind, senses in shown.items():
        name = f"{OCCURRENCES[kind]}.{kind}"
        for view, rows, others in zip(Vectors._fields, own, zip(*senses, strict=True), strict=True):
            yield f"{name} {view}", _cosines(rows, others)
        yield f"{name} centre", _cosines(own.usage, [_centre(vectors.usage) for vectors in senses])
        if kind != "entries":
            yield f"{name} number", np.log1p([len(vectors.usage) for vectors in senses])
    common = own.usage.sum(axis=0) / (len(own.usage) + 2)
    examples = [unit(vectors.usage - common) for vectors in shown["illustrations"]]
    yield "examples.contrast", _cosines(unit(own.usage - common), examples)


def _profiles(kinds: Sequence[list[Vectors]]) -> list[np.ndarray]:
    """One vector a sense, to which each kind of text about it adds alike."""
    return [_centre(np.vstack([_centre(v.learned) for v in sense])) for sense in zip(*kinds, strict=True)]


def _frequency(case: Case) -> Features:
    """How common each sense is for the word, and how common its synsets are for their English words."""
    senses = case.senses
    counts = np.array([sense.sense.count for sense in senses], np.float32)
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
    known = [{word for p in sense.illustrations for word in _collocates(p)} for sense in case.senses]
    near = map(_collocates, case.passages)
    yield "collocation.shared", np.array([[bool(own & words) for words in known] for own in near])


def _collocates(passage: Excerpt) -> set[str]:
    (words, start, end), common = passage.span, language(passage.lang).function_words
    near = (*words[max(start - _REACH, 0) : start], *words[end : end + _REACH])
    return {folded(word)[:_STEM] for word in near if len(word) > 2 and word.lower() not in common}


def _centre(rows: np.ndarray) -> np.ndarray:
    """The direction of the rows' mean, as one row; no row if there are none."""
    return unit(rows.sum(axis=0, keepdims=True)) if len(rows) else rows


def _cosines(rows: np.ndarray, senses: Sequence[np.ndarray]) -> np.ndarray:
    """For each row and each sense, midway between its greatest and its mean cosine with the sense's rows."""
    known = np.array([len(others) > 0 for others in senses])
    found = np.zeros((len(rows), len(senses)), np.float32)
    for column in np.flatnonzero(known).tolist():
        cosines = rows @ senses[column].T
        found[:, column] = (cosines.max(axis=1) + cosines.mean(axis=1)) / 2
    return _filled(found, known)


def _filled(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The senses of which this is not known get the mean of the rest, and so neither gain nor lose."""
    return np.where(known, values, values[:, known].mean(axis=1, keepdims=True)) if known.any() else values
