"""A target's scores, kept apart by their source, and the answer that they add up to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy.special import softmax

from vsdb.methods.task import Answer, Target
from vsdb.neural.cases import Case
from vsdb.neural.descriptions import Passage
from vsdb.neural.evidence import EXAMPLE_SOURCES, evidence
from vsdb.neural.space import Vectors

_ALIKE = 8
_MOST_CONSULTED = 500
_SHOWN_WORDS = 6  # on each side of a quoted occurrence
_WORTH_SHOWING = 0.05
SOURCES = {
    "gloss": "the context against its definition",
    "others": "the word's other occurrences in the text",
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


def judge(
    case: Case, weights: Mapping[str, float], without: Collection[str], explain: bool
) -> list[Judgement]:
    """Weigh the evidence for each of the case's targets."""
    sums: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros((len(case.targets), len(case.senses))))
    for name, values in evidence(case).items():
        if name in weights and (source := name.partition(".")[0]) not in without:
            sums[source] += weights[name] * values
    if len(case.targets) > 1 and "others" not in without:
        prior = sums["frequency"]
        sums["others"] = _from_other_targets(case.vectors, np.sum([*sums.values()], axis=0) - prior, prior)
    found = [Judgement({source: sums[source][row] for source in sums}) for row in range(len(case.targets))]
    for source, attribute in EXAMPLE_SOURCES.items() if explain else ():
        for column, sense in enumerate(case.senses):
            if examples := getattr(sense, attribute):
                nearest = (case.vectors.learned @ case.occurrences[examples].learned.T).argmax(axis=1)
                for judgement, number in zip(found, nearest, strict=True):
                    judgement.quotations[source, column] = quoted(examples[number])
    return found


def _from_other_targets(own: Vectors, context: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """What the contexts of the word's other targets add: like uses share a sense, and a text favours some.

    They replace part of a target's own scores. The three shares are rounded from a fit on AnCora's nouns.
    """
    count = len(context)
    pool = np.arange(count)[:: 1 + count // _MOST_CONSULTED]
    likeness = own.usage @ own.usage[pool].T + own.word @ own.word[pool].T
    likeness[pool, np.arange(len(pool))] = -np.inf
    alike = context[pool[np.argsort(-likeness, axis=1)[:, : min(_ALIKE, (count + 1) // 3)]]].mean(axis=1)
    rest = (context.sum(axis=0) - context) / (count - 1)
    return np.asarray((count - 1) / (count + 4) * (0.5 * alike + 0.2 * rest - 0.25 * (context + prior)))


def quoted(passage: Passage) -> str:
    words, start, end = passage.span
    before, after = words[max(start - _SHOWN_WORDS, 0) : start], words[end : end + _SHOWN_WORDS]
    return " ".join(["nearest:", *before, f"[{' '.join(words[start:end])}]", *after])
