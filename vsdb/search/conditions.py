"""Conditions compiled to tests on many tokens at once, with clues to where those tokens can be."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from vsdb.errors import StoreError, VsdbError
from vsdb.search import syntax
from vsdb.search.arrays import Ints, Mask, Strings, distinct, ranges
from vsdb.search.attributes import SENSE, TYPE, WRITTEN, Attribute, Attributes, folded_sql
from vsdb.search.blocks import Block
from vsdb.search.predicates import Predicate, predicate
from vsdb.search.readings import Readings
from vsdb.search.syntax import FAR, Condition, Query, QueryError, Reference
from vsdb.search.tags import check_agreement, check_tag

Labels = Mapping[str, Ints]  # the place that each label names, or 0
_SENTENCE = 30  # tokens, in estimating the work that a clue leaves


class Seed(NamedTuple):
    """Types that stand from `least` to `most` places after the place sought, in its sentence."""

    type_ids: Ints
    frequency: int
    least: int = 0
    most: int = 0


Clue = list[Seed] | None  # one of the seeds must be there; None if nothing is known


def shifted(clue: Clue, least: int, most: int) -> Clue:
    """The clue to a place from `least` to `most` before the one that `clue` leads to."""
    return clue and [seed._replace(least=seed.least + least, most=seed.most + most) for seed in clue]


def rarest(clues: Iterable[Clue]) -> Clue:
    """Of clues that all hold, the one that leaves the fewest places to try."""
    return min(
        (clue for clue in clues if clue is not None),
        key=lambda clue: sum(seed.frequency * min(seed.most - seed.least + 1, _SENTENCE) for seed in clue),
        default=None,
    )


def either(clues: Iterable[Clue]) -> Clue:
    """The clue that holds when one of these does."""
    seeds: list[Seed] = []
    for clue in clues:
        if clue is None:
            return None
        seeds += clue
    return seeds


class Test(NamedTuple):
    """`holds` says which of the tokens at some places meet a condition. It is never given a gap."""

    holds: Callable[[Block, Ints, Labels], Mask]
    clue: Clue = None
    exact: bool = False  # whether the types of the clue are all there is to the test


class Compiler:
    """Compiles the conditions of one query, and notes what they look at."""

    def __init__(self, query: Query, attributes: Attributes) -> None:
        self.query, self.attributes = query, attributes
        self.labels_read: set[str] = set()
        self.reads_sentences = False  # whether a test needs more of a sentence than its own token
        self._labels = {*query.labels, "match"}
        self._predicates: dict[tuple[syntax.Value, bool], Predicate] = {}
        self.warnings: list[str | None] = []
        self._readings = Readings(self._fits_multiword)

    def token(self, condition: Condition) -> Test:
        """The test of a token pattern, which may be given gaps and fails on them."""
        compiled = self._compile(self._readings.as_word(condition))
        if isinstance(compiled, Predicate) and compiled.level == TYPE:
            return self._test(compiled)
        word = Test(lambda block, places, labels: block.types[places] != 0)
        return _conjunction([word, self._test(compiled)])

    def multiword(self, condition: Condition) -> Test | None:
        """The test of a token pattern at the first word of a multiword token; None if it can match none whole."""
        whole = self._readings.as_whole(condition)
        if whole is None:
            return None
        inner = self._test(self._compile(whole))

        def holds(block: Block, places: Ints, labels: Labels) -> Mask:
            first, last = block.multiwords(self.attributes.store).bounds(places)
            opening = np.flatnonzero((first == places) & (last > places))
            words = ranges(first[opening], last[opening])
            owners = np.repeat(opening, (last - first + 1)[opening])
            labels = {name: at[owners] for name, at in labels.items()}
            passed = np.zeros(len(places), bool)
            passed[owners[_among(np.ones(len(words), bool), inner, block, words, labels)]] = True
            return passed

        return Test(holds, shifted(inner.clue, 0, self.attributes.longest_multiword - 1))

    def constraint(self, condition: Condition) -> Test:
        """The test of a whole match, at its first token."""
        self._labels.add("matchend")
        return self._test(self._compile(self._readings.as_either(condition)))

    @contextmanager
    def _pointing(self, at: int) -> Iterator[None]:
        try:
            yield
        except (QueryError, StoreError):
            raise
        except VsdbError as error:
            raise QueryError(self.query.text, at, str(error).removeprefix("Invalid Input Error: ")) from None

    def _predicate(self, value: syntax.Value, written: bool = False) -> Predicate:
        """The rows that meet a comparison, its negation aside."""
        value = value._replace(negated=False)
        if (value, written) not in self._predicates:
            with self._pointing(value.reference.at):
                if value.operator == "regex":
                    self.attributes.store.rows("SELECT regexp_full_match('', ?)", [value.operand])
                self._predicates[value, written] = predicate(value, self.attributes, written)
                self.warnings.append(check_tag(value, self.attributes))
        return self._predicates[value, written]

    def comparisons(self) -> dict[syntax.Value, bool]:
        """Those compiled so far, senses aside, each with whether anything meets it."""
        found: dict[syntax.Value, bool] = {}
        for (value, _), (level, fits) in self._predicates.items():
            if level != SENSE:
                found[value] = found.get(value, False) or bool(fits.any())
        return found

    def _fits_multiword(self, value: syntax.Value) -> bool:
        if value.reference.attribute not in WRITTEN or not self.attributes.longest_multiword:
            return False
        return bool(self._predicate(value, written=True).fits.any())

    def _written(self, value: syntax.Value) -> Test:
        self.reads_sentences = True
        found = self._predicate(value, written=True)
        forms, types = self.attributes.multiword_types()
        return self._test(found)._replace(clue=self._clue(distinct(types[found.fits[forms]])))

    def _clue(self, type_ids: Ints) -> Clue:
        return [Seed(type_ids, int(self.attributes.sizes(TYPE).take(type_ids).sum()))]

    def _compile(self, condition: Condition) -> Test | Predicate:
        """A predicate for as long as the condition concerns one table, and a test from there on."""
        if isinstance(condition, syntax.Value):
            found = self._predicate(condition)
            found = found.negated(self.attributes) if condition.negated else found
            self.reads_sentences |= found.level == SENSE
            return self._test(found) if found.level == SENSE else found
        if isinstance(condition, syntax.Written):
            return self._written(condition.value)
        if isinstance(condition, syntax.Not):
            inner = self._compile(condition.condition)
            if isinstance(inner, Predicate):
                return inner.negated(self.attributes)
            return Test(lambda block, places, labels: ~inner.holds(block, places, labels))
        if isinstance(condition, syntax.And | syntax.Or):
            return self._junction(condition)
        if isinstance(condition, syntax.Agreement):
            return self._agreement(condition)
        if isinstance(condition, syntax.Labelled):
            return self._labelled(condition)
        return (
            self._dependent(condition) if isinstance(condition, syntax.Dependent) else self._near(condition)
        )

    def _test(self, compiled: Test | Predicate) -> Test:
        if isinstance(compiled, Test):
            return compiled
        level, fits = compiled
        clue = self._clue(np.flatnonzero(fits)) if level == TYPE else None

        def holds(block: Block, places: Ints, labels: Labels) -> Mask:
            return fits.take(self.attributes.ids(level, block, places), mode="clip")

        return Test(holds, clue, exact=level == TYPE)

    def _junction(self, condition: syntax.And | syntax.Or) -> Test | Predicate:
        both = isinstance(condition, syntax.And)
        parts = [self._compile(part) for part in condition.conditions]
        combine = np.logical_and if both else np.logical_or
        levels: dict[str, Mask] = {}
        for part in parts:
            if isinstance(part, Predicate):
                levels[part.level] = combine(levels.get(part.level, part.fits), part.fits)
        merged: list[Test | Predicate] = [Predicate(*item) for item in levels.items()]
        merged += [part for part in parts if isinstance(part, Test)]
        if len(merged) == 1:
            return merged[0]
        tests = sorted(map(self._test, merged), key=lambda test: test.clue is None)
        if both:
            return _conjunction(tests)
        return Test(
            lambda *arguments: np.logical_or.reduce([test.holds(*arguments) for test in tests]),
            either(test.clue for test in tests),
        )

    def _locator(self, label: str | None, at: int) -> Callable[[Block, Ints, Labels], Ints]:
        """The function from the tokens under test to the tokens that `label` names."""
        if label is None:
            return lambda block, places, labels: places
        if label == "head":
            self._require_parse(at)
            return lambda block, places, labels: heads(self.attributes, block, places)
        if label not in self._labels:
            known = ", ".join(sorted(self._labels))
            cause = f"choose from: {known}" if known else "dependent() and near() cannot look at labels"
            raise QueryError(self.query.text, at, f"there is no label {label!r} here; {cause}.")
        self.labels_read.add(label)
        return lambda block, places, labels: labels[label]

    def _require_parse(self, at: int) -> None:
        self.reads_sentences = True
        with self._pointing(at):
            self.attributes.require_parse()

    def _labelled(self, condition: syntax.Labelled) -> Test:
        locate = self._locator(condition.label, condition.at)
        inner = self._test(self._compile(condition.condition))

        def holds(block: Block, places: Ints, labels: Labels) -> Mask:
            found = locate(block, places, labels)
            return _among(found != 0, inner, block, found, labels)

        return Test(holds, shifted(inner.clue, -FAR, FAR))

    def _agreement(self, condition: syntax.Agreement) -> Test:
        def side(reference: Reference) -> Callable[[Block, Ints, Labels], tuple[Mask, Strings]]:
            locate = self._locator(reference.label, reference.at)
            with self._pointing(reference.at):
                level, sql = self.attributes.resolve(reference.attribute)
            self.warnings.append(check_agreement(reference.attribute, self.attributes))
            self.reads_sentences |= level == SENSE
            attribute = Attribute(level, folded_sql(sql, condition.flags))

            def read(block: Block, places: Ints, labels: Labels) -> tuple[Mask, Strings]:
                found = locate(block, places, labels)
                values = self.attributes.values(attribute, block, found)
                return (found != 0) & (values != "" if level == SENSE else True), values

            return read

        left, right = side(condition.left), side(condition.right)

        def holds(block: Block, places: Ints, labels: Labels) -> Mask:
            (has_left, lefts), (has_right, rights) = left(block, places, labels), right(block, places, labels)
            agree: Mask = has_left & has_right & ((lefts == rights) != condition.negated)
            return agree

        return Test(holds)

    def _others(self, condition: Condition) -> tuple[Callable[[Block, Ints], Ints], Clue]:
        """The function that finds the tokens that meet `condition` in the sentences of some places."""
        self.reads_sentences = True
        labels, self._labels = self._labels, set()
        inner = self._test(self._compile(condition))
        self._labels = labels

        def find(block: Block, places: Ints) -> Ints:
            others = block.around(places)
            return others[inner.holds(block, others, {})]

        return find, inner.clue

    def _dependent(self, condition: syntax.Dependent) -> Test:
        self._require_parse(condition.at)
        find, clue = self._others(condition.condition)

        def holds(block: Block, places: Ints, labels: Labels) -> Mask:
            return np.isin(places, heads(self.attributes, block, find(block, places)), kind="table")

        return Test(holds, shifted(clue, -FAR, FAR))

    def _near(self, condition: syntax.Near) -> Test:
        find, clue = self._others(condition.condition)

        def holds(block: Block, places: Ints, labels: Labels) -> Mask:
            others, sentences = find(block, places), block.sentences(places)
            opening, closing = places, places
            if condition.whole:
                opening, closing = block.multiwords(self.attributes.store).bounds(places)
            first = (opening if condition.left < 0 else closing) + condition.left
            last = (opening if condition.right < 0 else closing) + condition.right
            first, last = np.maximum(first, block.starts[sentences]), np.minimum(last, block.ends[sentences])

            def any_from(low: Ints, high: Ints) -> Mask:
                return np.searchsorted(others, high, side="right") > np.searchsorted(others, low)

            return any_from(first, np.minimum(last, opening - 1)) | any_from(
                np.maximum(first, closing + 1), last
            )

        slack = self.attributes.longest_multiword - 1 if condition.whole else 0
        return Test(holds, shifted(clue, condition.left - slack, condition.right + slack))


def heads(attributes: Attributes, block: Block, places: Ints) -> Ints:
    """The place of each token's head, or 0."""
    positions = block.column(attributes.store, "head")[places]
    return np.where(positions > 0, block.starts[block.sentences(places)] + positions - 1, 0)


def _among(chosen: Mask, test: Test, block: Block, places: Ints, labels: Labels) -> Mask:
    """`chosen`, narrowed in place to the tokens that pass the test."""
    index = np.flatnonzero(chosen)
    if len(index):
        chosen[index] = test.holds(block, places[index], {name: at[index] for name, at in labels.items()})
    return chosen


def _conjunction(tests: list[Test]) -> Test:
    def holds(block: Block, places: Ints, labels: Labels) -> Mask:
        passed = tests[0].holds(block, places, labels) if tests else np.ones(len(places), bool)
        for test in tests[1:]:
            passed = _among(passed, test, block, places, labels)
        return passed

    return Test(holds, rarest(test.clue for test in tests))
