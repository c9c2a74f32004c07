"""What a query can ask about a token, and where the store has it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from vsdb import queries
from vsdb.errors import VsdbError, unknown
from vsdb.search.arrays import Ints, Strings, fetch, one_of
from vsdb.search.blocks import Block
from vsdb.search.multiwords import Multiwords
from vsdb.store import Store

# The tables that hold attributes, each named by its id column.
TYPE, LINK, DOCUMENT, SENSE = "type_id", "link_id", "document_id", "sense_id"
MULTIWORD = "multiword_id"
_TABLES = {
    TYPE: "_types",
    LINK: "_links",
    DOCUMENT: "documents",
    MULTIWORD: f"(SELECT DISTINCT corpus, multiword_id, form FROM ({queries.sql('multiwords')}))",
}


class Attribute(NamedTuple):
    """SQL for a value, which is never NULL, over the table of `level`."""

    level: str
    sql: str


ATTRIBUTES = {
    "word": Attribute(TYPE, "form"),
    "form": Attribute(TYPE, "form"),
    "lc": Attribute(TYPE, "lower(form)"),
    "lemma": Attribute(TYPE, "lemma"),
    "lemma_lc": Attribute(TYPE, "lower(lemma)"),
    "pos": Attribute(TYPE, "coalesce(upos, pos)"),
    "upos": Attribute(TYPE, "coalesce(upos, pos)"),
    "xpos": Attribute(TYPE, "coalesce(xpos, '')"),
    "tag": Attribute(TYPE, "coalesce(xpos, upos, pos)"),
    "feats": Attribute(TYPE, "coalesce(feats, '')"),
    "headword": Attribute(TYPE, "headword"),
    "participle": Attribute(TYPE, "coalesce(participle, '')"),
    "wordclass": Attribute(TYPE, "pos"),
    "deprel": Attribute(LINK, "coalesce(deprel, '')"),
    "misc": Attribute(LINK, "coalesce(misc, '')"),
    "corpus": Attribute(DOCUMENT, "corpus"),
    "document": Attribute(DOCUMENT, "name"),
    "sense": Attribute(SENSE, "sense"),
    "gloss": Attribute(SENSE, "coalesce(gloss, '')"),
    "synset": Attribute(SENSE, "array_to_string(synsets, '|')"),
    "isa": Attribute(SENSE, "array_to_string(synsets, '|')"),
    "predicted_by": Attribute(SENSE, "predicted_by"),
}
WRITTEN = ("word", "lc")  # the attributes that a multiword token has too
_DOCUMENT_FIELDS = {"id": "name", "name": "name", "corpus": "corpus", "source": "source"}


def literal(text: str) -> str:
    """`text` as an SQL string. Attributes are composed into larger SQL, where a parameter cannot follow."""
    return "'" + text.replace("'", "''") + "'"


def folded_sql(sql: str, flags: str) -> str:
    """SQL for a string without case (%c) or diacritics (%d)."""
    sql = f"strip_accents({sql})" if "d" in flags else sql
    return f"lower({sql})" if "c" in flags else sql


class Attributes:
    """The attributes of some corpora, for one search. Use it inside `store.hold`."""

    def __init__(
        self, store: Store, corpora: Sequence[str], runs: Sequence[int] = (), keeping: bool = False
    ) -> None:
        self.store, self.corpora = store, corpora
        self.keeping = keeping  # whether more searches are to be expected
        self.in_corpora = f"corpus IN ({', '.join(map(literal, corpora))})"
        self._runs = str(list(runs) or "NULL")
        senses = queries.sql("searched_senses").format(runs=self._runs, corpora=self.in_corpora)
        self._senses = f"({senses})"
        self._values: dict[Attribute, dict[int, str]] = {}
        self._sensed: tuple[Block, Ints] | None = None
        self.predicted_by: list[str] = []  # the runs, once a sense has been asked for

    def resolve(self, name: str) -> Attribute:
        """The attribute of that name: one of `ATTRIBUTES`, a feature such as Number, or text_KEY."""
        if name == "deprel":
            self.require_parse()
        if name in ATTRIBUTES:
            if ATTRIBUTES[name].level == SENSE:
                self._require_senses()
            return ATTRIBUTES[name]
        if name.startswith("text_"):
            key = name.removeprefix("text_").replace("-", "_")
            if key in self.metadata:
                return Attribute(DOCUMENT, f"coalesce(metadata[{literal(self.metadata[key])}], '')")
            if key in _DOCUMENT_FIELDS:
                return Attribute(DOCUMENT, _DOCUMENT_FIELDS[key])
            raise unknown("document metadata", key, dict.fromkeys([*self.metadata, *_DOCUMENT_FIELDS]))
        if name in self.features:
            pattern = literal(rf"(?:^|\|){re.escape(self.features[name])}=([^|]*)")
            return Attribute(TYPE, f"coalesce(regexp_extract(feats, {pattern}, 1), '')")
        raise unknown(
            "attribute", name, [*ATTRIBUTES, *self.features, *(f"text_{key}" for key in self.metadata)]
        )

    @cached_property
    def metadata(self) -> dict[str, str]:
        return self._keys(queries.sql("searched_metadata"))

    @cached_property
    def features(self) -> dict[str, str]:
        return self._keys(queries.sql("searched_features"))

    def _keys(self, query: str) -> dict[str, str]:
        """The keys that one of our queries lists, by their names in CQL."""
        sql = query.format(corpora=self.in_corpora)
        return self.store.cached(sql, lambda: {row[0]: row[1] for row in self.store.rows(sql)})

    @cached_property
    def longest_multiword(self) -> int:
        """The most words in a multiword token; 0 if the corpora have none."""
        sql = f"SELECT coalesce(max(last - position + 1), 0) FROM _nonwords WHERE last > position AND {self.in_corpora}"
        return self.store.cached(sql, lambda: int(self.store.scalar(sql)))

    def multiwords(self, block: Block) -> Multiwords | None:
        """Those of the block; None if the corpora have none."""
        return block.multiwords(self.store) if self.longest_multiword else None

    def multiword_types(self) -> list[Ints]:
        """Pairs of a multiword token's form and the type of one of its words, as two columns of ids."""
        sql = queries.sql("multiword_types").format(multiwords=queries.sql("multiwords"))
        return self.store.cached(
            (sql, self.in_corpora), lambda: fetch(self.store, sql, {"corpora": list(self.corpora)})
        )

    @cached_property
    def parsed(self) -> bool:
        return bool(self.store.rows(f"FROM _links WHERE deprel IS NOT NULL AND {self.in_corpora} LIMIT 1"))

    def require_parse(self) -> None:
        if not self.parsed:
            raise VsdbError(
                f"There is no dependency parse in {', '.join(self.corpora)}. Load it as CoNLL-U or as raw text."
            )

    def _require_senses(self) -> None:
        sql = f"SELECT predicted_by FROM {self._senses} GROUP BY run_id, predicted_by ORDER BY run_id"
        self.predicted_by = self.store.cached(sql, lambda: [name for (name,) in self.store.rows(sql)])
        if not self.predicted_by:
            raise VsdbError(
                f"No senses have been predicted in {', '.join(self.corpora)} since its lexicon last changed, or none "
                "by that run. Add --tag-senses, or run `vsdb sketch WORD --by-sense` or "
                "`vsdb disambiguate --corpus NAME` first."
            )

    def table(self, level: str) -> str:
        """SQL for a level's rows in the corpora, up to the end of its WHERE."""
        table = _TABLES.get(level, self._senses)
        return f"{table} WHERE ({self.in_corpora}{' OR link_id = 0' if level == LINK else ''})"

    def select(self, level: str, columns: str, where: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """Columns of the rows of a level's table that meet a condition."""
        return fetch(self.store, f"SELECT {columns} FROM {self.table(level)} AND {where}", parameters)

    def column(self, level: str, sql: str) -> Ints:
        """A number that is never 0, for each id of a level's table; else 0. Kept between searches.

        The last id has no row, and stands for all that follow.
        """

        def build() -> Ints:
            ids, values = self.select(level, f"{level}, {sql}", "true")
            column: Ints = np.zeros(ids.max(initial=0) + 2, values.dtype)
            column[ids] = values
            return column

        return self.store.cached((sql, self.table(level)), build)

    def sizes(self, level: str) -> Ints:
        """The `column` of each type's frequency; for another level, of 1 for each row."""
        return self.column(level, "frequency" if level == TYPE else "1")

    def ids(self, level: str, block: Block, places: Ints) -> Ints:
        """The row of a level's table for the token at each place; 0 for a token with no sense."""
        if level == DOCUMENT:
            return block.documents(self.store)[block.sentences(places)]
        if level == MULTIWORD:
            return block.multiwords(self.store).ids(places)
        if level != SENSE:
            return block.column(self.store, level).take(places)
        if self._sensed is None or self._sensed[0] is not block:
            sentence_ids, positions, sense_ids = self._predictions()
            senses = np.zeros(len(block.types), np.int32)
            senses[block.places(sentence_ids, positions)] = sense_ids
            senses[0] = 0
            self._sensed = block, senses
        return self._sensed[1][places]

    def _predictions(self) -> list[Ints]:
        sql = queries.sql("searched_predictions").format(runs=self._runs, senses=self._senses)
        return self.store.cached(sql, lambda: fetch(self.store, sql))

    def values(self, attribute: Attribute, block: Block, places: Ints) -> Strings:
        """The attribute of the token at each place."""
        ids = self.ids(attribute.level, block, places)
        ranks = np.zeros(ids.max(initial=0) + 1, np.int32)
        ranks[ids] = 1
        unique = np.flatnonzero(ranks)
        ranks[unique] = np.arange(len(unique))
        known = self._values.setdefault(attribute, {})
        missing = np.array([i for i in unique.tolist() if i not in known], np.int64)
        if len(missing):
            columns = f"{attribute.level}, {attribute.sql} AS value"
            found, values = self.select(attribute.level, columns, one_of(attribute.level, missing))
            known.update(zip(found.tolist(), values.tolist(), strict=True))
        strings: Strings = np.array([known.get(i, "") for i in unique.tolist()], object)
        return strings.take(ranks.take(ids))
