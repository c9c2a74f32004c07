"""Sense-tagging a sample of a word's sentences, when a sketch by sense needs them."""

import math

from vsdb import corpora
from vsdb.arguments import check_sizes
from vsdb.queries import sql
from vsdb.sketches.words import Headword
from vsdb.store import Store
from vsdb.wsd.sizes import BATCH_SIZE

SAMPLE = 1000  # sentences


def tag_sample(
    store: Store, word: Headword, sample: int | None, method: str, lexicon: str | None
) -> list[int]:
    """The runs, one for each corpus. Each corpus gives the same part of its occurrences."""
    from vsdb.wsd.disambiguator import Disambiguator
    from vsdb.wsd.registry import Choice
    from vsdb.wsd.sense_tagging import Pool, tag_corpus

    check_sizes(sample=sample)
    counts = store.rows(sql("word_corpora"), word._asdict())
    total = sum(count for _, count in counts)
    runs = []
    for corpus, count in counts:
        engine = Disambiguator(store, corpora.find(store, corpus).lang, Choice(method), lexicon)
        share = sample and math.ceil(sample * count / total)
        runs.append(tag_corpus(engine, corpus, Pool(BATCH_SIZE), (word.word,), share))
    return runs
