"""Whole tagged sentences in columns, with no Python object a token."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

if TYPE_CHECKING:
    from vsdb.loaders.records import Document, Label, Tagged

Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
TYPE_COLUMNS = ("form", "lemma", "upos", "xpos", "feats")
LINK_COLUMNS = ("deprel", "deps", "misc")
MAX_SENTENCE = 10_000
NO_HEAD = -1


@dataclass
class Batch:
    """Tokens as indexes into a table of types. Sentences are counted from 0 within the batch."""

    types: pa.Table  # some of TYPE_COLUMNS, null where there is no value; rows may repeat or be unused
    type_of: Ints  # for each token
    lengths: Ints  # for each sentence
    heads: Ints | None = None  # for each token: a position, 0 for the root, or NO_HEAD
    links: pa.Table | None = None  # some of LINK_COLUMNS
    link_of: Ints | None = None
    sentences: pa.Table | None = None  # for each sentence, some of: name, text, comments
    documents: list[tuple[int, Document]] = field(default_factory=list)  # with the sentence that starts each
    nonwords: list[tuple[int, int, int | None, str]] = field(
        default_factory=list
    )  # sentence, position, last, line
    labels: list[tuple[int, Label]] = field(default_factory=list)
    faults: dict[int, tuple[int | None, str]] = field(default_factory=dict)  # sentence -> line, cause
    line_of: Callable[[int], int | None] = lambda token: None
    raw: Callable[[int], str] | None = None  # a sentence as the file had it

    @classmethod
    def from_sentences(cls, sentences: Sequence[Tagged]) -> Batch:
        """The batch of some sentences."""

        def column(name: str, missing: int | None = None) -> list[Any]:
            return list(chain.from_iterable(getattr(s, name) or [missing] * len(s.forms) for s in sentences))

        def table(names: Sequence[str], attributes: Sequence[str]) -> tuple[pa.Table, Ints]:
            distinct: dict[tuple[str | None, ...], int] = {}
            rows = zip(*map(column, attributes), strict=True)
            indexes = np.array([distinct.setdefault(row, len(distinct)) for row in rows], np.int32)
            columns = [pa.array([row[i] for row in distinct], pa.string()) for i in range(len(names))]
            return pa.table(columns, names=names), indexes

        lengths = np.array([len(sentence.forms) for sentence in sentences], np.int64)
        ends = np.cumsum(lengths)
        return cls(
            *table(TYPE_COLUMNS, ("forms", "lemmas", "upos", "xpos", "feats")),
            lengths,
            np.array([max(-2, min(head, 1 << 30)) for head in column("heads", NO_HEAD)], np.int32),
            *table(LINK_COLUMNS, ("deprels", "deps", "misc")),
            pa.table(
                {key: pa.array([getattr(s, key) for s in sentences], pa.string()) for key in ("name", "text")}
            ),
            labels=[(index, label) for index, sentence in enumerate(sentences) for label in sentence.labels],
            line_of=lambda token: sentences[int(np.searchsorted(ends, token, "right"))].line,
        )

    @property
    def starts(self) -> Ints:
        """The index of each sentence's first token."""
        return np.cumsum(self.lengths) - self.lengths

    def fault(self, tokens: Ints, cause: Callable[[int], str]) -> None:
        """Mark the sentences of these tokens as malformed. A sentence keeps its first fault."""
        sentences, first = np.unique(np.searchsorted(self.starts, tokens, "right") - 1, return_index=True)
        for sentence, token in zip(sentences.tolist(), tokens[first].tolist(), strict=True):
            self.faults.setdefault(sentence, (self.line_of(token), cause(token)))

    def check(self) -> None:
        """Add to `faults` the sentences that are too long, or whose heads do not form a tree."""
        starts = self.starts
        self.fault(
            starts[self.lengths > MAX_SENTENCE],
            lambda _: f"this sentence has more than the limit of {MAX_SENTENCE:,} tokens; split it",
        )
        heads = self.heads
        if heads is None or not len(heads):
            return
        outside = (heads < NO_HEAD) | (heads > np.repeat(self.lengths.astype(np.int32), self.lengths))
        self.fault(np.flatnonzero(outside), lambda token: f"head {heads[token]} is outside the sentence")
        # Each round doubles how far up every token looks, until all but those under a cycle reach the top.
        top = len(heads)
        above = np.append(
            np.where((heads > 0) & ~outside, np.repeat(starts - 1, self.lengths) + heads, top), top
        )
        climbing = np.flatnonzero(above != top)
        for _ in range(int(self.lengths.max()).bit_length()):
            above[climbing] = higher = above[above[climbing]]
            climbing = climbing[higher != top]
        self.fault(np.sort(above[climbing]), lambda _: "the heads of this sentence form a cycle")

    def record(self, sentence: int) -> str:
        """A sentence's text, for the table of rejected records."""
        if self.raw:
            return self.raw(sentence)
        tokens = self.type_of[self.starts[sentence] :][: self.lengths[sentence]]
        return " ".join(form or "" for form in self.types["form"].take(tokens).to_pylist())

    def sound(self) -> Batch:
        """This batch without its faulty and empty sentences."""
        keep = self.lengths > 0
        keep[list(self.faults)] = False
        if keep.all():
            return self
        tokens = np.repeat(keep, self.lengths)
        moved = np.concatenate([[0], np.cumsum(keep)]).tolist()
        return replace(
            self,
            type_of=self.type_of[tokens],
            lengths=self.lengths[keep],
            heads=None if self.heads is None else self.heads[tokens],
            link_of=None if self.link_of is None else self.link_of[tokens],
            sentences=None if self.sentences is None else self.sentences.filter(keep),
            documents=[(moved[index], document) for index, document in self.documents],
            nonwords=[(moved[row[0]], *row[1:]) for row in self.nonwords if keep[row[0]]],
            labels=[(moved[index], label) for index, label in self.labels if keep[index]],
            faults={},
        )


def positions(lengths: Ints) -> Ints:
    """Each token's position in its sentence, from 1."""
    before = (np.cumsum(lengths) - lengths).astype(np.int32)
    return np.arange(1, lengths.sum() + 1, dtype=np.int32) - np.repeat(before, lengths)
