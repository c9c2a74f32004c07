"""Sentences as Python objects, whether they come from the store or from the tagger."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from vsdb.queries import sql
from vsdb.store import Store


@dataclass(frozen=True, eq=False)
class Sentence:
    """A tagged sentence, a list a column: the word at position p has index p - 1. Compared by identity."""

    sentence_id: int | None  # None for text that is not stored
    document_id: int | None
    forms: list[str]
    lemmas: list[str]
    upos: list[str | None]
    xpos: list[str | None]
    feats: list[str | None]
    headwords: list[str]  # repaired lemmas
    pos: list[str]  # repaired tags
    heads: list[int]  # positions; 0 is the root, and -1 means no parse
    deprels: list[str | None]
    spaces: list[bool]  # whether a space follows

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def text(self) -> str:
        return "".join(
            form + " " * space for form, space in zip(self.forms, self.spaces, strict=True)
        ).rstrip()


def read_sentences(store: Store, sentence_ids: Iterable[int]) -> dict[int, Sentence]:
    """The stored sentences with these ids, in corpus order. One query: ask for many at once."""
    import numpy as np
    import pyarrow as pa

    wanted = pa.table({"sentence_id": np.unique(np.fromiter(sentence_ids, np.int32))})
    tokens = store.arrow(sql("read_sentences"), wanted=wanted)
    ids, documents = (tokens[name].to_numpy() for name in ("sentence_id", "document_id"))
    columns = [column.to_pylist() for column in tokens.columns[2:]]
    starts = np.flatnonzero(np.diff(ids, prepend=0)).tolist()
    return {
        int(ids[start]): Sentence(
            int(ids[start]), int(documents[start]), *(column[start:end] for column in columns)
        )
        for start, end in zip(starts, [*starts[1:], len(ids)], strict=False)
    }
