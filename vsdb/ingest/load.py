"""Loading files into a corpus, as one transaction."""

from __future__ import annotations

import json
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import pyarrow as pa

from vsdb import consent, corpora
from vsdb.consent import Force
from vsdb.errors import InputError, VsdbError, unknown
from vsdb.ingest.completing import Completer, Event, Origin
from vsdb.ingest.files import Reading
from vsdb.ingest.inputs import Input
from vsdb.ingest.labels import store_labels
from vsdb.ingest.repeats import Loaded, Settings, digest_of
from vsdb.ingest.replacing import Kept
from vsdb.ingest.restoring import Exported
from vsdb.ingest.writer import CorpusWriter, Rows
from vsdb.languages import language
from vsdb.loaders.batch import Batch
from vsdb.loaders.memory import MemoryTable
from vsdb.loaders.records import Options, Rejected
from vsdb.progress import log, progress
from vsdb.result import Result
from vsdb.store import Store
from vsdb.workers import Workers

Item = TypeVar("Item")
ROLES = ("search", "evaluation")
_OF_TABLES = (None, "table", "labels")  # input formats


@dataclass
class Load:
    """What to load, and how. `Database.load` describes the fields."""

    store: Store
    paths: Sequence[Input]
    corpus: str
    options: Options
    input_format: str | None
    encoding: str | None
    sense_map: Path | None
    role: str | None
    skip_bad: bool
    replace: bool
    tag: bool
    force: Force = False

    def run(self, workers: Workers) -> Result:
        """Load the files, and return a row of counts."""
        language(self.options.lang)
        if not self.corpus.strip():
            raise VsdbError("The corpus needs a name: give one with --corpus.")
        if self.role not in (None, *ROLES):
            raise unknown("role", self.role, ROLES)
        if any(isinstance(each, MemoryTable) for each in self.paths) and (
            self.encoding or self.options.key or self.options.columns or self.input_format not in _OF_TABLES
        ):
            raise VsdbError(
                'A table or a list of texts takes no encoding, key or columns, and its input_format is "table" '
                'or "labels". text_column names the column of the text.'
            )
        completer = Completer(self.options.lang, workers, self.tag, self.options.retag)
        with workers:
            self._tag_ahead(completer)
            with self.store.write(create=True):
                counts = self._write(completer)
        names = ["files", "documents", "sentences", "tokens", "instances", "rejected"]
        return Result(["corpus", *names], [[self.corpus, *(counts[name] for name in names)]])

    def _reading(self) -> Reading:
        known: dict[str, Loaded] = {}
        if self.store.path.exists() and not self.replace:
            with self.store.hold():
                lang = self.store.scalar("SELECT lang FROM corpora WHERE corpus = ?", [self.corpus])
                query = "SELECT digest, source, format, options FROM sources WHERE corpus = ?"
                for digest, source, name, options in self.store.rows(query, [self.corpus]):
                    known[digest] = Loaded(source, name, options and json.loads(options))
            if lang not in (None, self.options.lang):
                raise VsdbError(
                    f"The corpus {self.corpus!r} is in {lang!r}. Pass --lang {lang}, or name a new corpus."
                )
        return Reading(
            self.paths,
            self.options,
            self.input_format,
            self.encoding,
            known,
            self._settings,
            self.store.path.resolve(),
        )

    @cached_property
    def _settings(self) -> Settings:
        given = {
            "map": self.sense_map and digest_of(self.sense_map),
            "encoding": self.encoding and self.encoding.lower(),
            "columns": ",".join(self.options.columns or ()),
            "text-column": self.options.text_column,
            "retag": "yes" if self.options.retag else None,
            "no-tag": None if self.tag else "yes",
        }
        return {name: value for name, value in given.items() if value}

    def _tag_ahead(self, completer: Completer) -> None:
        """Tag raw text before taking the lock, since that is nearly all of its load's time."""
        paths = [Path(path) for path in self.paths if not isinstance(path, MemoryTable)]
        if not all(path.is_file() or path.is_dir() for path in paths):
            return  # a pipe can be read only once
        with progress("Tagging (MB)") as advance:
            reading = replace(self._reading(), advance=lambda size: advance(size / 1e6), raw_only=True)
            completer.prepare(Exported().set_aside(reading.events()))

    def _write(self, completer: Completer) -> Counter[str]:
        store, corpus = self.store, self.corpus
        kept = Kept(store, corpus) if self.replace else None
        if kept:
            corpora.delete(store, corpus)
        rejected: list[tuple[str, Rejected]] = []
        exported = Exported()
        with progress("Loading (MB)") as advance:
            reading = replace(self._reading(), advance=lambda size: advance(size / 1e6))
            counts = self._append(completer, exported.set_aside(reading.events()), rejected)
        exported.restore(store, corpus)
        if exported.rows:
            counts += self._append(completer, exported.rest(), rejected)
        _report(reading, rejected)
        if not counts["tokens"] and (self.replace or not (reading.repeated or exported.restored)):
            raise VsdbError(f"Found no text to load in {', '.join(map(str, self.paths))}: it is empty.")
        lost = Counter(kept.put_back(self.options.lang) if kept else {}) + Counter(labels=exported.overruled)
        consent.require(
            self.force, lost, f"{'Replacing' if kept else 'Loading these labels into'} {corpus!r}"
        )
        if self.role:
            store.execute("UPDATE corpora SET role = ? WHERE corpus = ?", [self.role, corpus])
        if counts["tokens"] or exported.restored:
            # An export that added no text can be loaded again, to restore its labels once more.
            again = set(map(reading.stored_name, exported.textless))
            files = [(*file, json.dumps(reading.read_with[file[2]])) for file in reading.loaded]
            self._insert("sources", [file for file in files if file[0] not in again])
            self._insert("rejected", [(name, bad.line, bad.reason, bad.record) for name, bad in rejected])
            counts.update(files=len(files), instances=exported.restored, rejected=len(rejected))
        return counts

    def _append(
        self, completer: Completer, events: Iterator[Event], rejected: list[tuple[str, Rejected]]
    ) -> Counter[str]:
        """Add the text and labels of the events to the corpus, and count them."""
        store = self.store
        # Three threads: one parses, one numbers the types and mines, and this one inserts.
        with _ahead(_checked(completer.batches(events)), 3) as batches:
            writer = CorpusWriter(store, self.corpus, self.options.lang)
            with _ahead(self._rows(batches, writer, rejected), 6) as tables:
                for table, rows in tables:
                    store.insert(table, rows)
        if writer.counts["tokens"]:
            before = store.scalar("SELECT role FROM corpora WHERE corpus = ?", [self.corpus])
            types = writer.finish(before or ("evaluation" if writer.labels else "search"))
            store_labels(store, self.corpus, writer.labels, types, self.sense_map)
        return writer.counts + Counter(instances=len(writer.labels))

    def _rows(
        self,
        events: Iterator[Batch | Rejected | Origin],
        writer: CorpusWriter,
        rejected: list[tuple[str, Rejected]],
    ) -> Iterator[Rows]:
        source = ""
        for event in events:
            if isinstance(event, Origin):
                source = event.source
                writer.start_source(source, event.name)
            elif isinstance(event, Batch):
                yield from writer.add(event)
            elif event.malformed and not self.skip_bad:
                raise InputError(
                    source, event.line, f"{event.reason}. Mend it, or pass --skip-bad to set it aside"
                )
            else:
                rejected.append((source, event))
        yield from writer.flush()

    def _insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            columns = {str(index): column for index, column in enumerate(zip(*rows, strict=True))}
            self.store.execute(
                f"INSERT INTO {table} SELECT ?, * FROM new", [self.corpus], new=pa.table(columns)
            )


