"""Adding a dependency parse to a stored corpus that has none."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.ingest.tagger import by_sentence, has_model, tag_items
from vsdb.loaders.batch import NO_HEAD
from vsdb.patterns.kinds import is_relation, stored_kinds
from vsdb.patterns.storing import mine_stored
from vsdb.progress import log, progress
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.text import Sentence
from vsdb.workers import Workers

_SENTENCES_A_JOB = 500


def parse_sentences(sentences: Sequence[Sentence], lang: str) -> list[Sentence]:
    """The same sentences with a parse, in memory."""
    unparsed = [sentence for sentence in sentences if NO_HEAD in sentence.heads]
    if not unparsed or not has_model(lang):
        return list(sentences)
    parses = dict(zip(unparsed, by_sentence(tag_items(lang, [s.forms for s in unparsed])), strict=True))
    return [
        replace(s, heads=parses[s]["head"], deprels=parses[s]["deprel"]) if s in parses else s
        for s in sentences
    ]


def ensure_parsed(store: Store, corpus: str) -> None:
    """Parse the sentences that have no parse, keeping their tokens and tags, and mine their triples."""
    found = corpora.find(store, corpus)
    if found.parsed or not has_model(found.lang):
        return
    sentences = store.arrow(sql("unparsed_sentences"), [corpus])
    log.info("Parsing %d sentences of %r; this is done once.", len(sentences), corpus)
    edges = [*range(0, len(sentences), _SENTENCES_A_JOB), len(sentences)]
    parts = (sentences[start:end] for start, end in pairwise(edges))
    jobs = ((part, (found.lang, part["forms"].to_pylist())) for part in parts)
    parses = []
    with Workers(store.shards(f"parse {corpus}")) as workers, progress("Parsing", len(sentences)) as advance:
        for part, tokens in workers.map(tag_items, jobs):
            assert tokens is not None
            item = tokens["item"].to_numpy()
            position = np.arange(len(item)) - np.searchsorted(item, item) + 1
            columns = {"sentence_id": part["sentence_id"].take(item), "position": position}
            parses.append(pa.table(columns | {"head": tokens["head"], "deprel": tokens["deprel"]}))
            advance(len(part))
        with store.write():
            if corpora.find(store, corpus).revision != found.revision:
                raise VsdbError(
                    f"The corpus {corpus!r} changed while it was being parsed. Run the command again."
                )
            store.execute(sql("parse_links"), {"corpus": corpus}, parse=pa.concat_tables(parses))
            store.execute(sql("parse_tokens"), {"corpus": corpus}, parse=pa.concat_tables(parses))
            store.execute(
                "UPDATE corpora SET parsed = true, revision = ? WHERE corpus = ?",
                [corpora.next_revision(found.revision), corpus],
            )
            mine_stored(
                store, corpus, tuple(k for k in stored_kinds(store) if any(map(is_relation, k.schemes)))
            )
