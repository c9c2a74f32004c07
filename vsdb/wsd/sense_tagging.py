"""Sense-tagging a stored corpus into `predictions`, a batch at a time.

A run stands for one method and one state of the store. Each call adds to it the sentences that it lacks,
which is also how an interrupted call resumes.
"""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.languages import headword
from vsdb.progress import log, progress
from vsdb.queries import sql
from vsdb.store import Store, scratch
from vsdb.text import read_sentences
from vsdb.workers import Workers
from vsdb.wsd.disambiguator import Disambiguator, is_one_of
from vsdb.wsd.registry import Choice, settings_of
from vsdb.wsd.runs import PREDICTION, add_rows, add_run, as_json, now, versions

Todo = Sequence[tuple[int, str | None]]  # sentence ids, each with a word to tag in it, or None for all


@dataclass(frozen=True)
class Pool:
    """Where the batches run, and how many sentences each has."""

    batch_size: int
    processes: int | None = None
    scheduler: str | None = None
    shards: Path | None = None


def tag_batch(path: str, recipe: str, corpus: str, wanted: Todo) -> pa.Table:
    """Rows for `predictions`: the worker function, on one machine or many. It only reads the database."""
    disambiguator = _disambiguator(path, recipe)
    with disambiguator.store.hold():
        return _tag(disambiguator, corpus, wanted)


@lru_cache(maxsize=1)
def _disambiguator(path: str, recipe: str) -> Disambiguator:
    """Kept between a worker's batches, with all that its method has loaded."""
    lang, name, settings, lexicon, min_confidence, seed, _ = json.loads(recipe)
    settings = {key: tuple(value) if isinstance(value, list) else value for key, value in settings.items()}
    return Disambiguator(Store(path), lang, Choice(name, settings), lexicon, min_confidence, seed)


def _tag(disambiguator: Disambiguator, corpus: str, wanted: Todo) -> pa.Table:
    words: defaultdict[int | None, set[str]] = defaultdict(set)
    for sentence_id, word in wanted:
        words[sentence_id].update([word] if word else [])
    sentences = read_sentences(disambiguator.store, (sentence_id for sentence_id, _ in wanted))
    targets = [
        target
        for target in disambiguator.targets(list(sentences.values()))
        if not (own := words[target.sentence.sentence_id]) or is_one_of(target, own)
    ]
    rows = [
        row
        for target, row in zip(targets, disambiguator.predictions(targets, corpus), strict=True)
        if target.candidates or row["sense"]
    ]
    return pa.Table.from_pylist(rows, PREDICTION.with_metadata({"used": as_json(disambiguator.used)}))


def tag_corpus(
    disambiguator: Disambiguator,
    corpus: str,
    pool: Pool,
    words: Iterable[str] = (),
    sample: int | None = None,
    sentences: Iterable[int] | None = None,
    kind: str = "tagging",
) -> int:
    """Tag what is asked for and not yet done, and return the id of the run, which is of this `kind`."""
    if pool.batch_size < 1 or (sample is not None and sample < 1):
        raise VsdbError("--sample and --batch-size must be at least 1.")
    store = disambiguator.store
    run = _Run(disambiguator, corpus, kind)
    todo = store.arrow(
        sql("sentences_to_tag"),
        {
            "run": run.run_id,
            "corpus": corpus,
            "words": sorted(set(map(headword, words))),
            "sentences": None if sentences is None else [int(sentence) for sentence in sentences],
            "sample": sample,
            "seed": str(disambiguator.seed),
        },
    )
    batches = [todo.slice(start, pool.batch_size) for start in range(0, len(todo), pool.batch_size)]
    if not batches and not run.finished:
        run.add(todo, PREDICTION.empty_table(), last=True)
    if batches and run.run_id and not run.finished:
        log.info("Resuming run %d: %s sentences are left.", run.run_id, f"{len(todo):,}")
    with progress(f"Tagging {corpus}", len(todo)) as advance, closing(_tagged(run, batches, pool)) as results:
        for number, rows in enumerate(results, 1):
            run.add(batches[number - 1], rows, last=number == len(batches))
            advance(len(batches[number - 1]))
    assert run.run_id is not None
    return run.run_id


