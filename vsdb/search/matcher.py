"""Finding a query's matches in a block: from its rarest token to the possible starts, then forwards."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import count
from typing import NamedTuple

import numpy as np

from vsdb.errors import VsdbError
from vsdb.search.arrays import Ints, Mask, changes, distinct, ranges
from vsdb.search.automaton import Automaton
from vsdb.search.blocks import Block
from vsdb.search.conditions import Clue, Compiler, Labels, Seed, Test, either, rarest, shifted
from vsdb.search.syntax import FAR, Choice, Expression, Query, Repeat, Series, Token

MAX_PARTIAL = 20_000_000  # partial matches alive at once, times the labels that each carries
_STARTS = 2_000_000  # tried at once, times the states and labels


class Hits(NamedTuple):
    """Matches in a block, in order, as the places of their first, last and labelled tokens."""

    block: Block
    first: Ints
    last: Ints
    labels: dict[str, Ints]

    def take(self, index: Ints | Mask | slice) -> Hits:
        labels = {name: places[index] for name, places in self.labels.items()}
        return Hits(self.block, self.first[index], self.last[index], labels)

    @property
    def anchors(self) -> Labels:
        return {"match": self.first, "matchend": self.last, **self.labels}


class Matcher:
    """Runs an automaton from many starts at once.

    A partial match is a column of a matrix: the index of its start, then a place for each label.
    """

    def __init__(self, expression: Expression, compiler: Compiler) -> None:
        self.query, self._attributes = compiler.query, compiler.attributes
        self.automaton = Automaton(expression)
        if self.automaton.optional:
            _check_optional(self.query)
        self._tests: dict[int, Test] = {}  # by the token's identity: repeated copies share one
        self._wholes: dict[int, Test] = {}  # likewise, where it can match a multiword token as a whole
        for token in self.automaton.tokens:
            if id(token) not in self._tests:
                self._tests[id(token)] = compiler.token(token.condition)
                if whole := compiler.multiword(token.condition):
                    self._wholes[id(token)] = whole
        self._constraint = self.query.constraint and compiler.constraint(self.query.constraint)
        self._rows = {label: row for row, label in enumerate(self.query.labels, 1)}
        self._read = {label: row for label, row in self._rows.items() if label in compiler.labels_read}
        self.clue = rarest([self._clue(expression)[0], self._constraint and self._constraint.clue])
        # For one token that is tested only by its type, the types' frequencies tell the number of matches.
        self.exact = (
            isinstance(expression, Token)
            and self._tests[id(expression)].exact
            and not (self._constraint or self._wholes)
        )

    def _clue(self, expression: Expression) -> tuple[Clue, int, int]:
        """The best clue to where a match of the expression starts, and its least and greatest length."""
        if isinstance(expression, Token):
            clue, whole = self._tests[id(expression)].clue, self._wholes.get(id(expression))
            if whole:
                return either([clue, whole.clue]), 1, self._attributes.longest_multiword
            return clue, 1, 1
        if isinstance(expression, Repeat):
            clue, least, most = self._clue(expression.body)
            return (
                clue if expression.least else None,
                least * expression.least,
                min(most * (expression.most or FAR), FAR),
            )
        clues, leasts, mosts = zip(*map(self._clue, expression.parts), strict=True)
        if isinstance(expression, Choice):
            return either(clues), min(leasts), max(mosts)
        assert isinstance(expression, Series)
        best = rarest(shifted(clue, sum(leasts[:i]), sum(mosts[:i])) for i, clue in enumerate(clues))
        return best, sum(leasts), sum(mosts)

    def match(self, block: Block) -> Hits:
        """The matches that the query's strategy keeps, as CQP defines it."""
        starts = self._starts(block)
        if self.query.strategy == "traditional" and not self.query.opens_sentence:
            # Each pattern that can open a match gives its own, so one token may start several.
            openings = self.automaton.openings()
            hits = reduce(_union, (self._from(block, starts, states) for states in openings))
        else:
            hits = self._from(block, starts, self.automaton.first)
        last = hits.last
        if self.query.strategy == "traditional" or (last[1:] > last[:-1]).all():
            return hits
        if self.query.strategy == "shortest":  # those that contain no other
            return hits.take(np.append(last[:-1] < np.minimum.accumulate(last[::-1])[::-1][1:], True))
        if self.query.strategy == "longest":  # those that no other contains
            return hits.take(np.append(True, last[1:] > np.maximum.accumulate(last)[:-1]))
        return hits.take(
            np.sort(np.unique(last, return_index=True)[1])
        )  # the first of those that end together

    def _from(self, block: Block, starts: Ints, states: list[int]) -> Hits:
        """The match from each start that has one, entering the automaton by these states."""
        ends = np.zeros((1 + len(self._rows), len(starts)), np.intp)
        size = _STARTS // max(len(self.automaton.tokens) * len(ends), 10) + 1
        for offset in range(0, len(starts), size):
            self._run(block, starts[offset : offset + size], states, ends[:, offset : offset + size])
        hits = Hits(block, starts, ends[0], {label: ends[row] for label, row in self._rows.items()})
        return hits.take(np.flatnonzero(hits.last))

    def _starts(self, block: Block) -> Ints:
        if self.query.opens_sentence:
            return block.starts
        if self.clue is None:
            return np.flatnonzero(block.types)
        found = [_reach(block, seed) for seed in self.clue]
        return found[0] if len(found) == 1 else distinct(np.concatenate(found))

    def _run(self, block: Block, starts: Ints, states: list[int], ends: Ints) -> None:
        """Fill each start's column of `ends` with the last place of its match, and the labels' places."""
        initial = np.zeros_like(ends)
        initial[0] = np.arange(len(starts))
        alive = dict.fromkeys(states, initial)
        ahead: dict[int, dict[int, list[Ints]]] = {}  # by the step at which their multiword token ends
        for step in count():
            arrived = dict(self._advance(block, starts, step, alive, self._tests))
            for state, partial in self._advance(block, starts, step, alive, self._wholes):
                first = starts.take(partial[0])
                steps = block.multiwords(self._attributes.store).bounds(first + step)[1] - first
                for later in distinct(steps).tolist():
                    ahead.setdefault(later, {}).setdefault(state, []).append(partial[:, steps == later])
            for state, parts in ahead.pop(step, {}).items():
                partial = self._unfinished(
                    self._merged(parts + ([arrived[state]] if state in arrived else [])), ends
                )
                if partial.size:
                    arrived[state] = partial
            for state in sorted(arrived.keys() & self.automaton.last):
                whole = self._complete(block, starts, step, arrived[state])
                ends[0, whole[0]] = starts[whole[0]] + step
                ends[1:, whole[0]] = whole[1:]
            sources: dict[int, list[Ints]] = {}
            for state, partial in arrived.items():
                if self.automaton.follow[state]:
                    partial = self._unfinished(partial, ends)
                for following in self.automaton.follow[state] if partial.size else ():
                    sources.setdefault(following, []).append(partial)
            if not (sources or ahead):
                return
            if (
                self._read
                and sum(partial.size for parts in sources.values() for partial in parts) > MAX_PARTIAL
            ):
                raise VsdbError(
                    "The query has too many ways to match. Bound its gaps, as in []{0,5}, or compare fewer labels."
                )
            alive = {state: self._merged(parts) for state, parts in sources.items()}

    def _unfinished(self, partial: Ints, ends: Ints) -> Ints:
        """The partial matches that may still be their start's match."""
        if self.query.strategy == "longest":
            return partial
        return partial.compress(ends[0].take(partial[0]) == 0, axis=1)

    def _advance(
        self, block: Block, starts: Ints, step: int, alive: dict[int, Ints], tests: dict[int, Test]
    ) -> Iterator[tuple[int, Ints]]:
        """The partial matches whose next token fits the state that they wait to enter."""
        for state, partial in sorted(alive.items()):
            token = self.automaton.tokens[state]
            if id(token) not in tests:
                continue
            first = starts.take(partial[0])
            labels = {"match": first, **{label: partial[row] for label, row in self._read.items()}}
            passed = partial.compress(tests[id(token)].holds(block, first + step, labels), axis=1)
            for label in token.labels:
                passed[self._rows[label]] = starts.take(passed[0]) + step
            if passed.size:
                yield state, passed

    def _complete(self, block: Block, starts: Ints, step: int, partial: Ints) -> Ints:
        """Those of the matches that meet what the query asks of a whole one."""
        if self.query.closes_sentence:
            partial = partial.compress(block.types[starts[partial[0]] + step + 1] == 0, axis=1)
        if self._constraint:
            first = starts[partial[0]]
            hits = Hits(
                block, first, first + step, {label: partial[row] for label, row in self._read.items()}
            )
            partial = partial.compress(self._constraint.holds(block, first, hits.anchors), axis=1)
        return partial

    def _merged(self, parts: list[Ints]) -> Ints:
        """One of each set of partial matches that no test can tell apart."""
        if len(parts) == 1 and not self._read:
            return parts[0]
        partial = np.concatenate(parts, axis=1)
        keys = partial[[0, *self._read.values()]]
        order = np.lexsort(keys[::-1])
        return partial.take(order[changes(*keys.take(order, axis=1))], axis=1)


