"""Reusing sense-tagged patterns: a pattern that is decided once pre-disambiguates all its occurrences."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vsdb.errors import VsdbError
from vsdb.patterns.sets import Pattern, patterns_table
from vsdb.queries import sql
from vsdb.text import read_sentences
from vsdb.wsd.methods.explanation import Evidence, evidence
from vsdb.wsd.methods.voter.combination import Senses
from vsdb.wsd.task import Example, Target, Task


class Tags(NamedTuple):
    """What the sense-tagged patterns of an occurrence say."""

    senses: Senses
    evidence: list[Evidence]


class _Tag(NamedTuple):
    sense: str
    synsets: Sequence[str]
    source: str | None  # the corpus; None for the task's training examples
    labels: int  # 0 if the voter decided


def tags_of(
    task: Task,
    patterns: Mapping[Target, Sequence[Pattern]],
    taught: Sequence[tuple[Example, Sequence[Pattern]]],
) -> dict[Target, Tags]:
    """For each target with a tagged pattern: the senses with the most labels, else with the most decisions.

    `taught` has a fold's training examples, each with its patterns.
    """
    if not taught and not task.store.scalar(
        "SELECT count(*) FROM tagged_patterns WHERE lang = ?", [task.lang]
    ):
        raise VsdbError(
            "There are no sense-tagged patterns to reuse. Store some with `vsdb voter tag CORPUS`."
        )
    known = _stored(task, list({pattern for own in patterns.values() for pattern in own}))
    learnt = Counter(
        (pattern, sense) for example, own in taught for pattern in own for sense in example.senses
    )
    for (pattern, sense), labels in learnt.items():
        known[pattern].append(_Tag(sense, (), None, labels))
    task.used["tagged_patterns"] = sorted(
        {tag.source for tags in known.values() for tag in tags if tag.source}
    )
    found = {}
    for target, own in patterns.items():
        matches = [
            (pattern, tag, sense.sense)
            for pattern in own
            for tag in known.get(pattern, ())
            for sense in target.candidates
            if _is_sense(tag, sense.sense, sense.synsets)
        ]
        matches = [match for match in matches if match[1].labels] or matches
        weights: Counter[str] = Counter()
        for _, tag, name in matches:
            weights[name] += tag.labels or 1
        if weights:
            most = max(weights.values())
            rows = [
                evidence("tagged pattern", [name], f"{pattern} ({_origin(tag)})")
                for pattern, tag, name in matches
            ]
            found[target] = Tags(frozenset(name for name in weights if weights[name] == most), rows)
    return found


def _is_sense(tag: _Tag, sense: str, synsets: Sequence[str]) -> bool:
    """Inventories meet through synsets: two dictionaries' senses "1" are not the same sense."""
    if tag.source is None or not (tag.synsets or synsets):
        return tag.sense == sense
    return not set(synsets).isdisjoint(tag.synsets)


def _origin(tag: _Tag) -> str:
    if not tag.labels:
        return f"decided by the voter for {tag.source}"
    return f"{tag.labels} labelled in {tag.source or 'the training examples'}"


def _stored(task: Task, patterns: Sequence[Pattern]) -> dict[Pattern, list[_Tag]]:
    """The stored tags of these patterns, less the labels that the task may not see."""
    rows = task.store.rows(
        sql("tagged_patterns"),
        {"lang": task.lang, "hidden": sorted(task.hidden_corpora)},
        wanted=patterns_table(patterns),
    )
    sentences = read_sentences(task.store, (sentence_id for *_, ids in rows for sentence_id in ids))
    allowed = {sentence_id for sentence_id, sentence in sentences.items() if not task.withheld(sentence.text)}
    known = defaultdict(list)
    for n, sense, synsets, corpus, ids in rows:
        labels = sum(sentence_id in allowed for sentence_id in ids)
        if labels or not ids:
            known[patterns[n]].append(_Tag(sense, synsets, corpus, labels))
    return known
