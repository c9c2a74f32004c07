"""Labelling occurrences by hand."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from vsdb.api.base import Api
from vsdb.arguments import check_sizes
from vsdb.errors import VsdbError
from vsdb.result import Result
from vsdb.sketches.words import find_word

if TYPE_CHECKING:
    from vsdb.labelling.queue import Labeller, Queue

SIMULATION = {"folds": 5, "min_examples": 125, "max_examples": 500}
MAX_BUDGET = 5000


class LabelsApi(Api):
    def least_sure(
        self,
        word: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
        skip: Collection[tuple[int, int]] = (),
        limit: int = 10,
    ) -> Queue:
        """The unlabelled occurrences of a word that a model trained on its labels is least sure of. Writes nothing.

        `skip` holds pairs of `sentence_id` and `position`. The result's `senses` lists the senses to choose from,
        with their numbers of labels. Until two senses have labels, the order is random and there are no
        `probabilities`.
        """
        check_sizes(limit=limit)
        with self.store.hold():
            return self._labeller.queue(find_word(self.store, word, pos, corpus, lang), lexicon, skip, limit)

    def label(
        self,
        word: str,
        sentence_id: int,
        position: int,
        sense: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
    ) -> str:
        """Store the sense of one occurrence in `instances`, and return the label's `id`, its `name` there.

        `sense` is one of the lexicon's, or a name of your own. It replaces a label that you gave there before.
        The corpus keeps its role.
        """
        from vsdb.labelling import stored

        with self.store.write():
            found = find_word(self.store, word, pos, corpus, lang)
            return stored.add(self.store, found, stored.Place(sentence_id, position), sense, lexicon)

    def labels(
        self,
        word: str | None = None,
        *,
        corpus: str | None = None,
        pos: str | None = None,
        limit: int | None = None,
    ) -> Result:
        """The labels given with `label` or in the explorer, the latest first, each with its sentence."""
        from vsdb.labelling import stored

        check_sizes(limit=limit)
        return stored.given(self.store, word, pos, corpus, limit)

    def export_labels(
        self, word: str | None = None, *, corpus: str | None = None, pos: str | None = None
    ) -> Result:
        """Those labels as a table that `load` reads back, once it is saved as CSV, TSV, JSON or Parquet."""
        from vsdb.labelling import stored

        return stored.exported(self.labels(word, corpus=corpus, pos=pos))

    def undo_labels(
        self,
        word: str | None = None,
        *,
        corpus: str | None = None,
        last: int = 1,
        ids: Sequence[str] = (),
    ) -> Result:
        """Remove the labels with these `ids`, or else the `last` ones, and return them. A file's labels stay."""
        from vsdb.labelling import stored

        with self.store.write():
            labels = self.labels(word, corpus=corpus, limit=None if ids else last)
            found = {row[0]: row for row in labels if not ids or row[0] in ids}
            if not found or set(ids) - found.keys():
                raise VsdbError(
                    "There is no such label to undo. `vsdb labels list` shows those that you gave."
                )
            stored.remove(self.store, list(found))
        return Result(labels.columns, found.values())

    def simulate_labelling(self, corpus: str, *, budget: int = 100, **protocol: Any) -> Result:
        """Replay the labelling of each lemma of a labelled corpus, in random and in least-sure order. Writes nothing.

        A row gives both orders' mean held-out accuracy after so many `labels` a lemma, up to `budget`; how many
        the least-sure order needs to stay at the random order's accuracy; and the share of labels `saved`.
        The other keywords are those of `evaluate`; by default 5 `folds`, and 125 to 500 examples a lemma.
        """
        from vsdb.evaluation.experiment import prepare
        from vsdb.evaluation.protocol import Protocol
        from vsdb.labelling.simulation import simulate

        if not 1 <= budget <= MAX_BUDGET:
            raise VsdbError(f"--budget must be from 1 to {MAX_BUDGET}.")
        options: dict[str, Any] = SIMULATION | protocol
        return simulate(prepare(self.store, corpus, Protocol(**options)), budget)

    @cached_property
    def _labeller(self) -> Labeller:
        from vsdb.labelling.queue import Labeller

        return Labeller(self.store)
