"""The labels that people give, as the rows of `instances` whose origin is 'explorer'."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.ingest.labels import explorer_name
from vsdb.languages import folded, headword
from vsdb.lexicon import has_lexicon
from vsdb.lexicon.inventory import candidates
from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.sketches.words import Headword
from vsdb.store import Store
from vsdb.text import Sentence, read_sentences

MAX_NAME = 80  # characters in the name of a sense
_NAME = re.compile(r"[^\W_][^|]*")  # what a labels file gives back unchanged
_MARK = re.compile(r"(?<=\[)(?=\[)|(?<=<)(?=head>)")  # inside what a labels file would take for a target


class Place(NamedTuple):
    """A token of the store."""

    sentence_id: int
    position: int


class Line(NamedTuple):
    """A sentence, cut around one of its words."""

    left: str
    match: str
    right: str


def lexicon_senses(store: Store, word: Headword, lexicon: str | None) -> list[Sense]:
    """The word's senses in the lexicon; none in a database that has no lexicon."""
    lang = corpora.searched(store, word.corpus, word.lang)[0].lang
    if not lexicon and not has_lexicon(store, lang):
        return []
    return candidates(store, lang, [(word.word, word.pos)], lexicon)[word.word, word.pos]


def add(store: Store, word: Headword, place: Place, name: str, lexicon: str | None) -> str:
    """Label an occurrence of the word, in place of any label given to it before, and return its id."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    with store.write():
        senses = lexicon_senses(store, word, lexicon)
        sense = next((sense for sense in senses if folded(sense.sense) == folded(name)), None)
        if not sense and (len(name) > MAX_NAME or not _NAME.fullmatch(name)):
            raise VsdbError(
                f"The name of a sense starts with a letter or a digit, has no |, and is at most {MAX_NAME} long."
            )
        corpus = store.scalar(sql("occurrence_corpus"), word._asdict() | place._asdict())
        if corpus is None:
            raise VsdbError(
                f"Word {place.position} of sentence {place.sentence_id} is not {word.word!r} as {word.pos}."
            )
        here = "FROM instances WHERE sentence_id = ? AND position = ?"
        if store.scalar(f"SELECT count(*) {here} AND origin <> 'explorer' AND senses <> []", place):
            raise VsdbError(f"This occurrence has a label from the files of {corpus}, which stays as it is.")
        store.execute(f"DELETE {here} AND origin = 'explorer'", place)
        row = {
            "corpus": corpus,
            "instance_id": store.next_id("instances", "instance_id"),
            "name": explorer_name(corpus, *place),
            **place._asdict(),
            "lemma": word.word,
            "pos": word.pos,
            "senses": [sense.sense if sense else name],
            "synsets": list(sense.synsets) if sense else [],
            "origin": "explorer",
        }
        store.insert("instances", pa.Table.from_pylist([row]))
    return str(row["name"])


def given(store: Store, word: str | None, pos: str | None, corpus: str | None, limit: int | None) -> Result:
    """The labels with their sentences, the latest first."""
    scope = {"word": word and headword(word), "pos": pos and pos.upper(), "corpus": corpus, "limit": limit}
    with store.hold():
        if corpus is not None:
            corpora.find(store, corpus)
        labels = store.query(sql("given_labels"), scope)
        places = [Place(row["sentence_id"], row["position"]) for row in labels.to_dicts()]
        rows = [(*row, *line) for row, line in zip(labels, lines(store, places), strict=True)]
    return Result([*labels.columns, *Line._fields], rows)


def exported(labels: Result) -> Result:
    """Rows of `given`, the earliest first, in the columns of a labels file."""
    rows = []
    for label in reversed(labels.to_dicts()):
        left, match, right = (_MARK.sub(" ", label[part]) for part in Line._fields)
        left += " " * left.endswith("[")
        rows.append((label["id"], f"{left}[[{match}]]{right}", label["lemma"], label["pos"], label["sense"]))
    return Result(["id", "text", "lemma", "pos", "sense"], rows)


def remove(store: Store, ids: Sequence[str]) -> None:
    """Delete these labels, inside a write. One that a file gave is never deleted."""
    store.execute("DELETE FROM instances WHERE origin = 'explorer' AND list_contains(?, name)", [list(ids)])


def lines(store: Store, places: Sequence[Place]) -> list[Line]:
    """The sentence around each place."""
    ids = [place.sentence_id for place in places]
    sentences = read_sentences(store, ids)
    texts: dict[int, str | None] = dict(
        store.rows(
            "SELECT sentence_id, text FROM _sentences WHERE sentence_id IN (SELECT unnest(?::INTEGER[]))",
            [ids],
        )
    )
    return [_cut(sentences[sentence_id], position, texts[sentence_id]) for sentence_id, position in places]


def _cut(sentence: Sentence, position: int, source: str | None) -> Line:
    """In the source's own text, which says `del` where the tokens say `de el`, if the word can be found in it."""
    text, form = sentence.text, sentence.forms[position - 1]
    start = sum(map(len, sentence.forms[: position - 1])) + sum(sentence.spaces[: position - 1])
    if source:
        ours, theirs = (
            [found.start() for found in re.finditer(f"(?={re.escape(form)})", each)]
            for each in (text, source)
        )
        if len(ours) == len(theirs) and start in ours:
            text, start = source, theirs[ours.index(start)]
    return Line(text[:start], form, text[start + len(form) :])
