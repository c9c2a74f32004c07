"""A parsed CQL query. `at` is an offset in the query's text, for errors."""

from __future__ import annotations

from typing import NamedTuple

from vsdb.errors import VsdbError

MAX_LENGTH = 20_000  # characters in a query
MAX_DEPTH = 30  # nested groups, negations and functions
MAX_COMPARISONS = 300
MAX_REPETITION = 100  # the bounds of {m,n}
MAX_TOKENS = 500  # token patterns, once repetitions are written out
MAX_TRANSITIONS = 2_000  # ways from one of those to the next
FAR = 2**15  # further than any two tokens of a sentence
TARGET = "target"


class QueryError(VsdbError):
    """A query that is malformed or that asks for something unsupported. `column` counts from 1."""

    def __init__(self, query: str, at: int, cause: str) -> None:
        super().__init__(query, at, cause)
        self.query, self.column, self.cause = query, at + 1, cause

    def __str__(self) -> str:
        start = max(0, self.column - 70)
        excerpt = "".join(" " if c.isspace() else c for c in self.query[start : self.column + 30])
        return f"Query, column {self.column}: {self.cause}\n  {excerpt}\n  {'^':>{self.column - start}}"


class Reference(NamedTuple):
    """An attribute of the token that `label` names, or of the token under test."""

    label: str | None
    attribute: str
    at: int


class Value(NamedTuple):
    """An attribute against a constant.

    `operator` is 'in' (a tuple of strings), 'regex' (in RE2's syntax), or an SQL operator.
    """

    reference: Reference
    operator: str
    operand: tuple[str, ...] | str | float
    flags: str = ""
    negated: bool = False
    text: str = ""  # the constant as the query has it, with its flags


class Written(NamedTuple):
    """The word is part of a multiword token whose form meets the comparison."""

    value: Value


class Agreement(NamedTuple):
    """Two attributes that are equal, or that differ."""

    left: Reference
    right: Reference
    flags: str
    negated: bool


class Not(NamedTuple):
    condition: Condition


class And(NamedTuple):
    conditions: list[Condition]


class Or(NamedTuple):
    conditions: list[Condition]


class Labelled(NamedTuple):
    """A condition on the token that `label` names; false where there is none. 'head' names the head."""

    label: str
    condition: Condition
    at: int


class Dependent(NamedTuple):
    """Some dependent of the token meets the condition."""

    condition: Condition
    at: int


class Near(NamedTuple):
    """Some other token of the sentence, at an offset from `left` to `right`, meets the condition.

    With `whole`, offsets count from the edges of the multiword token that the word is part of.
    """

    condition: Condition
    left: int
    right: int
    whole: bool = False


Condition = Value | Written | Agreement | Not | And | Or | Labelled | Dependent | Near
ANY = And([])


class Token(NamedTuple):
    condition: Condition
    labels: tuple[str, ...] = ()


class Series(NamedTuple):
    parts: list[Expression]


class Choice(NamedTuple):
    parts: list[Expression]


class Repeat(NamedTuple):
    body: Expression
    least: int
    most: int | None


Expression = Token | Series | Choice | Repeat


class Pattern(NamedTuple):
    """The stored occurrences of an X-R-Y pattern, whose words get the labels x and y."""

    x: str
    r: str
    y: str
    kind: str | None = None
    pos: str | None = None
    order: str | None = None  # "any" finds Y-R-X too


class Query(NamedTuple):
    text: str
    body: Expression | Pattern
    labels: tuple[str, ...]
    constraint: Condition | None  # on the whole match: what follows `::`, and the document filters
    strategy: str
    opens_sentence: bool
    closes_sentence: bool
    expanded: bool  # to whole sentences
    runs: tuple[int, ...]  # the runs that give the senses; empty for the latest on each token