def _check_optional(query: Query) -> None:
    """Refuse a query whose tokens are all optional, unless <s> or </s> makes it take some."""
    if query.closes_sentence or (query.opens_sentence and query.strategy == "longest"):
        return
    if query.opens_sentence:
        raise VsdbError(
            "The shortest match after <s> has no tokens. "
            "Make one of them obligatory, close the query with </s>, or start it with (?longest)."
        )
    raise VsdbError("The query matches the empty string. Make at least one of its tokens obligatory.")


def _union(a: Hits, b: Hits) -> Hits:
    """The matches of both, in order, each span once."""
    first, last = np.append(a.first, b.first), np.append(a.last, b.last)
    labels = {label: np.append(places, b.labels[label]) for label, places in a.labels.items()}
    order = np.lexsort((last, first))
    return Hits(a.block, first, last, labels).take(order[changes(first[order], last[order])])


def _reach(block: Block, seed: Seed) -> Ints:
    """The places, in order, from which one of the seed's types stands at a right distance."""
    places = block.find(seed.type_ids)
    if seed.least == seed.most:
        places -= seed.least
        return places[np.searchsorted(places, 1) : np.searchsorted(places, len(block.types))]
    sentences = block.sentences(places)
    first = np.maximum(places - seed.most, block.starts[sentences])
    last = np.minimum(places - seed.least, block.ends[sentences])
    first[1:] = np.maximum(first[1:], last[:-1] + 1)
    return ranges(first, last)
