"""Which instances an evaluation scores, and how they are dealt into folds. Nothing here reads the store."""

from __future__ import annotations

import hashlib
import random
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from vsdb.errors import VsdbError
from vsdb.grouping import grouped
from vsdb.languages import folded, headword
from vsdb.wsd.examples import Instance

SPLITS = ("auto", "stratified", "file", "none")
TEST_SHARE = 0.2
T = TypeVar("T")


@dataclass(frozen=True)
class Protocol:
    """The options of an evaluation that are not a method's own; see `Database.evaluate`."""

    pos: str | None = None
    lexicon: str | None = None
    folds: int | None = None
    split: str | bool | None = None
    min_examples: int | None = None
    max_examples: int | None = None
    keep_rare: bool = False
    words: Sequence[str] = ()
    lemma_part: str | None = None
    withhold_examples: bool = False
    min_confidence: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        if self.split not in (None, True, False, *SPLITS):
            raise VsdbError(f"--split must be one of {', '.join(SPLITS)}, not {self.split!r}.")
        if self.folds is not None and self.split not in (None, False, "none"):
            raise VsdbError("Give --folds or --split, not both.")
        for name, least in (("folds", 2), ("min_examples", 1), ("max_examples", 4), ("seed", 0)):
            if (value := getattr(self, name)) is not None and value < least:
                raise VsdbError(f"--{name.replace('_', '-')} must be at least {least}.")
        if self.lemma_part:
            in_part("", self.lemma_part)


def in_part(lemma: str, part: str) -> bool:
    """Whether a lemma is in `part`, as 1/3 or 2,3/3. That depends on the lemma alone, and on no seed."""
    numbers, _, total = part.partition("/")
    chosen = numbers.split(",")
    if not (total.isdecimal() and all(n.isdecimal() and 1 <= int(n) <= int(total) for n in chosen)):
        raise VsdbError(f"--lemma-part must be like 1/3, or 2,3/3 for the other two thirds, not {part!r}.")
    digest = int.from_bytes(hashlib.sha256(lemma.encode()).digest()[:8])
    return digest % int(total) + 1 in map(int, chosen)


def of_chosen_lemmas(instances: Sequence[Instance], protocol: Protocol) -> list[Instance]:
    words = {folded(headword(word)) for word in protocol.words}
    chosen = {
        lemma
        for lemma in {instance.lemma for instance in instances}
        if (not words or folded(lemma) in words)
        and (not protocol.lemma_part or in_part(lemma, protocol.lemma_part))
    }
    return [instance for instance in instances if instance.lemma in chosen]


def filtered(instances: Sequence[Instance], protocol: Protocol, drop_rare: bool) -> list[Instance]:
    """Apply the limits on a lemma's examples. `drop_rare` drops lone examples, and lemmas with one sense."""

    def without_rare(own: list[Instance]) -> list[Instance]:
        if not drop_rare:
            return own
        senses = [sense for sense in grouped(own, _sense) if len(sense) > 1]
        return [instance for sense in senses for instance in sense] if len(senses) > 1 else []

    kept = []
    for own in map(without_rare, grouped(instances, lambda instance: instance.word)):
        if len(own) < (protocol.min_examples or 1):
            continue
        if protocol.max_examples and len(own) > protocol.max_examples:
            own = without_rare(_random(protocol.seed, own[0].word).sample(own, protocol.max_examples))
        kept += own
    return sorted(kept, key=lambda instance: instance.instance_id)


def stratified_folds(instances: Sequence[Instance], folds: int, seed: int) -> list[int]:
    """The fold of each instance, from 0. Each sense is dealt round the folds, and so is each lemma."""
    assigned = [0] * len(instances)
    for senses, chance in _shuffled_senses(instances, seed):
        start = chance.randrange(folds)
        for turn, index in enumerate(index for sense in senses for index in sense):
            assigned[index] = (start + turn) % folds
    return assigned


def stratified_split(instances: Sequence[Instance], seed: int) -> list[bool]:
    """Whether each instance is for testing: a fifth of each sense, and one at least on either side."""
    tested = set()
    for senses, _ in _shuffled_senses(instances, seed):
        for sense in senses:
            tested.update(sense[: min(max(round(len(sense) * TEST_SHARE), 1), len(sense) - 1)])
    return [index in tested for index in range(len(instances))]


def document_folds(
    instances: Sequence[Instance], documents: Sequence[Hashable], folds: int, seed: int
) -> list[int]:
    """The fold of each instance, with each document whole in the fold that has least of its senses."""
    totals = Counter(map(_sense, instances))
    held: list[Counter[Hashable]] = [Counter() for _ in range(folds)]
    sizes, assigned = [0] * folds, [0] * len(instances)
    groups = grouped(range(len(instances)), documents.__getitem__)
    _random(seed, "documents").shuffle(groups)
    for group in sorted(groups, key=len, reverse=True):
        senses = [_sense(instances[index]) for index in group]
        *_, best = min((sum(held[k][s] / totals[s] for s in senses), sizes[k], k) for k in range(folds))
        held[best].update(senses)
        sizes[best] += len(group)
        for index in group:
            assigned[index] = best
    return assigned


def _sense(instance: Instance) -> Hashable:
    return instance.word, instance.gold[:1]


def _random(seed: int, key: object) -> random.Random:
    """A generator for each lemma, so that its folds are the same whichever other lemmas are evaluated."""
    return random.Random(f"{seed} {key}")


def _shuffled_senses(
    instances: Sequence[Instance], seed: int
) -> Iterable[tuple[list[list[int]], random.Random]]:
    """For each lemma, the indexes of each of its senses' instances in a random order."""
    for own in grouped(range(len(instances)), lambda index: instances[index].word):
        chance = _random(seed, instances[own[0]].word)
        chance.shuffle(own)
        yield grouped(own, lambda index: _sense(instances[index])), chance
