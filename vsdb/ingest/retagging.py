"""Handing tagged text to the tagger, for a file whose own tags are of no use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from vsdb.ingest.interning import complete
from vsdb.languages.repair import NO_LEMMA
from vsdb.loaders.batch import LINK_COLUMNS, TYPE_COLUMNS, Batch
from vsdb.loaders.records import Tagged

if TYPE_CHECKING:
    from vsdb.ingest.completing import Event


@dataclass
class Apart:
    """Says that the sentences since the last `Apart` are this batch's, taken apart for the tagger."""

    batch: Batch | None


def without_upos(events: Iterable[Event]) -> Iterator[Event | Apart]:
    """The events with batches taken apart, and with each word's own tag in `xpos` alone."""

    def stripped(sentence: Tagged) -> Tagged:
        nothing = [None] * len(sentence.forms)
        tags = zip(sentence.xpos or nothing, sentence.upos or nothing, strict=True)
        lemmas = [None if lemma in (*NO_LEMMA, "-") else lemma for lemma in sentence.lemmas or nothing]
        return replace(sentence, lemmas=lemmas, upos=None, xpos=[xpos or upos for xpos, upos in tags])

    for event in events:
        if isinstance(event, Batch):
            event.check()
            yield Apart(None)
            yield from map(stripped, _words_of(event))
            yield Apart(event)
        else:
            yield stripped(event) if isinstance(event, Tagged) else event


def _words_of(batch: Batch) -> Iterator[Tagged]:
    """The words of each sentence, and nothing else that the batch knows."""
    types = [column.to_pylist() for column in complete(batch.types, TYPE_COLUMNS, len(batch.types))]
    links = batch.links or pa.table({"misc": pa.nulls(1, pa.string())})
    link_of = np.zeros_like(batch.type_of) if batch.link_of is None else batch.link_of
    relations = [column.to_pylist() for column in complete(links, LINK_COLUMNS, len(links))]
    for start, end in pairwise([*batch.starts.tolist(), len(batch.type_of)]):
        forms, lemmas, upos, xpos, feats = ([each[i] for i in batch.type_of[start:end]] for each in types)
        deprels, deps, misc = ([each[i] for i in link_of[start:end]] for each in relations)
        heads = None if batch.heads is None else batch.heads[start:end].tolist()
        yield Tagged(forms, lemmas, upos, xpos, feats, heads, deprels, deps, misc)


def rejoined(steps: Iterable[Event | Apart]) -> Iterator[Event]:
    """The events, with each batch that was taken apart put together again."""
    parts: list[Tagged] | None = None
    for step in steps:
        if isinstance(step, Apart):
            if step.batch:
                new = Batch.from_sentences(parts or [])
                words = ("types", "type_of", "heads", "links", "link_of")
                yield replace(step.batch, **{name: getattr(new, name) for name in words})
            parts = None if step.batch else []
        elif isinstance(step, Tagged) and parts is not None:
            parts.append(step)
        else:
            yield step
