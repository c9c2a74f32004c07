"""The text that a query searches: the documents that its conditions on documents leave in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from vsdb.search import syntax
from vsdb.search.arrays import Mask
from vsdb.search.attributes import DOCUMENT, Attributes, folded_sql
from vsdb.search.predicates import predicate, selected
from vsdb.search.syntax import Choice, Condition, Expression, Pattern, Query, Repeat, Token


class _Outcomes(NamedTuple):
    """The documents in which a condition may be true, and those in which it may be false."""

    true: Mask
    false: Mask


class Scope:
    """`documents` marks, by id, those where the query could match if they had the right words."""

    def __init__(self, query: Query, attributes: Attributes) -> None:
        self._attributes = attributes
        self._all: Mask = attributes.sizes(DOCUMENT) > 0
        body = query.body
        self._sure = {
            None,
            "match",
            "matchend",
            *(query.labels if isinstance(body, Pattern) else _sure(body)),
        }
        self.documents = self._all if isinstance(body, Pattern) else self._taking(body)
        if query.constraint:
            self.documents = self.documents & self._outcomes(query.constraint).true

    def _every(self, masks: Iterable[Mask]) -> Mask:
        return np.asarray(np.logical_and.reduce([self._all, *masks]))

    def _some(self, masks: Iterable[Mask]) -> Mask:
        return np.asarray(np.logical_or.reduce([np.zeros_like(self._all), *masks]))

    def _taking(self, expression: Expression) -> Mask:
        """Where the expression can match one token or more."""
        if isinstance(expression, Token):
            return self._outcomes(expression.condition).true
        if isinstance(expression, Repeat):
            return self._taking(expression.body)
        needed = [] if isinstance(expression, Choice) else [p for p in expression.parts if not _optional(p)]
        if needed:
            return self._every(map(self._taking, needed))
        return self._some(map(self._taking, expression.parts))

    def _outcomes(self, condition: Condition) -> _Outcomes:
        if isinstance(condition, syntax.Not):
            return _Outcomes(*reversed(self._outcomes(condition.condition)))
        if isinstance(condition, syntax.And | syntax.Or):
            parts = [self._outcomes(part) for part in condition.conditions]
            trues, falses = [part.true for part in parts], [part.false for part in parts]
            if isinstance(condition, syntax.And):
                return _Outcomes(self._every(trues), self._some(falses))
            return _Outcomes(self._some(trues), self._every(falses))
        if isinstance(condition, syntax.Labelled | syntax.Dependent | syntax.Near):
            inner = self._outcomes(condition.condition)
            sure = isinstance(condition, syntax.Labelled) and condition.label in self._sure
            return inner if sure else _Outcomes(inner.true, self._all)
        if isinstance(condition, syntax.Value):
            if self._attributes.resolve(condition.reference.attribute).level == DOCUMENT:
                return self._exactly(predicate(condition, self._attributes).fits, condition.negated)
        elif isinstance(condition, syntax.Agreement):
            references = condition.left, condition.right
            sides = [self._attributes.resolve(reference.attribute) for reference in references]
            if all(side.level == DOCUMENT for side in sides):
                equal = " = ".join(folded_sql(side.sql, condition.flags) for side in sides)
                found = self._exactly(selected(self._attributes, DOCUMENT, equal, []), condition.negated)
                sure = all(reference.label in self._sure for reference in references)
                return found if sure else _Outcomes(found.true, self._all)
        return _Outcomes(self._all, self._all)

    def _exactly(self, fits: Mask, negated: bool) -> _Outcomes:
        others = self._all & ~fits
        return _Outcomes(others, fits) if negated else _Outcomes(fits, others)


def _optional(expression: Expression) -> bool:
    if isinstance(expression, Token):
        return False
    if isinstance(expression, Repeat):
        return not expression.least or _optional(expression.body)
    return (any if isinstance(expression, Choice) else all)(map(_optional, expression.parts))


def _sure(expression: Expression) -> set[str]:
    """The labels that every match sets."""
    if isinstance(expression, Token):
        return set(expression.labels)
    if isinstance(expression, Repeat):
        return _sure(expression.body) if expression.least else set()
    parts = [_sure(part) for part in expression.parts]
    return set.intersection(*parts) if isinstance(expression, Choice) else set.union(*parts)
