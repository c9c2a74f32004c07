"""Comparisons with constants, tried once on each type, link, document or sense and not on each token."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from vsdb.errors import VsdbError
from vsdb.queries import sql
from vsdb.search.arrays import Mask
from vsdb.search.attributes import MULTIWORD, Attributes, folded_sql
from vsdb.search.syntax import Value


class Predicate(NamedTuple):
    """Which rows of a level's table, by id, meet a condition."""

    level: str
    fits: Mask

    def negated(self, attributes: Attributes) -> Predicate:
        return Predicate(self.level, np.logical_and(attributes.sizes(self.level), ~self.fits))


def predicate(value: Value, attributes: Attributes, written: bool = False) -> Predicate:
    """The rows that meet a comparison, its negation aside; with `written`, the forms of multiword tokens that do."""
    name = value.reference.attribute
    level, column = attributes.resolve(name)
    level = MULTIWORD if written else level
    if name in ("isa", "synset"):
        where, parameters = _kind_of(value, attributes) if name == "isa" else comparison("synset", value)
        fits = selected(
            attributes, level, f"EXISTS (FROM unnest(synsets) s(synset) WHERE {where})", parameters
        )
    elif isinstance(value.operand, tuple) and attributes.keeping:
        # Comparing digests that stay in memory saves decompressing every string again.
        digest = f"md5_number_lower({folded_sql('{}', value.flags)}) | 1"
        listed = ", ".join([digest.format("?")] * len(value.operand))
        wanted = np.array(attributes.store.scalar(f"SELECT [{listed}]", value.operand), np.uint64)
        fits = np.isin(attributes.column(level, digest.format(column)), wanted, kind="sort")
    else:
        fits = selected(attributes, level, *comparison(column, value))
    return Predicate(level, fits)


def selected(attributes: Attributes, level: str, where: str, parameters: list[Any]) -> Mask:
    """The rows of a level's table, by id, that meet an SQL condition."""
    fits = np.zeros(len(attributes.sizes(level)), bool)
    fits[attributes.select(level, level, where, parameters)[0]] = True
    return fits


def comparison(column: str, value: Value) -> tuple[str, list[Any]]:
    """The comparison as an SQL condition on `column`, with its parameters."""
    operand, flags = value.operand, value.flags
    if isinstance(operand, tuple):
        return f"{folded_sql(column, flags)} IN ({', '.join([folded_sql('?', flags)] * len(operand))})", list(
            operand
        )
    if isinstance(operand, float):
        return f"try_cast({column} AS DOUBLE) {value.operator} ?", [operand]
    if value.operator == "regex":
        accents, options = flags.replace("c", ""), "i" if "c" in flags else "c"
        return f"regexp_full_match({folded_sql(column, accents)}, {folded_sql('?', accents)}, '{options}')", [
            operand
        ]
    given = column if value.operator == "LIKE" else f"nullif({column}, '')"
    return f"{folded_sql(given, flags)} {value.operator} {folded_sql('?', flags)}", [operand]


def _kind_of(value: Value, attributes: Attributes) -> tuple[str, list[Any]]:
    """A synset at or below those named, by id or by a word of the corpus's language."""
    if not isinstance(value.operand, tuple):
        raise VsdbError('isa takes synsets or words, such as isa="00021265-n" or isa="comida|bebida".')
    synsets = []
    for name in value.operand:
        found = attributes.store.rows(
            sql("named_synsets").format(corpora=attributes.in_corpora), {"name": name}
        )
        if not found:
            raise VsdbError(f"The wordnet has no synset or word {name!r}. `vsdb senses WORD` lists synsets.")
        synsets += [synset for (synset,) in found]
    return "synset IN (SELECT a.synset FROM ancestors a WHERE list_contains(?, ancestor))", [synsets]
