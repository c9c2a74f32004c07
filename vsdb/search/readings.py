"""The two ways in which a condition can meet a multiword token such as *del*: word by word, or as a whole."""

from __future__ import annotations

from collections.abc import Callable

from vsdb.search.attributes import WRITTEN
from vsdb.search.syntax import And, Condition, Dependent, Labelled, Near, Not, Or, Value, Written


class Readings:
    """Rewrites conditions. `fits` says whether a comparison, were it not negated, fits some multiword token."""

    def __init__(self, fits: Callable[[Value], bool]) -> None:
        self._fits = fits

    def as_word(self, condition: Condition, wanted: bool = True) -> Condition:
        """For one word. "del" does not find it, but word!="del" leaves it out."""
        if isinstance(condition, Value):
            return condition if wanted != condition.negated else self.as_either(condition)
        if isinstance(condition, Not):
            return Not(self.as_word(condition.condition, not wanted))
        if isinstance(condition, And | Or):
            return type(condition)([self.as_word(part, wanted) for part in condition.conditions])
        return self.as_either(condition)

    def as_either(self, condition: Condition) -> Condition:
        """For a word that a label or a function leads to. It answers to its own form and to its token's."""
        if isinstance(condition, Value) and self._fits(condition):
            plain = condition._replace(negated=False)
            either = Or([plain, Written(plain)])
            return Not(either) if condition.negated else either
        if isinstance(condition, And | Or):
            return type(condition)([self.as_either(part) for part in condition.conditions])
        if isinstance(condition, Not | Labelled | Dependent | Near):
            return condition._replace(condition=self.as_either(condition.condition))
        return condition

    def as_whole(self, condition: Condition, wanted: bool = True) -> Condition | None:
        """What one of its words must meet for a token to match as a whole; None if none can.

        Only a comparison with its written form finds a whole token, so [] and [pos="ADP"] stay one word.
        With `wanted` false, this is that of the condition's negation.
        """
        if isinstance(condition, Value):
            named = wanted != condition.negated and self._fits(condition)
            return Written(condition._replace(negated=False)) if named else None
        if isinstance(condition, Not):
            return self.as_whole(condition.condition, not wanted)
        if not isinstance(condition, And | Or):
            return None
        wholes = (self.as_whole(part, wanted) for part in condition.conditions)
        naming = [whole for whole in wholes if whole is not None]
        if not naming:
            return None
        if isinstance(condition, Or) == wanted:
            return Or(naming)
        rest = self._written(condition)
        return And([Or(naming), rest if wanted else Not(rest)])

    def _written(self, condition: Condition) -> Condition:
        """The condition with the token's form in place of the word's."""
        if isinstance(condition, Value) and condition.reference.attribute in WRITTEN:
            written = Written(condition._replace(negated=False))
            return Not(written) if condition.negated else written
        if isinstance(condition, Not):
            return Not(self._written(condition.condition))
        if isinstance(condition, And | Or):
            return type(condition)([self._written(part) for part in condition.conditions])
        if isinstance(condition, Near):
            condition = condition._replace(whole=True)
        return self.as_either(condition)
