"""Specification Marks with its seven heuristics (Montoyo, Suárez, Rigau and Palomar 2005)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from vsdb.errors import VsdbError, unknown
from vsdb.lexicon.discriminators import checked_depth
from vsdb.wsd.methods.context import sentence_set
from vsdb.wsd.methods.explanation import Vote, evidence, settled, vote_evidence
from vsdb.wsd.methods.marks.clues import Clues, Scores
from vsdb.wsd.methods.marks.domains import Domains
from vsdb.wsd.methods.marks.specificity import Hierarchy, SpecificityMarks, common_mark
from vsdb.wsd.task import Answer, Method, Target, Task

CASCADE = (
    "core",
    "hypernym",
    "definition",
    "hyponym",
    "gloss-hypernym",
    "gloss-hyponym",
    "common-mark",
    "domain",
)


@dataclass
class Marks(Method):
    """The marks over the sentence's nouns, and seven heuristics for what they leave unresolved."""

    combine: Literal["vote", "cascade"] = "vote"
    heuristics: tuple[str, ...] = CASCADE  # in the cascade's order
    hyponym_depth: int = 5

    def __post_init__(self) -> None:
        checked_depth(self.hyponym_depth)
        if not self.heuristics:
            raise VsdbError(f"Name at least one heuristic: {', '.join(CASCADE)}.")
        for name in self.heuristics:
            if name not in CASCADE:
                raise unknown("heuristic of marks", name, CASCADE)

    def predict(self, task: Task) -> list[Answer]:
        ambiguous = [target for target in task.targets if len(target.candidates) > 1]
        answers = {}
        with task.store.hold():
            for pos in sorted({target.pos for target in ambiguous}):
                for target, scores in self._scores(task, pos, [t for t in ambiguous if t.pos == pos]):
                    answers[target] = self._answer(target, scores, task.explain)
        return [answers.get(target) or settled(target, task.explain) for target in task.targets]

    def _scores(
        self, task: Task, pos: str, targets: Sequence[Target]
    ) -> Iterator[tuple[Target, dict[str, Scores]]]:
        """Each heuristic's scores for each target."""
        by_lemma: dict[str, dict[Target, list[str]]] = {}
        for target in targets:
            by_lemma.setdefault(target.lemma, {})[target] = sentence_set(target)
        senses = {target.lemma: target.candidates for target in targets}
        every = [sense for own in senses.values() for sense in own]
        words = {word for own in by_lemma.values() for context in own.values() for word in context}
        hierarchy = Hierarchy.read(task.store, task.lang, every, words)
        clues = Clues(task.store, task.lang, pos, every, words, self.hyponym_depth)
        domains = Domains(task.store, task.lang, every, words)
        for lemma, own in by_lemma.items():
            marks, index = SpecificityMarks(senses[lemma], hierarchy), clues.index(senses[lemma])
            for target, context in own.items():
                scores = clues.scores(index, context)
                scores["core"] = _points(marks.choose(context))
                scores["common-mark"] = _points(common_mark(senses[lemma], hierarchy, context))
                scores["domain"] = domains.scores(senses[lemma], context)
                yield target, scores

    def _answer(self, target: Target, scores: dict[str, Scores], explain: bool) -> Answer:
        """In the cascade each heuristic narrows what the last left; in the vote each splits one point."""
        left = [sense.sense for sense in target.candidates]
        votes: dict[str, Vote] = {}
        for name in dict.fromkeys(self.heuristics):
            vote = votes[name] = _best(scores.get(name, {}), left)
            if self.combine == "cascade" and vote and len(left := list(vote)) == 1:
                break
        if self.combine == "vote":
            points: Counter[str] = Counter()
            for vote in votes.values():
                points.update({sense: Fraction(1, len(vote)) for sense in vote})
            left = [sense for sense in left if points[sense] == max(points.values(), default=0)]
        answer = Answer(tuple(left) if any(votes.values()) else ())
        if explain:
            answer.evidence = [
                evidence("context", (), ", ".join(sentence_set(target)) or "empty"),
                *(row for name, vote in votes.items() for row in vote_evidence(name, vote, "context words")),
                evidence("decision", answer.senses, f"by {self.combine}"),
            ]
        return answer


def _points(vote: Vote) -> Scores:
    return {sense: dict.fromkeys(words, 1) for sense, words in vote.items() if words}


def _best(scores: Scores, among: Sequence[str]) -> Vote:
    """The senses with the highest score, each with its words, weightiest first."""
    totals = {sense: round(sum(scores[sense].values()), 9) for sense in among if sense in scores}
    best = max(totals.values(), default=0)
    return {
        sense: sorted(scores[sense], key=scores[sense].__getitem__, reverse=True)
        for sense, total in totals.items()
        if total == best
    }
