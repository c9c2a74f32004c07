"""What surrounds a target: its syntactic patterns, and the set S3 (section 3.1 of Nica et al.)."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from vsdb.ingest.parsing import parse_sentences
from vsdb.languages.tagsets import open_class
from vsdb.patterns.kinds import is_relation, stored_kinds
from vsdb.patterns.mining import find_patterns
from vsdb.patterns.sets import Pattern
from vsdb.store import Store
from vsdb.text import Sentence
from vsdb.wsd.task import Target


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
    chosen = pa.array(kinds, pa.string())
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


def sentence_set(target: Target) -> list[str]:
    """S3: the other nouns of the sentence, or its other words of the target's part of speech."""
    own = target.lemma, *target.sentence.headwords[target.position - 1 : target.position - 1 + target.length]
    return [word for word in _words_of(target.sentence, target.pos) if word not in own]


@lru_cache(maxsize=8)  # the targets of a sentence come one after another
def _words_of(sentence: Sentence, pos: str) -> dict[str, None]:
    tags = ("NOUN", "PROPN") if pos == "NOUN" else (pos,)
    return {word: None for word, tag in zip(sentence.headwords, sentence.pos, strict=True) if tag in tags}
