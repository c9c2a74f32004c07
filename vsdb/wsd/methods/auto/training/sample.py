"""A model-labelled lexical sample on AnCora's sentences, with a small dictionary of its own.

AnCora's own labels are a poor guide to what to trust. For most words they keep to one of several near-equal
synsets, and another corpus keeps to another. These senses are coarse enough to be told apart. None of the words
is in Senseval-2, and the verbs are of the third that may be tuned on.
"""

from __future__ import annotations

import csv
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from vsdb.errors import VsdbError
from vsdb.grouping import grouped
from vsdb.lexicon.sense import Sense
from vsdb.store import Store
from vsdb.text import Sentence, read_sentences
from vsdb.wsd.inventory import matching
from vsdb.wsd.task import Example, Target

_FILE = Path(__file__).with_name("sample.tsv")


def read_sample(store: Store, corpus: str) -> list[Example]:
    """The sample's occurrences in a corpus. A sense's synsets are all that it covers, the most typical first."""
    numbers = store.query("SELECT sentence_id FROM _sentences WHERE corpus = ?", [corpus]).column(
        "sentence_id"
    )
    sentences = {_name(sentence): sentence for sentence in read_sentences(store, numbers).values()}
    examples = []
    for senses, places in _words():
        for sense, own in zip(senses, places, strict=True):
            for name, position in (place.split(":") for place in own):
                if name in sentences:
                    target = Target(sentences[name], int(position), 1, sense.lemma, sense.pos, senses, 0)
                    examples.append(Example(target, (sense.sense,)))
    if not examples:
        raise VsdbError(f"{corpus} is not AnCora 3.0.1, whose sentences the weights are fitted on.")
    return examples


def under(examples: Sequence[Example], candidates: dict[str, Sequence[Sense]]) -> list[Example]:
    """The examples with other candidates for each lemma, to which their labels are carried over."""
    found = []
    for example in examples:
        target, senses = example.target, candidates.get(example.target.lemma, ())
        synsets = {name for own in target.candidates if own.sense in example.senses for name in own.synsets}
        right = matching(senses, example.senses, synsets)
        if right and senses[0].pos == target.pos:
            found.append(Example(replace(target, candidates=senses), right))
    return found


def _name(sentence: Sentence) -> str:
    return f"{zlib.crc32(' '.join(sentence.forms).encode()):08x}"


def _words() -> Iterator[tuple[list[Sense], list[list[str]]]]:
    lines = (line for line in _FILE.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    for rows in grouped(csv.DictReader(lines, delimiter="\t", restval=""), lambda row: row["word"]):
        senses = [
            Sense(
                str(rank),
                row["word"],
                row["pos"],
                rank,
                tuple(row["synsets"].split()),
                definition=row["definition"],
                examples=(row["example"],),
                synonyms=tuple(row["synonyms"].split()),
            )
            for rank, row in enumerate(rows, 1)
        ]
        yield senses, [row["occurrences"].split() for row in rows]
