"""The macros' rows, cut to what a reader asks for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from vsdb.errors import VsdbError, unknown
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.sketches.words import Headword
from vsdb.store import Store

MEASURES = ("logdice", "mi", "t_score", "log_likelihood")
FAMILIES = ("dependency", "sequence")
WORD = "$word, corpus := $corpus, lang := $lang, pos := $pos"  # a macro's arguments, from a `Headword`


class Cut(NamedTuple):
    """Which rows of a sketch to keep."""

    relation: str | None = None
    relations: int | None = None
    limit: int | None = None
    min_frequency: int = 1


def measure_columns(measures: Sequence[str], sort: str) -> str:
    """logDice and the measures asked for; with any of those, the frequencies that they come from."""
    for name in (*measures, sort):
        if name not in (*MEASURES, "frequency"):
            raise unknown("measure", name, (*MEASURES, "frequency"))
    shown = [name for name in MEASURES if name in ("logdice", *measures, sort)]
    return ", ".join(["frequency", *shown, *(["word_frequency", "collocate_frequency"] if measures else [])])


def checked(family: str | None) -> str | None:
    """The family, if there is such a one."""
    if family is not None and family not in FAMILIES:
        raise unknown("family of relations", family, FAMILIES)
    return family


def sketch(
    store: Store, word: Headword, family: str | None, cut: Cut, measures: Sequence[str], sort: str
) -> Result:
    """The word's collocates by relation."""
    query = sql("top_collocates").format(
        rows=f"FROM sketch({WORD}, family := $family)",
        columns=f"relation, collocate, {measure_columns(measures, sort)}, query",
        part="word_frequency", rank=sort, order=sort,
    )  # fmt: skip
    return store.query(query, {**word._asdict(), **cut._asdict(), "family": checked(family)})


def sense_sketch(
    store: Store, word: Headword, family: str | None, cut: Cut, sort: str, runs: Sequence[int]
) -> Result:
    """The collocates of each sense, by relation."""
    if sort not in ("logdice", "frequency"):
        raise VsdbError("A sketch by sense is sorted by logdice or frequency.")
    query = sql("top_collocates").format(
        rows=f"FROM sense_sketch({WORD}, family := $family, runs := $runs)",
        columns="sense, gloss, share, relation, collocate, frequency, logdice, predicted_by, query",
        part="-share, sense", rank=sort, order=sort,
    )  # fmt: skip
    return store.query(
        query, {**word._asdict(), **cut._asdict(), "family": checked(family), "runs": list(runs)}
    )


def diff(store: Store, word: Headword, other: Headword, family: str | None, cut: Cut) -> Result:
    """The collocates that are best with either word, from those of the first to those of the second."""
    query = sql("top_collocates").format(
        rows=sql("sketch_differences"),
        columns="* EXCLUDE (frequency, whole, relation_frequency)",
        part="whole", rank="greatest(logdice_a, logdice_b)", order="difference",
    )  # fmt: skip
    others = {"other": other.word, "other_corpus": other.corpus, "family": checked(family)}
    return store.query(query, {**word._asdict(), **cut._asdict(), **others})


def collocations(
    store: Store, word: Headword, window: tuple[int, int], cut: Cut, measures: Sequence[str], sort: str
) -> Result:
    """The words in a window of so many tokens before and after the word."""
    query = sql("window_collocates").format(columns=measure_columns(measures, sort), sort=sort)
    sizes = {"before": window[0], "after": window[1], "min_frequency": cut.min_frequency, "limit": cut.limit}
    return store.query(query, word._asdict() | sizes)