class _Run:
    """The row of `runs` that fits a disambiguator and the store as they are now. Its first batch makes it."""

    def __init__(self, disambiguator: Disambiguator, corpus: str, kind: str) -> None:
        self.disambiguator, self.corpus, self.kind, self.started = disambiguator, corpus, kind, now()
        store, lang, choice = disambiguator.store, disambiguator.lang, disambiguator.choice
        self.lexicon = disambiguator.inventory.name if disambiguator.inventory else None
        prepared = disambiguator.method.prepare(store, lang)
        options = [self.lexicon, disambiguator.min_confidence, disambiguator.seed]
        settings = settings_of(disambiguator.method)  # defaults too, which may differ on a worker's machine
        state = [corpus, kind, choice.name, settings, options, prepared, versions()]
        with store.hold():
            self._as_read, self._senses = corpora.find(store, corpus), self._senses_now()
            stored = store.rows(sql("store_state"))
            self._last = store.scalar("SELECT max(sentence_id) FROM _sentences WHERE corpus = ?", [corpus])
        self.fingerprint = hashlib.sha256(as_json([state, stored]).encode()).hexdigest()
        self.recipe = as_json([lang, choice.name, settings, *options, self.fingerprint])
        self.run_id, self.finished = self._find()

    def _senses_now(self) -> int | None:
        query = "SELECT sum(hash(lemma, pos, sense, gloss)) FROM senses WHERE lexicon = ?"
        digest: int | None = self.disambiguator.store.scalar(query, [self.lexicon])
        return digest

    def _find(self) -> tuple[int | None, bool]:
        query = "SELECT run_id, finished IS NOT NULL FROM runs WHERE fingerprint = ?"
        rows = self.disambiguator.store.rows(query, [self.fingerprint])
        return (rows[0][0], rows[0][1]) if rows else (None, False)

    def add(self, done: pa.Table, rows: pa.Table, last: bool) -> None:
        """Store a batch's rows together with the note that it is done."""
        store, corpus = self.disambiguator.store, self.corpus
        with store.write():
            corpora.check_still_there(store, self._as_read, "it was being tagged")
            if self._senses_now() != self._senses:
                raise VsdbError(
                    f"{self.lexicon} changed while {corpus} was being tagged. Run the command again."
                )
            run_id, _ = self._find()
            if run_id is None:
                if self.run_id:
                    raise VsdbError(f"Run {self.run_id} was deleted while {corpus} was being tagged.")
                run_id = self._create()
            self.run_id = run_id
            if len(done):
                ids = done["sentence_id"]
                names = {"run": run_id, "corpus": corpus, "first": ids[0].as_py(), "last": ids[-1].as_py()}
                store.execute(sql("add_predictions"), names, batch=rows)
                add_rows(store, "_tagged", run_id, corpus, done)
                about = {"run": run_id, "corpus": corpus, "lexicon": self.lexicon, "lang": self._as_read.lang}
                store.execute(sql("add_tagged_words"), about, batch=rows)
                store.execute(sql("fill_word_digests"))
            store.execute(
                "UPDATE runs SET used = json_merge_patch(used, ?::JSON), finished = ? WHERE run_id = ?",
                [(rows.schema.metadata or {}).get(b"used", b"{}").decode(), now() if last else None, run_id],
            )

    def _create(self) -> int:
        store, choice = self.disambiguator.store, self.disambiguator.choice
        columns: dict[str, Any] = {"corpus": self.corpus, "kind": self.kind, "lexicon": self.lexicon}
        columns["last_sentence"] = self._last
        columns |= {"seed": self.disambiguator.seed, "started": self.started, "fingerprint": self.fingerprint}
        return add_run(store, choice, {"min_confidence": self.disambiguator.min_confidence}, {}, **columns)


def _pairs(batch: pa.Table) -> Todo:
    return list(zip(*batch.to_pydict().values(), strict=True))


def _tagged(run: _Run, batches: Sequence[pa.Table], pool: Pool) -> Generator[pa.Table, None, None]:
    """The rows of each batch, in order."""
    store = run.disambiguator.store
    if len(batches) <= 1 and not pool.scheduler:
        yield from (_tag(run.disambiguator, run.corpus, _pairs(batch)) for batch in batches)
        return
    database = store.path.resolve()
    with scratch.work_folder(database, pool.shards or database.parent) as folder:
        if pool.scheduler:  # its workers may run as other users
            folder.chmod(folder.parent.stat().st_mode)
        # DuckDB lets nobody write while anyone reads, so the workers read a copy.
        snapshot = folder / "snapshot.duckdb"
        store.copy_to(snapshot)
        jobs = ((None, (str(snapshot), run.recipe, run.corpus, _pairs(batch))) for batch in batches)
        with Workers(folder / "shards", pool.scheduler, pool.processes) as workers:
            yield from (rows for _, rows in workers.map(tag_batch, jobs))