def _checked(events: Iterator[Batch | Rejected | Origin]) -> Iterator[Batch | Rejected | Origin]:
    """The events, with each batch's malformed sentences taken out and given as rejected."""
    for event in events:
        if isinstance(event, Batch):
            event.check()
            for sentence, (line, cause) in sorted(event.faults.items()):
                yield Rejected(line, cause, event.record(sentence))
            yield event.sound()
        else:
            yield event


@contextmanager
def _ahead(items: Iterator[Item], count: int) -> Iterator[Iterator[Item]]:
    """The same items, made in another thread, up to `count` before they are asked for."""
    maker = ThreadPoolExecutor(1)
    upcoming = deque(maker.submit(next, items, None) for _ in range(count))

    def made() -> Iterator[Item]:
        while (item := upcoming.popleft().result()) is not None:
            upcoming.append(maker.submit(next, items, None))
            yield item

    try:
        yield made()
    finally:
        maker.shutdown(wait=False, cancel_futures=True)


def _report(reading: Reading, rejected: Sequence[tuple[str, Rejected]]) -> None:
    for names, what in (
        (reading.skipped, "Skipped, as not corpus text"),
        (reading.repeated, "Already loaded"),
    ):
        for name in names:
            log.warning("%s: %s", what, name)
    reasons = Counter(re.sub(r"\d+|'.*'", "…", bad.reason) for _, bad in rejected)
    for reason, count in reasons.most_common(10):
        log.warning("Set aside in the table `rejected`: %d, because %s", count, reason)
