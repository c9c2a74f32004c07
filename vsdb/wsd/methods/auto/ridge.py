"""The supervised part of `auto`: kernel ridge regression on the labelled occurrences of one word."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse
from scipy.special import softmax

from vsdb.wsd.methods.auto.descriptions import Excerpt
from vsdb.wsd.methods.auto.judgement import Judgements
from vsdb.wsd.methods.auto.material import Lexeme, word_of
from vsdb.wsd.methods.auto.space import Space, likeness
from vsdb.wsd.task import Example, Fold, Target, Task

MOST_EXAMPLES = 1500  # of a word: solving is cubic in them
_COLLOCATIONS = 0.12  # their share of the kernel
_PENALTY = 0.3
_FEW = 3  # examples that count for as much as knowing nothing
_RARE_SENSES = 0.15  # what a word's recall by sense counts for, against its accuracy


class WordEvidence(NamedTuple):
    """What a word's examples in one fold say of its targets."""

    fold: int
    examples: list[Example]
    targets: list[Target]
    evidence: dict[str, np.ndarray]  # targets by senses
    shares: dict[str, float]  # with their weights, they add up to how much all other evidence counts
    leaning: np.ndarray  # log-odds that let a rare sense win a close call
    likeness: np.ndarray  # targets by examples


def word_evidence(
    task: Task, folds: Sequence[Fold], space: Space, before: Judgements
) -> Iterator[WordEvidence]:
    """The evidence for each word, in each fold that has examples of it.

    `before` is what the other evidence made of some of the examples.
    """
    parts: defaultdict[Lexeme, list[tuple[int, list[Example], list[Target]]]] = defaultdict(list)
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
    spans = [Excerpt.of(target, task.lang).span for target in stored]
    space.encoders.remember(spans, slots=True)
    for word, targets in members.items():
        model = WordModel(targets, task.lang, space)
        yield from (model.evidence(*part, before) for part in parts[word])


def thinned(examples: Sequence[Example], most: int = MOST_EXAMPLES) -> list[Example]:
    """At most about `most` of them, evenly spaced, with each sense in proportion and none lost."""
    step = -(-len(examples) // most)
    seen: Counter[tuple[str, ...]] = Counter()
    kept = []
    for example in examples:
        if seen[example.senses] % step == 0:
            kept.append(example)
        seen[example.senses] += 1
    return kept


class WordModel:
    """Some occurrences of a word, any of which can then be learned from or asked about."""

    def __init__(self, targets: Sequence[Target], lang: str, space: Space) -> None:
        self._rows = {target: row for row, target in enumerate(targets)}
        passages = [Excerpt.of(target, lang) for target in targets]
        own, slots = space.occurrences(passages, keep=False), space.slots(passages, keep=False)
        self._views = [(0.31, own.usage), (0.35, slots), (0.1, own.word), (0.12, own.learned)]
        self._collocations = _collocations(targets)

    def evidence(
        self, fold: int, examples: list[Example], targets: list[Target], before: Judgements
    ) -> WordEvidence:
        senses = [sense.sense for sense in targets[0].candidates]
        truth = np.array([[(sense in e.senses) / len(e.senses) for sense in senses] for e in examples])
        known, counts = len(examples), truth.sum(axis=0)
        kernel = self._kernel([self._rows[t] for t in (*(e.target for e in examples), *targets)], known)
        rates, seen = counts / (known + _FEW), counts > 0
        ridged = kernel[:known] + _PENALTY * np.eye(known)
        fitted = kernel[known:] @ linalg.solve(ridged, truth - rates, assume_a="pos", check_finite=False)
        found = {
            "ridge": fitted,
            "ridge by rarity": fitted / np.sqrt(rates * (1 - rates) + 0.02),
            "neighbours": np.log(np.exp(8 * kernel[known:]) @ truth + 0.1),
            "rate": rates,
            "rarity": seen / (counts + 0.5),
            "seen": seen,
            "surprise": _surprise(examples, truth, before),
        }
        stages = {"": 1.0, " at first": 10 / (10 + known)}  # the second fades as the examples grow
        evidence = {
            name + stage: share * np.broadcast_to(values, fitted.shape)
            for name, values in found.items()
            for stage, share in stages.items()
        }
        shares = {f"others{stage}": share for stage, share in stages.items()}
        leaning = seen * np.log1p(_RARE_SENSES / (seen.sum() * (counts / known + 0.005)))
        return WordEvidence(fold, examples, targets, evidence, shares, leaning, kernel[known:])

    def _kernel(self, rows: list[int], known: int) -> np.ndarray:
        """The likeness of these rows to the first `known` of them."""
        words = self._collocations[rows]
        kernel = likeness(((weight, view[rows]) for weight, view in self._views), known)
        return np.asarray(kernel + _COLLOCATIONS * (words @ words[:known].T).toarray())


def _surprise(examples: Sequence[Example], truth: np.ndarray, before: Judgements) -> np.ndarray:
    """How much oftener each sense is the label than the other evidence expects: the labeller's own conventions."""
    judged = [row for row, example in enumerate(examples) if before[example.target].scores]
    expected = sum(softmax(before[examples[row].target].total(examples[row].target)) for row in judged)
    return np.asarray(np.log((truth[judged].sum(axis=0) + 1) / (expected + 1)))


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
