"""The six heuristics' names, and the rules that combine their votes (section 3.4 of Nica et al.)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from vsdb.errors import unknown

# Heuristic -> its set and its algorithm.
HEURISTICS = {
    "H1k": ("S1", "Specificity Marks"),
    "H2k": ("S2", "Specificity Marks"),
    "H3k": ("S1", "Commutative Test"),
    "H4k": ("S2", "Commutative Test"),
    "H1": ("S3", "Specificity Marks"),
    "H2": ("S3", "Commutative Test"),
}
GROUPS = {"I": ("H1k", "H2k", "H3k", "H4k"), "II": ("H1", "H2")}
PUBLISHED_ORDER = ("H4k", "H2", "H3k", "H1k", "H2k", "H1")  # by the precision of Table 2

Votes = Mapping[str, Collection[str]]  # heuristic -> the senses that it proposes
Senses = frozenset[str]


def heuristics_named(names: Iterable[str]) -> list[str]:
    """The heuristics that these names and groups stand for, in the order given."""
    meanings = {name: (name,) for name in HEURISTICS} | GROUPS
    by_lower = {name.lower(): meaning for name, meaning in meanings.items()}
    chosen: list[str] = []
    for name in names:
        if name.lower() not in by_lower:
            raise unknown("heuristic", name, meanings)
        chosen += by_lower[name.lower()]
    return list(dict.fromkeys(chosen))


def decide_pattern(votes: Votes, order: Sequence[str], fallback: bool = True) -> Senses:
    """The senses with 2/2, 3/3, 4/4 or 3/4 of the responses; the `fallback` is the most precise one."""
    responses = [votes[name] for name in order if votes.get(name)]
    if len(responses) > 1:
        counts = Counter(sense for response in responses for sense in response)
        most = max(counts.values())
        if most >= min(len(responses), 3):
            return frozenset(sense for sense, count in counts.items() if count == most)
    return frozenset(responses[0] if responses and fallback else ())


def group_one(decisions: Iterable[Senses]) -> Senses:
    """The senses common to all the patterns that propose any."""
    proposals = [decision for decision in decisions if decision]
    return frozenset.intersection(*proposals) if proposals else frozenset()


def group_two(votes: Votes) -> Senses:
    """The senses common to H1 and H2; failing that, those of H1; failing that, those of H2."""
    marks, test = frozenset(votes.get("H1", ())), frozenset(votes.get("H2", ()))
    return marks & test or marks or test


def combine(
    patterns: Sequence[Votes],
    sentence: Votes,
    order: Sequence[str] = PUBLISHED_ORDER,
    fallback: bool = True,
) -> Senses:
    """The final senses: group I, then group II, and any parity left goes to the most precise heuristic."""
    second = group_two(sentence)
    senses = group_one(decide_pattern(votes, order, fallback) for votes in patterns) or second
    senses = senses & second or senses
    for name in order:
        if len(senses) < 2:
            break
        proposed = {sense for votes in (*patterns, sentence) for sense in votes.get(name, ())}
        senses = senses & proposed or senses
    return senses
