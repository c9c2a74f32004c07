"""The supervised part of `auto`: kernel ridge regression on the labelled occurrences of one word."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import linalg, sparse

from vsdb.methods.task import Example, Fold, Target, Task
from vsdb.neural.descriptions import Passage
from vsdb.neural.material import Word, word_of
from vsdb.neural.space import Space, Vectors, unit

MOST_EXAMPLES = 1500  # of a word: solving is cubic in them
_VIEWS = {"usage": 0.5, "word": 0.15, "learned": 0.2}
_COLLOCATIONS = 0.15
_PENALTY = 0.1
_PRIOR = 0.45  # how much of the senses' base rates is kept. All of it would seldom let a rare sense win.
_FEW = 3  # examples that count for as much as knowing nothing


def fading(examples: int) -> float:
    """How much more the other evidence counts while a word has few examples: 1 with none."""
    return 10 / (10 + examples)


def word_scores(
    task: Task, folds: Sequence[Fold], space: Space
) -> Iterator[tuple[int, list[Example], list[Target], np.ndarray, np.ndarray]]:
    """For each word and each fold with examples of it: the fold's number, they, its targets, and `WordModel.scores`."""
    parts: defaultdict[Word, list[tuple[int, list[Example], list[Target]]]] = defaultdict(list)
    for number, fold in enumerate(folds):
        examples, asked = defaultdict(list), defaultdict(list)
        for example in fold.training:
            if example.senses:
                examples[word_of(example.target)].append(example)
        for target in fold.targets:
            asked[word_of(target)].append(target)
        for word, targets in asked.items():
            if word in examples and len(targets[0].candidates) > 1:
                parts[word].append((number, thinned(examples[word]), targets))
    members = {
        word: list(dict.fromkeys(t for _, known, asked in own for t in (*(e.target for e in known), *asked)))
        for word, own in parts.items()
    }
    stored = [t for own in members.values() for t in own if t.instance_id is not None]
    space.encoders.remember([Passage.of(target, task.lang).span for target in stored])
    for word, targets in members.items():
        passages = [Passage.of(target, task.lang) for target in targets]
        model = WordModel(targets, space.occurrences(passages, keep=False))
        for number, known, own in parts[word]:
            yield number, known, own, *model.scores(known, own)


def thinned(examples: Sequence[Example]) -> list[Example]:
    """At most about MOST_EXAMPLES of them, evenly spaced, with each sense in proportion and none lost."""
    step = -(-len(examples) // MOST_EXAMPLES)
    seen: Counter[tuple[str, ...]] = Counter()
    kept = []
    for example in examples:
        if seen[example.senses] % step == 0:
            kept.append(example)
        seen[example.senses] += 1
    return kept


class WordModel:
    """Some occurrences of a word, any of which can then be learned from or asked about."""

    def __init__(self, targets: Sequence[Target], vectors: Vectors) -> None:
        self._rows = {target: row for row, target in enumerate(targets)}
        self._vectors = vectors
        self._collocations = _collocations(targets)

    def scores(self, examples: Sequence[Example], targets: Sequence[Target]) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's score at each target, roughly a probability, and each target's likeness to each example."""
        senses = [sense.sense for sense in targets[0].candidates]
        truth = np.array([[(sense in e.senses) / len(e.senses) for sense in senses] for e in examples])
        known = len(examples)
        kernel = self._kernel([self._rows[t] for t in (*(e.target for e in examples), *targets)], known)
        rates = truth.sum(axis=0) / (known + _FEW)
        ridged = kernel[:known] + _PENALTY * np.eye(known)
        fitted = linalg.solve(ridged, truth - rates, assume_a="pos", check_finite=False)
        return kernel[known:] @ fitted + _PRIOR * rates, kernel[known:]

    def _kernel(self, rows: list[int], known: int) -> np.ndarray:
        """The likeness of these rows to the first `known` of them, once what those have in common is taken out."""
        words = self._collocations[rows]
        kernel = _COLLOCATIONS * (words @ words[:known].T).toarray()
        for name, weight in _VIEWS.items():
            view = getattr(self._vectors, name)[rows]
            view = unit(view - view[:known].sum(axis=0) / (known + _FEW))
            kernel += weight * (view @ view[:known].T)
        return np.asarray(kernel, np.float64)


def _collocations(targets: Sequence[Target]) -> sparse.csr_matrix:
    """Rows of length 1 that mark each target's form, the forms beside it and the next lemmas; rare ones weigh more."""
    columns: dict[tuple[int | None, str], int] = {}
    cells = []
    for row, target in enumerate(targets):
        sentence, start = target.sentence, target.position - 1
        end = start + target.length
        places = {-2: start - 2, -1: start - 1, 0: start, 1: end, 2: end + 1}
        marks: list[tuple[int | None, str]] = [(None, word) for word in sentence.headwords[end : end + 3]]
        marks += [(k, sentence.forms[at].lower()) for k, at in places.items() if 0 <= at < len(sentence)]
        cells += [(row, columns.setdefault(mark, len(columns))) for mark in dict.fromkeys(marks)]
    rows, marked = np.array(cells).T
    weights = np.log((len(targets) + 1) / (np.bincount(marked) + 1))[marked] + 0.5
    return sparse.csr_matrix((weights / np.sqrt(np.bincount(rows, weights**2))[rows], (rows, marked)))
