"""The syntactic patterns of many occurrences, and their sets S1, S2 and S3 (section 3.1 of Nica et al.)."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from vsdb.ingest.parsing import parse_sentences
from vsdb.languages.tagsets import open_class
from vsdb.methods.task import Target
from vsdb.patterns.kinds import is_relation, stored_kinds
from vsdb.patterns.mining import find_patterns
from vsdb.queries import sql
from vsdb.result import Row
from vsdb.store import Store
from vsdb.text import Sentence

_TEXT = pa.string()
_WANTED = pa.schema(
    {
        "id": pa.int32(),
        "kind": _TEXT,
        "fixed": _TEXT,
        "r": _TEXT,
        "x_open": pa.bool_(),
        "word": _TEXT,
        "pos": _TEXT,
    }
)


class Pattern(NamedTuple):
    """An X-R-Y pattern, with the slot and part of speech of the word to disambiguate."""

    kind: str
    x: str
    r: str
    y: str
    open: str  # "x" or "y"
    pos: str

    @property
    def word(self) -> str:
        return self.x if self.open == "x" else self.y

    @property
    def fixed(self) -> str:
        return self.y if self.open == "x" else self.x

    def __str__(self) -> str:
        return " ".join(filter(None, (self.x, self.r, self.y)))


class Substitutes(NamedTuple):
    """What the search corpus says of a pattern's open slot."""

    frequency: int = 0  # of the whole pattern
    total: int = 0  # how many different words fill the slot
    words: Sequence[str] = ()  # the set S1


def search_corpora(store: Store, lang: str, corpus: str | None = None) -> list[str]:
    """The corpus that is named, else the search corpora of the language."""
    found = store.rows("FROM search_corpora(corpus := ?, lang := ?) ORDER BY ALL", [corpus, lang])
    return [name for (name,) in found]


def patterns_of(
    store: Store, lang: str, targets: Sequence[Target], kinds: Collection[str] = ("basic",)
) -> list[list[Pattern]]:
    """For each target, the patterns of these kinds or families that it stands in, in sentence order."""
    if not targets:
        return []
    numbers: dict[Sentence, int] = {}
    places = [(numbers.setdefault(_as_labelled(t), len(numbers)), t.position, t.pos) for t in targets]
    at: dict[tuple[int, int, str], dict[Pattern, None]] = {place: {} for place in places}
    sentences = list(numbers)
    if any(
        is_relation(s) for k in stored_kinds(store) if k.kind in kinds or k.family in kinds for s in k.schemes
    ):
        sentences = parse_sentences(sentences, lang)
    found = find_patterns(store, sentences, lang)
    chosen = pa.array(kinds, _TEXT)
    found = found.filter(pc.or_(pc.is_in(found["family"], chosen), pc.is_in(found["kind"], chosen)))
    names = "sentence", "kind", "x", "r", "y", "x_pos", "y_pos", "x_position", "y_position"
    for sentence, kind, x, r, y, x_pos, y_pos, x_position, y_position in zip(
        *(found[name].to_pylist() for name in names), strict=True
    ):
        for slot, position, pos in ("x", x_position, x_pos), ("y", y_position, y_pos):
            if (patterns := at.get((sentence, position, pos))) is not None:
                patterns[Pattern(kind, x, r, y, slot, pos)] = None
    return [list(at[place]) if t.length == 1 else [] for t, place in zip(targets, places, strict=True)]


def _as_labelled(target: Target) -> Sentence:
    """The target's sentence; a corrected copy if the tagger gave the target another part of speech."""
    sentence, index = target.sentence, target.position - 1
    if target.length > 1 or open_class(sentence.pos[index]) == target.pos:
        return sentence
    lemmas, upos, xpos, feats = (
        list(sentence.lemmas),
        list(sentence.upos),
        list(sentence.xpos),
        list(sentence.feats),
    )
    lemmas[index], upos[index], xpos[index], feats[index] = target.lemma, target.pos, None, None
    return replace(sentence, lemmas=lemmas, upos=upos, xpos=xpos, feats=feats)


def substitute_sets(
    store: Store, corpora: Sequence[str], patterns: Iterable[Pattern], size: int = 20, logdice: bool = False
) -> dict[Pattern, Substitutes]:
    """S1 for every pattern: the first rows of the macro `substitutes`, or else ranked by logDice."""
    wanted = list(dict.fromkeys(patterns))
    rows = _ask(store, "substitute_sets", wanted, corpora=list(corpora), size=size, logdice=logdice)
    return dict.fromkeys(wanted, Substitutes()) | {wanted[n]: Substitutes(*found) for n, *found in rows}


def cooccurrent_sets(
    store: Store, corpora: Sequence[str], patterns: Iterable[Pattern], size: int = 10
) -> dict[Pattern, Sequence[str]]:
    """S2 for every pattern: the first rows of the macro `cooccurrents`."""
    found: dict[Pattern, Sequence[str]] = dict.fromkeys(patterns, ())
    for pos in {pattern.pos for pattern in found}:
        wanted = [pattern for pattern in found if pattern.pos == pos]
        for n, words in _ask(
            store, "cooccurrent_sets", wanted, corpora=list(corpora), pos=pos, size=size + 2
        ):
            found[wanted[n]] = [word for word in words if word not in (wanted[n].x, wanted[n].y)][:size]
    return found


def sentence_set(target: Target) -> list[str]:
    """S3: the other nouns of the sentence, or its other words of the target's part of speech."""
    own = target.lemma, *target.sentence.headwords[target.position - 1 : target.position - 1 + target.length]
    return [word for word in _words_of(target.sentence, target.pos) if word not in own]


@lru_cache(maxsize=8)  # the targets of a sentence come one after another
def _words_of(sentence: Sentence, pos: str) -> dict[str, None]:
    tags = ("NOUN", "PROPN") if pos == "NOUN" else (pos,)
    return {word: None for word, tag in zip(sentence.headwords, sentence.pos, strict=True) if tag in tags}


def patterns_table(patterns: Sequence[Pattern]) -> pa.Table:
    """The patterns as a query reads them, numbered from 0."""
    rows = [(n, p.kind, p.fixed, p.r, p.open == "x", p.word, p.pos) for n, p in enumerate(patterns)]
    return pa.table(list(zip(*rows, strict=True)), schema=_WANTED) if rows else _WANTED.empty_table()


def _ask(store: Store, query: str, patterns: Sequence[Pattern], **parameters: Any) -> list[Row]:
    if not patterns or not parameters["corpora"]:
        return []
    return store.rows(sql(query), parameters, wanted=patterns_table(patterns))
