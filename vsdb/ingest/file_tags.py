"""Recognising the tagset of each file, and giving its words their parts of speech."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.errors import InputError
from vsdb.languages.tagsets import FIT, UD_TAGS, recognise, universal_tag
from vsdb.loaders.batch import Batch
from vsdb.loaders.records import Rejected
from vsdb.progress import log

SAMPLE_TOKENS = 200_000  # the tagset is chosen from at least these, and the whole file must then fit it
_COLUMNS = ("upos", "xpos")
_UD = pa.array(sorted(UD_TAGS))


class FileTags:
    """Adds the column `pos` to the types of one file's batches, which wait until the tagset is known.

    A file whose tags are of no known set is refused if `strict`. An unknown tag is X.
    """

    def __init__(self, source: str, lang: str, strict: bool) -> None:
        self.source, self.lang, self.strict = source, lang, strict
        self._tagsets: dict[str, str] = {}  # by column
        self._waiting: list[Batch | Rejected] = []
        self._unknown: Counter[str] = Counter()
        self._tokens = 0

    def add(self, event: Batch | Rejected) -> Iterator[Batch | Rejected]:
        """Take the file's next event, and yield those that are ready."""
        if isinstance(event, Batch):
            self._tokens += len(event.type_of)
        if self._waiting or (isinstance(event, Batch) and not _is_universal(event)):
            self._waiting.append(event)
            if self._tokens >= SAMPLE_TOKENS:
                yield from self._release()
        else:
            yield event

    def finish(self) -> Iterator[Batch | Rejected]:
        """The events that still wait at the file's end."""
        yield from self._release()
        if self._unknown:
            message = "%s: %d words have tags that vsdb does not know, and are X: %s"
            log.warning(message, self.source, self._unknown.total(), self._examples())

    def _release(self) -> list[Batch | Rejected]:
        events, self._waiting = self._waiting, []
        batches = [_Tags(event) for event in events if isinstance(event, Batch)]
        for column in _COLUMNS:  # xpos is for the words whose upos says nothing
            counts = sum((batch.open_counts(column) for batch in batches), Counter[str]())
            if counts and self._tagsets.get(column, "UD") == "UD":
                self._tagsets[column] = recognise(counts, self.lang)
            for batch in batches:
                batch.translate(column, self._tagsets.get(column, "UD"))
        for batch in batches:
            self._unknown += batch.unknown()
        if self.strict and self._unknown.total() > (1 - FIT) * self._tokens + 1e-6:
            raise InputError(
                self.source,
                None,
                f"its tags are not UD, EAGLES, Penn or Spanish TreeTagger tags: {self._examples()}. "
                "Pass --retag to have vsdb tag the words (Spanish, Catalan or English), or --no-tag to load "
                "them with no part of speech. Either way the file's tags stay in xpos",
            )
        done = iter(batches)
        return [next(done).translated() if isinstance(event, Batch) else event for event in events]

    def _examples(self) -> str:
        return ", ".join(repr(tag[:30]) for tag, _ in self._unknown.most_common(6))


def _is_universal(batch: Batch) -> bool:
    """Whether every word has a UD tag as its `upos`, or no tag."""
    types = batch.types
    upos, xpos = (
        types[name] if name in types.column_names else pa.nulls(len(types), pa.string()) for name in _COLUMNS
    )
    other = pc.and_not(pc.or_(upos.is_valid(), xpos.is_valid()), pc.is_in(upos, _UD))
    return not pc.any(other).as_py()


class _Tags:
    """A batch's distinct tags, and the part of speech that each of its types has so far."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.frequencies = np.bincount(batch.type_of, minlength=len(batch.types))
        self.pos = pa.nulls(len(batch.types), pa.string())
        self.columns = {
            name: batch.types[name].combine_chunks().dictionary_encode()
            for name in _COLUMNS
            if name in batch.types.column_names
        }

    def open_counts(self, column: str, among: pa.Array | None = None) -> Counter[str]:
        """How many tokens with no part of speech yet have each tag."""
        if column not in self.columns:
            return Counter()
        tags = self.columns[column]
        wanted = pc.and_(
            self.pos.is_null(), tags.is_valid() if among is None else pc.and_(tags.is_valid(), among)
        )
        counts = np.bincount(
            tags.indices.filter(wanted), self.frequencies[np.asarray(wanted)], len(tags.dictionary)
        )
        return +Counter(dict(zip(tags.dictionary.to_pylist(), map(int, counts), strict=True)))

    def translate(self, column: str, tagset: str) -> None:
        """Give a part of speech to the types that lack one, where this column has a tag of the set."""
        if column in self.columns and self.pos.null_count:
            tags = self.columns[column]
            found = pa.array([universal_tag(tag, tagset) for tag in tags.dictionary.to_pylist()], pa.string())
            self.pos = pc.coalesce(self.pos, found.take(tags.indices))

    def unknown(self) -> Counter[str]:
        """The tags that gave no part of speech, with their tokens."""
        no_upos = self.columns["upos"].is_null() if "upos" in self.columns else None
        return self.open_counts("upos") + self.open_counts("xpos", no_upos)

    def translated(self) -> Batch:
        """The batch with `pos`, and with no spaces around its tags."""
        types, pos = self.batch.types, self.pos
        for name, tags in self.columns.items():
            pos = pc.if_else(tags.is_valid(), pos.fill_null("X"), pos)
            trimmed = pc.utf8_trim_whitespace(tags.dictionary)
            if not trimmed.equals(tags.dictionary):
                types = types.set_column(types.column_names.index(name), name, trimmed.take(tags.indices))
        return replace(self.batch, types=types.append_column("pos", pos))
