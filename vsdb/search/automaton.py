"""A query's sequence of tokens as a position (Glushkov) automaton: a state for each token pattern."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from vsdb.errors import VsdbError
from vsdb.search.syntax import MAX_TOKENS, MAX_TRANSITIONS, Choice, Expression, Repeat, Series, Token


class _Fragment(NamedTuple):
    optional: bool
    first: list[int]
    last: list[int]


_EMPTY = _Fragment(True, [], [])


class Automaton:
    """State i is entered by reading a token that fits `tokens[i]`."""

    def __init__(self, expression: Expression) -> None:
        self.tokens: list[Token] = []
        self.follow: list[set[int]] = []
        self._transitions = 0
        whole = self._build(expression)
        self.optional, self.first, self.last = whole.optional, whole.first, set(whole.last)

    def openings(self) -> list[list[int]]:
        """The first states, grouped by the token pattern of the query that they are copies of."""
        groups: dict[int, list[int]] = {}
        for state in self.first:
            groups.setdefault(id(self.tokens[state]), []).append(state)
        return list(groups.values())

    def _build(self, expression: Expression) -> _Fragment:
        if isinstance(expression, Series):
            return self._chain([self._build(part) for part in expression.parts])
        if isinstance(expression, Choice):
            parts = [self._build(part) for part in expression.parts]
            return _Fragment(
                any(part.optional for part in parts),
                [state for part in parts for state in part.first],
                [state for part in parts for state in part.last],
            )
        if isinstance(expression, Repeat):
            return self._repeat(expression)
        state = len(self.tokens)
        if state == MAX_TOKENS:
            raise VsdbError(
                f"With its repetitions written out, a query may have at most {MAX_TOKENS} tokens. "
                'Use * or + for a long repetition, and "a|b|c" for a list of words.'
            )
        self.tokens.append(expression)
        self.follow.append(set())
        return _Fragment(False, [state], [state])

    def _repeat(self, repeat: Repeat) -> _Fragment:
        copies = [self._build(repeat.body) for _ in range(repeat.most or max(repeat.least, 1))]
        least = 0 if copies[0].optional else repeat.least
        for before, after in pairwise(copies):
            self._link(before.last, after.first)
        if repeat.most is None:
            self._link(copies[-1].last, copies[-1].first)
        last = [state for copy in copies[max(least - 1, 0) :] for state in copy.last]
        return _Fragment(least == 0, copies[0].first, last)

    def _chain(self, parts: list[_Fragment]) -> _Fragment:
        whole = _EMPTY
        for part in parts:
            self._link(whole.last, part.first)
            whole = _Fragment(
                whole.optional and part.optional,
                whole.first + part.first if whole.optional else whole.first,
                whole.last + part.last if part.optional else part.last,
            )
        return whole

    def _link(self, sources: list[int], targets: list[int]) -> None:
        self._transitions += len(sources) * len(targets)
        if self._transitions > MAX_TRANSITIONS:
            raise VsdbError(
                f"A query may have at most {MAX_TRANSITIONS:,} ways from one token to the next. "
                "Write a run of optional tokens as []{0,n}, and alternatives inside one [...]."
            )
        for source in sources:
            self.follow[source].update(targets)
