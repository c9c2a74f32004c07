"""Reusing sense-tagged patterns: a pattern that is decided once pre-disambiguates all its occurrences."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vsdb.errors import VsdbError
from vsdb.patterns.sets import Pattern
from vsdb.wsd.labels import PatternTag
from vsdb.wsd.methods.explanation import Evidence, evidence
from vsdb.wsd.methods.voter.combination import Senses
from vsdb.wsd.task import Example, Target, Task


class Tags(NamedTuple):
    """What the sense-tagged patterns of an occurrence say."""

    senses: Senses
    evidence: list[Evidence]


def tags_of(
    task: Task,
    patterns: Mapping[Target, Sequence[Pattern]],
    taught: Sequence[tuple[Example, Sequence[Pattern]]],
) -> dict[Target, Tags]:
    """For each target with a tagged pattern: the senses with the most labels, else with the most decisions.

    `taught` has a fold's training examples, each with its patterns.
    """
    if not taught and not task.labels.has_tagged_patterns(task.lang):
        raise VsdbError(
            "There are no sense-tagged patterns to reuse. Store some with `vsdb voter tag CORPUS`."
        )
    known = task.labels.tagged_patterns(
        task.lang, list({pattern for own in patterns.values() for pattern in own})
    )
    learnt = Counter(
        (pattern, sense) for example, own in taught for pattern in own for sense in example.senses
    )
    for (pattern, sense), labels in learnt.items():
        known[pattern].append(PatternTag(sense, (), None, labels))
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


def _is_sense(tag: PatternTag, sense: str, synsets: Sequence[str]) -> bool:
    """Inventories meet through synsets: two dictionaries' senses "1" are not the same sense."""
    if tag.source is None or not (tag.synsets or synsets):
        return tag.sense == sense
    return not set(synsets).isdisjoint(tag.synsets)


def _origin(tag: PatternTag) -> str:
    if not tag.labels:
        return f"decided by the voter for {tag.source}"
    return f"{tag.labels} labelled in {tag.source or 'the training examples'}"
