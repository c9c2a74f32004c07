"""Training word vectors on a stored corpus with gensim's skip-gram."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from vsdb import corpora
from vsdb.embeddings.sets import save
from vsdb.errors import VsdbError, unknown
from vsdb.loaders.vectors import MAX_DIMENSIONS, VectorBatch
from vsdb.progress import progress
from vsdb.queries import sql
from vsdb.store import Store

_BATCH_SENTENCES = 100_000


@dataclass(frozen=True)
class SkipGram:
    """The settings of a training, which are stored with its vectors."""

    dimensions: int
    min_count: int
    window: int
    epochs: int
    sample: int | None
    without_test: bool
    without_runs: Sequence[int]
    seed: int
    workers: int

    def __post_init__(self) -> None:
        for setting in ("dimensions", "min_count", "window", "epochs", "sample", "workers"):
            if getattr(self, setting) is not None and getattr(self, setting) < 1:
                raise VsdbError(f"--{setting.replace('_', '-')} must be at least 1.")
        if self.dimensions > MAX_DIMENSIONS or not 0 <= self.seed < 2**32:
            raise VsdbError(f"--dimensions goes up to {MAX_DIMENSIONS:,}, and --seed from 0 to {2**32 - 1}.")

    def train(self, store: Store, corpus: str, name: str) -> None:
        """Train and store a set. The text goes through a temporary file, which leaves the database free."""
        from gensim.models import Word2Vec
        from gensim.models.callbacks import CallbackAny2Vec

        lang = corpora.find(store, corpus).lang
        ids, tokens = self._sentences(store, corpus)
        model = Word2Vec(
            sg=1,
            vector_size=self.dimensions,
            min_count=self.min_count,
            window=self.window,
            seed=self.seed,
            workers=self.workers,
        )
        with tempfile.TemporaryDirectory() as folder, progress("Training vectors", self.epochs) as advance:
            text = Path(folder, "sentences.txt")
            _write_lines(store, ids, text)
            model.build_vocab(corpus_file=str(text))
            if not len(model.wv):
                raise VsdbError(f"No word occurs {self.min_count} times in this text. Lower --min-count.")
            each_epoch = CallbackAny2Vec()
            each_epoch.on_epoch_end = lambda model: advance(1)
            model.train(
                corpus_file=str(text),
                total_examples=model.corpus_count,
                total_words=model.corpus_total_words,
                epochs=self.epochs,
                callbacks=[each_epoch],
            )
        vectors = VectorBatch(model.wv.index_to_key, model.wv.vectors)
        save(store, name, lang, corpus, [vectors], asdict(self) | {"tokens": tokens})

    def _sentences(self, store: Store, corpus: str) -> tuple[NDArray[np.int32], int]:
        """The ids of the sentences to train on, and their number of tokens."""
        with store.hold():
            runs = store.query("SELECT run_id FROM runs WHERE corpus = ? ORDER BY 1", [corpus]).column(
                "run_id"
            )
            for run in set(self.without_runs) - set(runs):
                raise unknown(f"run on {corpus} with the id", run, map(str, runs))
            if self.without_test and not store.rows(
                "FROM instances WHERE corpus = ? AND split = 'test' LIMIT 1", [corpus]
            ):
                raise VsdbError(
                    f"{corpus} has no test part of its own. Use --without-run for an evaluation's."
                )
            table = store.arrow(
                sql("skipgram_sentences"), [corpus, self.without_test, list(self.without_runs)]
            )
        ids, lengths = table["sentence_id"].to_numpy(), table["length"].to_numpy()
        if self.sample is not None:
            if self.sample > lengths.sum():
                raise VsdbError(f"{corpus} has only {lengths.sum():,} tokens to train on. Lower --sample.")
            order = np.random.default_rng(self.seed).permutation(len(ids))
            chosen = np.sort(order[: np.searchsorted(lengths[order].cumsum(), self.sample) + 1])
            ids, lengths = ids[chosen], lengths[chosen]
        return ids, int(lengths.sum())


def _write_lines(store: Store, ids: NDArray[np.int32], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for start in range(0, len(ids), _BATCH_SENTENCES):
            batch = ids[start : start + _BATCH_SENTENCES]
            lines = store.rows(
                sql("skipgram_lines"),
                [int(batch[0]), int(batch[-1])],
                wanted=pa.table({"sentence_id": batch}),
            )
            file.writelines(f"{line}\n" for (line,) in lines)
