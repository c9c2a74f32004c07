"""Tables 2, 3 and 4 of Nica et al., measured on a labelled corpus, beside the published figures."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from vsdb.errors import VsdbError
from vsdb.evaluation.experiment import Experiment
from vsdb.evaluation.scoring import Score, score
from vsdb.result import Result
from vsdb.store import Store
from vsdb.wsd.methods.baselines import FirstSense, RandomSense
from vsdb.wsd.methods.marks.method import Marks
from vsdb.wsd.methods.voter.combination import GROUPS, HEURISTICS, PUBLISHED_ORDER, combine
from vsdb.wsd.methods.voter.method import Poll, Voter
from vsdb.wsd.methods.voter.order import precision_order
from vsdb.wsd.task import Task

_SCORES = "precision", "recall", "coverage"
_OF_PATTERNS = "precision", "coverage (patterns)", "coverage (occurrences)"
# (table, row) -> its measures, with the figures of the paper, which are for 688 nouns of Senseval-2.
_ROWS: dict[tuple[str, str], tuple[Sequence[str], Sequence[float | None]]] = {
    ("counts", "occurrences"): (["all", "with a filtered pattern"], [688, 267]),
    ("counts", "patterns"): (["before filtering", "after filtering"], [803, 318]),
    ("2", "H1k"): (_OF_PATTERNS, [0.3545, 0.9402, 0.4345]),
    ("2", "H2k"): (_OF_PATTERNS, [0.3214, 0.5283, 0.2441]),
    ("2", "H3k"): (_OF_PATTERNS, [0.5892, 0.5283, 0.2441]),
    ("2", "H4k"): (_OF_PATTERNS, [0.6833, 0.3773, 0.1744]),
    ("2", "H1"): (_OF_PATTERNS[::2], [0.2893, 0.9694]),
    ("2", "H2"): (_OF_PATTERNS[::2], [0.6274, 0.0638]),
    ("3", "I"): (_SCORES, [0.9259, 0.0363, 0.0392]),
    ("3", "I without fallback"): (_SCORES, [None, None, None]),
    ("3", "II"): (_SCORES, [0.3163, 0.3066, 0.9694]),
    ("3", "I + II"): (_SCORES, [0.3328, 0.3226, 0.9694]),
    ("4", "voter"): (_SCORES[:2], [0.3328, 0.3226]),
    ("4", "knowledge-based (marks)"): (_SCORES[:2], [0.55, 0.435]),
    ("4", "corpus-based, superior"): (_SCORES[:2], [0.66, 0.66]),
    ("4", "corpus-based, inferior"): (_SCORES[:2], [0.55, 0.55]),
    ("4", "random"): (_SCORES[:2], [None, None]),
    ("4", "first sense"): (_SCORES[:2], [None, None]),
}


class _Case(NamedTuple):
    """An ambiguous occurrence, with its ballots and each system's answer."""

    poll: Poll
    gold: Collection[str]
    mapped: bool  # whether a correct sense stands for some synset
    answers: dict[tuple[str, str], Collection[str]]


def paper_tables(experiment: Experiment, voter: Voter) -> Result:
    """A row for each figure: on all the ambiguous occurrences, on the mapped ones, and as published."""
    if voter.tagged:
        raise VsdbError("The paper's tables have no tagged patterns. Score those with `vsdb evaluate`.")
    cases = _cases(experiment, voter, compare=True)
    mapped = [case for case in cases if case.mapped]
    with experiment.store.hold():
        measured = [dict(_figures(experiment.store, subset)) for subset in (cases, mapped)]
    return Result(
        ["table", "row", "measure", "all", "mapped", "published"],
        (
            (
                *row,
                measure,
                *(figures[row][n] if row in figures else None for figures in measured),
                published[n],
            )
            for row, (measures, published) in _ROWS.items()
            for n, measure in enumerate(measures)
        ),
    )


def heuristic_precisions(experiment: Experiment) -> dict[str, float]:
    """The precision column of Table 2, highest first."""
    cases = _cases(experiment, Voter(), compare=False)
    with experiment.store.hold():
        precisions = {name: _alone(experiment.store, name, cases).precision for name in PUBLISHED_ORDER}
    return dict(sorted(precisions.items(), key=lambda item: -item[1]))


def _cases(experiment: Experiment, voter: Voter, compare: bool) -> list[_Case]:
    examples = [example for example in experiment.examples if len(example.target.candidates) > 1]
    if not examples:
        raise VsdbError(
            f"No labelled word of {experiment.corpus} has two senses. Name its lexicon with --lexicon."
        )
    task = experiment.task([example.target for example in examples])
    with task.store.hold():
        polls = voter.poll(task, voter.find_patterns(task, task.targets))
        in_order = [polls[target] for target in task.targets]
        answers = _answers(task, voter, in_order) if compare else {}
    return [
        _Case(
            poll,
            example.senses,
            any(sense.synsets for sense in example.target.candidates if sense.sense in example.senses),
            {row: own[n] for row, own in answers.items()},
        )
        for n, (example, poll) in enumerate(zip(examples, in_order, strict=True))
    ]


def _answers(
    task: Task, voter: Voter, polls: Sequence[Poll]
) -> dict[tuple[str, str], Sequence[Collection[str]]]:
    order = precision_order(task.labels, voter.order)
    patterns = [[ballot.supported for ballot in poll.patterns] for poll in polls]
    both = [poll.decide(order, voter.fallback) for poll in polls]
    others = {"knowledge-based (marks)": Marks(), "random": RandomSense(), "first sense": FirstSense()}
    return {
        ("3", "I"): [combine(votes, {}, order) for votes in patterns],
        ("3", "I without fallback"): [combine(votes, {}, order, fallback=False) for votes in patterns],
        ("3", "II"): [combine([], poll.sentence.votes, order) for poll in polls],
        ("3", "I + II"): both,
        ("4", "voter"): both,
        **{
            ("4", name): [answer.senses for answer in method.predict(task)] for name, method in others.items()
        },
    }


def _alone(store: Store, heuristic: str, cases: Sequence[_Case]) -> Score:
    """One heuristic's score: over the filtered patterns in group I, and over the occurrences in group II."""
    pairs = [
        (ballot.votes.get(heuristic, {}), case.gold)
        for case in cases
        for ballot in (case.poll.patterns if heuristic in GROUPS["I"] else [case.poll.sentence])
        if not ballot.rejected
    ]
    return score(store, [vote for vote, _ in pairs], [gold for _, gold in pairs])


def _figures(store: Store, cases: Sequence[_Case]) -> Iterator[tuple[tuple[str, str], Sequence[float]]]:
    if not cases:
        return
    kept = [sum(not ballot.rejected for ballot in case.poll.patterns) for case in cases]
    yield ("counts", "occurrences"), [len(cases), sum(map(bool, kept))]
    yield ("counts", "patterns"), [sum(len(case.poll.patterns) for case in cases), sum(kept)]
    for name in HEURISTICS:
        alone = _alone(store, name, cases)
        of_patterns = [alone.coverage] if name in GROUPS["I"] else []
        yield ("2", name), [alone.precision, *of_patterns, alone.coverage * alone.instances / len(cases)]
    for row in cases[0].answers:
        total = score(store, [case.answers[row] for case in cases], [case.gold for case in cases])
        yield row, [total.precision, total.recall, total.coverage]
