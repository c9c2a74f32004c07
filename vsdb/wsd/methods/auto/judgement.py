"""A target's scores, kept apart by their source, and the answer that they add up to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy.special import softmax

from vsdb.wsd.methods.auto.cases import Case, kind_of
from vsdb.wsd.methods.auto.descriptions import Excerpt
from vsdb.wsd.methods.auto.evidence import evidence
from vsdb.wsd.methods.auto.others import OthersWeights, from_others
from vsdb.wsd.methods.auto.parameters import OTHERS, Weights
from vsdb.wsd.task import Answer, Target

_QUOTED = {"examples": ("illustrations", "foreign"), "labelled": ("labelled",), "synset": ("shared",)}
_MOST_CONSULTED = 500
_SHOWN_WORDS = 6  # on each side of a quoted occurrence
_WORTH_SHOWING = 0.05
SOURCES = {
    "gloss": "the context against its definition",
    "profile": "the context against its definitions and examples together",
    "others": "the word's other occurrences",
    "corpus": "its occurrences in the search corpora, which count among the others",
    "frequency": "how common the sense is",
    "collocation": "a neighbouring word is also in its examples",
    "substitutes": "the words that fill the same patterns",
    "examples": "the lexicon's examples",
    "labelled": "labelled occurrences of the word",
    "synset": "labelled occurrences of its synset",
    "trained": "a model trained on the word's labelled occurrences",
}


@dataclass
class Judgement:
    """Log-odds of each candidate, by source; and for explanations, a quotation by source and candidate."""

    scores: dict[str, np.ndarray] = field(default_factory=dict)
    quotations: dict[tuple[str, int], str] = field(default_factory=dict)
    kind: str = "dictionary"  # of the weights that it was made with

    def total(self, target: Target) -> np.ndarray:
        return sum(self.scores.values(), np.zeros(len(target.candidates)))

    def answer(self, target: Target, explain: bool) -> Answer:
        names = [sense.sense for sense in target.candidates]
        if not names:
            return Answer()
        chances = softmax(self.total(target))
        best = int(chances.argmax())
        answer = Answer((names[best],), float(chances[best]), dict(zip(names, chances.tolist(), strict=True)))
        if len(names) > 1 and not self.scores:
            answer.fallback = "first-sense"
        if explain:
            answer.evidence = list(self._evidence(names, np.argsort(-chances, kind="stable")))
        return answer

    def _evidence(self, names: list[str], ranking: np.ndarray) -> Iterator[dict[str, str]]:
        """What each source makes of the best sense against the next, the weightiest first."""
        if len(names) == 1:
            yield {"source": "lexicon", "sense": names[0], "detail": "the word's only sense"}
            return
        first, second = ranking[:2]
        margins = {source: scores[first] - scores[second] for source, scores in self.scores.items()}
        for place, source in enumerate(sorted(margins, key=lambda source: -abs(margins[source]))):
            if place == 0 or abs(margins[source]) >= _WORTH_SHOWING:
                favoured, other = (first, second) if margins[source] >= 0 else (second, first)
                detail = f"{SOURCES[source]}: {abs(margins[source]):+.2f} log-odds over {names[other]}"
                if quotation := self.quotations.get((source, favoured)):
                    detail += f" ({quotation})"
                yield {"source": source, "sense": names[favoured], "detail": detail}


Judgements = defaultdict[Target, Judgement]


def judge(cases: Iterable[Case], weights: Weights, without: Collection[str], explain: bool) -> Judgements:
    """Weigh the evidence for each target of the cases. Any other target has an empty judgement."""
    found: Judgements = defaultdict(Judgement)
    for case in cases:
        found.update(zip(case.targets, _judged(case, weights, without, explain), strict=True))
    return found


def _judged(case: Case, all_weights: Weights, without: Collection[str], explain: bool) -> list[Judgement]:
    kind = kind_of(case.senses, case.lang)
    weights = all_weights[kind]
    sums: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros((len(case.passages), len(case.senses))))
    for name, values in evidence(case).items():
        if name in weights and (source := name.partition(".")[0]) not in without:
            sums[source] += weights[name] * values
    if sums and len(case.passages) > 1 and "others" not in without:
        scores, others = np.sum([*sums.values()], axis=0), OthersWeights(**all_weights[OTHERS])
        for rows in np.array_split(np.arange(len(scores)), 1 + len(scores) // _MOST_CONSULTED):
            sums["others"][rows] = from_others(case.vectors.take(rows), scores[rows], others)
    found = [
        Judgement({source: sums[source][row] for source in sums}, kind=kind)
        for row in range(len(case.targets))
    ]
    for source, names in _QUOTED.items() if explain else ():
        for column, sense in enumerate(case.senses):
            if examples := [passage for name in names for passage in getattr(sense, name)]:
                nearest = (case.vectors.learned @ case.occurrences[examples].learned.T).argmax(axis=1)
                for judgement, number in zip(found, nearest, strict=False):
                    judgement.quotations[source, column] = quoted(examples[number])
    return found


def quoted(passage: Excerpt) -> str:
    words, start, end = passage.span
    before, after = words[max(start - _SHOWN_WORDS, 0) : start], words[end : end + _SHOWN_WORDS]
    return " ".join(["nearest:", *before, f"[{' '.join(words[start:end])}]", *after])
