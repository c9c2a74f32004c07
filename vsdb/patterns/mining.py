"""Finding X-R-Y patterns in tagged sentences, for a load and for new text alike."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.languages import language
from vsdb.languages.repair import repair
from vsdb.loaders.batch import Ints, positions
from vsdb.patterns.kinds import SPAN, SYMBOLS, Kind, compile_schemes, kinds_table, stored_kinds
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.text import Sentence

_VISIBLE = np.array([(1 << 8 * count) - 1 for count in range(SPAN - 1)] + [-1], np.int64)
_PERFECT_GAP = 2  # ha [ya] aprobado


class Miner:
    """Mines tokens given as indexes into the types and links that it has been told of."""

    def __init__(self, kinds: tuple[Kind, ...], lang: str) -> None:
        self.language = language(lang)
        self.words = {"": 0}
        self._tables = compile_schemes(kinds)
        self._scratch = duckdb.connect()
        self._anchors = np.zeros(256, bool)
        self._anchors[[SYMBOLS[kind.x] for kind in kinds]] = True
        self._types = {
            name: np.zeros(0, np.uint8) for name in ("symbol", "pos", "perfect", "headword", "word")
        }
        rules = self._tables["rules"].to_pylist()
        names = dict.fromkeys(["", *(rule[column] for rule in rules for column in ("relation", "marker"))])
        self._relations = {name: number for number, name in enumerate(names)}
        self._relation_of = np.zeros(0, np.int32)
        self._rules = pa.table(
            {
                "kind_id": self._tables["rules"]["kind_id"],
                "key": pa.array(
                    [self._relations[r["relation"]] << 16 | r["x"] << 8 | r["y"] for r in rules], "int32"
                ),
                "marker": pa.array([self._relations[rule["marker"]] for rule in rules], "int32"),
                "label": self._ids(rule["label"] for rule in rules),
            }
        )

    def add_types(self, types: pa.Table) -> None:
        """Learn more types, with `form`, `headword`, `pos` and `participle`."""
        names = pa.array([*SYMBOLS, "PROPN"])
        codes = np.array([*SYMBOLS.values(), SYMBOLS["NOUN"], SYMBOLS["OTHER"]], np.uint8)
        pos = codes[pc.index_in(types["pos"], names).fill_null(len(names)).to_numpy()]
        pos[np.asarray(pc.equal(types["form"], ","))] = SYMBOLS["COMMA"]
        participle = np.asarray(types["participle"].is_valid())
        headword = self._ids(types["headword"].to_pylist())
        word = headword.copy()
        word[participle] = self._ids(types["participle"].drop_null().to_pylist())
        auxiliaries = pa.array(sorted(self.language.perfect_auxiliaries), pa.string())
        new = {
            "symbol": np.where(participle, np.uint8(SYMBOLS["PARTICIPLE"]), pos),
            "pos": pos,
            "perfect": np.asarray(pc.is_in(types["headword"], auxiliaries)),
            "headword": headword,
            "word": word,
        }
        self._types = {name: np.concatenate([known, new[name]]) for name, known in self._types.items()}

    def add_links(self, deprels: Iterable[str | None]) -> None:
        """Learn more links. A subtype (obl:arg) counts as its relation, unless a scheme names it."""
        known = self._relations
        names = ((deprel or "").lower() for deprel in deprels)
        new = np.array([known.get(name) or known.get(name.partition(":")[0], 0) for name in names], np.int32)
        self._relation_of = np.concatenate([self._relation_of, new])

    def mine(self, type_of: Ints, lengths: Ints, heads: Ints | None, link_of: Ints | None) -> pa.Table:
        """The occurrences: kind_id, x_id, r_id, y_id (into `words`), sentence, x_position, y_position."""
        position = positions(lengths)
        found = [self._sequences(type_of, position, lengths)]
        if heads is not None and link_of is not None and heads.max(initial=0) > 0:
            found.append(self._dependencies(type_of, position, heads, link_of))
        kind_id, x, y, x_id, r_id, y_id = (np.concatenate(columns) for columns in zip(*found, strict=True))
        sentence = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[x]
        return pa.table(
            [kind_id, x_id, r_id, y_id, sentence, position[x].astype(np.int16), position[y].astype(np.int16)],
            names=["kind_id", "x_id", "r_id", "y_id", "sentence", "x_position", "y_position"],
        )

    def _sequences(self, type_of: Ints, position: Ints, lengths: Ints) -> tuple[Ints, ...]:
        symbols = np.append(self._types["symbol"].take(type_of), np.zeros(SPAN, np.uint8))
        word = self._types["word"].take(type_of)
        participles = np.flatnonzero(symbols == SYMBOLS["PARTICIPLE"])
        possible = participles[self._types["pos"][type_of[participles]] == SYMBOLS["VERB"]]
        for gap in range(1, _PERFECT_GAP + 1):
            possible = possible[position[possible] > gap]
            verbs = possible[self._types["perfect"][type_of[possible - gap]] > 0]
            symbols[verbs], word[verbs] = SYMBOLS["VERB"], self._types["headword"][type_of[verbs]]
            possible = possible[np.isin(symbols[possible - gap], [SYMBOLS["ADV"], SYMBOLS["AUX"]])]

        tokens = np.flatnonzero(self._anchors.take(symbols))
        left = np.repeat(lengths.astype(np.int32), lengths)[tokens] - position[tokens]
        ahead = (
            np.ndarray(len(type_of), "<i8", symbols, 1, (1,))[tokens] & _VISIBLE[np.minimum(left, SPAN - 1)]
        )
        anchors = pa.table({"token": tokens.astype(np.int32), "symbol": symbols[tokens], "ahead": ahead})
        kind_id, x, r, y = self._run(sql("mine_sequences"), anchors=anchors, **self._tables)
        return kind_id, x, y, word[x], np.where(r >= 0, word[r], 0), word[y]

    def _dependencies(self, type_of: Ints, position: Ints, heads: Ints, link_of: Ints) -> tuple[Ints, ...]:
        relation = self._relation_of.take(link_of)
        tokens = np.flatnonzero((relation > 0) & (heads > 0)).astype(np.int32)
        head, relation = tokens + heads[tokens] - position[tokens], relation[tokens]
        pos, word = self._types["pos"].take(type_of), self._types["headword"].take(type_of)
        key = relation << 16 | pos[head].astype(np.int32) << 8 | pos[tokens]
        arcs = pa.table({"token": tokens, "head": head, "relation": relation, "key": key})
        kind_id, x, r, y, label = self._run(sql("mine_dependencies"), arcs=arcs, rules=self._rules)
        return kind_id, x, y, word[x], np.where(r >= 0, word[r], label), word[y]

    def _run(self, query: str, **tables: pa.Table) -> list[Ints]:
        for name, table in tables.items():
            self._scratch.register(name, table)
        return [column.to_numpy() for column in self._scratch.sql(query).to_arrow_table().columns]

    def _ids(self, words: Iterable[str]) -> Ints:
        known = self.words
        return np.array([known.setdefault(word, len(known)) for word in words], np.int32)


def find_patterns(store: Store, sentences: Sequence[Sentence], lang: str) -> pa.Table:
    """The patterns of some sentences, by the store's kinds; `sentence` is an index into them."""

    def column(name: str) -> list[object]:
        return list(chain.from_iterable(getattr(sentence, name) for sentence in sentences))

    distinct: dict[tuple[object, ...], int] = {}
    rows = zip(*map(column, ("forms", "lemmas", "upos", "xpos", "feats")), strict=True)
    type_of = np.array([distinct.setdefault(row, len(distinct)) for row in rows], np.int32)
    names = ("form", "lemma", "upos", "xpos", "feats")
    types = pa.table(
        {name: pa.array([row[i] for row in distinct], pa.string()) for i, name in enumerate(names)}
    )
    deprels = pa.array(column("deprels"), pa.string()).fill_null("").dictionary_encode()

    kinds = stored_kinds(store)
    miner = Miner(kinds, lang)
    miner.add_types(repair(types, miner.language))
    miner.add_links(deprels.dictionary.to_pylist())
    lengths = np.array([len(sentence) for sentence in sentences], np.int64)
    found = miner.mine(type_of, lengths, np.array(column("heads"), np.int32), deprels.indices.to_numpy())
    found = found.sort_by(
        [(name, "ascending") for name in ("sentence", "x_position", "y_position", "kind_id")]
    )
    table, words = kinds_table(kinds), pa.array(list(miner.words))
    of_kind = table.take(pc.index_in(found["kind_id"], table["kind_id"].combine_chunks().cast("int16")))
    return pa.table(
        {"sentence": found["sentence"], "kind": of_kind["kind"], "family": of_kind["family"]}
        | {name: words.take(found[f"{name}_id"]) for name in "xry"}
        | {name: of_kind[name] for name in ("x_pos", "y_pos")}
        | {name: found[name] for name in ("x_position", "y_position")}
    )
