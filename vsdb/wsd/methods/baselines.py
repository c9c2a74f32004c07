"""The baselines that every method is measured against."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from vsdb.wsd.task import Answer, Method, Target, Task


def _first_sense(target: Target, fallback: str | None = None) -> Answer:
    if not target.candidates:
        return Answer()
    return Answer((target.candidates[0].sense,), fallback=fallback)


@dataclass
class FirstSense(Method):
    """The first sense in the lexicon's order."""

    def predict(self, task: Task) -> list[Answer]:
        return [_first_sense(target) for target in task.targets]


@dataclass
class RandomSense(Method):
    """A tie between all the senses, which scores exactly what a random choice scores on average."""

    def predict(self, task: Task) -> list[Answer]:
        ties = [tuple(sense.sense for sense in target.candidates) for target in task.targets]
        return [Answer(tie, 1 / len(tie) if tie else None) for tie in ties]


@dataclass
class MostFrequentSense(Method):
    """The sense with the most training examples, the earlier one on a tie; without any, the first sense."""

    reads_labels = True

    def predict(self, task: Task) -> list[Answer]:
        counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for example in task.training:
            counts[example.target.lemma, example.target.pos].update(example.senses)
        return [self._answer(target, counts[target.lemma, target.pos], task) for target in task.targets]

    @staticmethod
    def _answer(target: Target, counts: Counter[str], task: Task) -> Answer:
        seen = {sense.sense: counts[sense.sense] for sense in target.candidates if counts[sense.sense]}
        if not seen:
            return _first_sense(target, fallback="first-sense")
        total = sum(seen.values())
        shares = {sense: count / total for sense, count in seen.items()}
        best = max(shares, key=shares.__getitem__)
        answer = Answer((best,), shares[best], shares)
        if task.explain:
            answer.evidence = [
                {"source": "labels", "sense": sense, "detail": f"{count} of {total} examples"}
                for sense, count in seen.items()
            ]
        return answer
