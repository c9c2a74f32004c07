"""How the templates write numbers and words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

Rows = list[dict[str, Any]]


def percent(share: float) -> str:
    return "<1%" if 0 < share <= 0.005 else f"{share:.0%}"


def spaced(lemma: str) -> str:
    """A multiword as it is read."""
    return lemma.replace("_", " ").strip() or lemma


def runs_of(rows: Iterable[dict[str, Any]], column: str) -> list[tuple[Any, Rows]]:
    """Neighbouring rows that agree in a column. Jinja's own `groupby` would sort them."""
    return [(value, list(own)) for value, own in groupby(rows, itemgetter(column))]


FILTERS: dict[str, Callable[..., Any]] = {
    "grouped": "{:,}".format,
    "percent": percent,
    "spaced": spaced,
    "runs_of": runs_of,
}
