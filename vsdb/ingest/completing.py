"""Turning a loader's records into batches, with the tagger filling in what a file lacks."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from vsdb.errors import VsdbError
from vsdb.ingest.file_tags import FileTags
from vsdb.ingest.retagging import Apart, rejoined, without_upos
from vsdb.ingest.tagger import by_sentence, clean, has_model, pieces, tag_items
from vsdb.languages import known_languages, language
from vsdb.loaders.batch import MAX_SENTENCE, NO_HEAD, Batch
from vsdb.loaders.records import Document, Label, Passage, Record, Rejected, Tagged
from vsdb.progress import log
from vsdb.workers import Workers

JOB_CHARACTERS = 100_000
_BATCH_TOKENS = 200_000


@dataclass
class Origin:
    """Says that the records which follow come from this file."""

    source: str
    name: str


Event = Record | Origin
_Step = Event | Apart


class Completer:
    """Streams records through the tagger, in order."""

    def __init__(self, lang: str, workers: Workers, tag: bool, retag: bool = False) -> None:
        if retag and not (tag and has_model(lang)):
            raise VsdbError(
                f"--retag needs a tagger for the language {lang!r}, and does not go with --no-tag."
            )
        self.lang, self.workers, self.tag, self.retag = lang, workers, tag, retag
        self._warned = 0

    def batches(self, events: Iterable[Event]) -> Iterator[Batch | Rejected | Origin]:
        """The same events, with sentences and documents gathered into batches, whose tags are understood."""
        tags = FileTags("", self.lang, self.tag)
        for event in self._gathered(events):
            if isinstance(event, Origin):
                yield from tags.finish()
                tags = FileTags(event.source, self.lang, self.tag)
                yield event
            else:
                yield from tags.add(event)
        yield from tags.finish()

    def _gathered(self, events: Iterable[Event]) -> Iterator[Batch | Rejected | Origin]:
        sentences: list[Tagged] = []
        documents: list[tuple[int, Document]] = []
        size = 0

        def gathered() -> Iterator[Batch]:
            nonlocal sentences, documents, size
            if sentences or documents:
                yield replace(Batch.from_sentences(sentences), documents=documents)
            sentences, documents, size = [], [], 0

        for event in rejoined(self._tagged(without_upos(events) if self.retag else events)):
            if isinstance(event, Document):
                documents.append((len(sentences), event))
            elif isinstance(event, Tagged):
                sentences.append(event)
                size += len(event.forms)
                if size >= _BATCH_TOKENS:
                    yield from gathered()
            elif not isinstance(event, Passage):
                yield from gathered()
                yield event
        yield from gathered()

    def prepare(self, events: Iterable[Event]) -> None:
        """Do the tagging alone, so that `batches` finds it done."""
        for _ in self.workers.map(tag_items, self._jobs(events)):
            pass

    def _tagged(self, events: Iterable[_Step]) -> Iterator[_Step]:
        for group, tokens in self.workers.map(tag_items, self._jobs(events)):
            if tokens is None:
                yield from (event for event, _ in group)
                continue
            found: dict[int, list[dict[str, list[Any]]]] = {}
            for columns in by_sentence(tokens):
                found.setdefault(columns["item"][0], []).append(columns)
            for event, item in group:
                if isinstance(event, Passage):
                    yield from (_sentence(event, columns) for columns in found.get(item, []))
                elif isinstance(event, Tagged) and item >= 0:
                    yield _filled(event, found[item][0], self.retag)
                else:
                    yield event

    def _jobs(
        self, events: Iterable[_Step]
    ) -> Iterator[tuple[list[tuple[_Step, int]], tuple[Any, ...] | None]]:
        """Runs of events, each with its index among the run's items for the tagger, or -1."""
        group: list[tuple[_Step, int]] = []
        items: list[str | list[str]] = []
        size, source = 0, ""
        for event in _cut(events):
            item: str | list[str] = ""
            if isinstance(event, Origin):
                source = event.source
            elif isinstance(event, Passage):
                item = event.text
            elif (
                isinstance(event, Tagged)
                and _lacks_tags(event, self.retag)
                and self.tag
                and has_model(self.lang)
            ):
                item = list(event.forms)
            group.append((event, len(items) if item else -1))
            if item:
                items.append(item)
                size += len(item) * (1 if isinstance(item, str) else 5)
            if not items or size >= JOB_CHARACTERS or isinstance(event, Batch) or len(group) > 20_000:
                yield group, self._arguments(items, source)
                group, items, size = [], [], 0
        yield group, self._arguments(items, source)

    def _arguments(self, items: list[str | list[str]], source: str) -> tuple[Any, ...] | None:
        if not items:
            return None
        self._check_language(items, source)
        if self.tag:
            has_model(self.lang)  # fetched once, before any worker wants it
        return self.lang, items, self.tag

    def _check_language(self, items: list[str | list[str]], source: str) -> None:
        words = [
            word.lower() for item in items[:200] for word in (item.split() if isinstance(item, str) else item)
        ]
        if self._warned or len(words) < 15 or not language(self.lang).function_words:
            return
        shares = {
            code: sum(word in language(code).function_words for word in words) / len(words)
            for code in known_languages()
        }
        best = max(shares, key=shares.__getitem__)
        if shares[self.lang] < 0.12 or shares[best] > 1.3 * shares[self.lang]:
            self._warned += 1
            hint = f"It looks like --lang {best}." if shares[best] > 0.25 else "Check --lang."
            log.warning("The text of %s does not look like the language %r. %s", source, self.lang, hint)


def _lacks_tags(sentence: Tagged, retag: bool) -> bool:
    nothing = [None] * len(sentence.forms)
    tags = zip(sentence.upos or nothing, sentence.xpos or nothing, strict=True)
    fit = 0 < len(sentence.forms) <= MAX_SENTENCE and all(sentence.forms)
    return fit and (retag or any(upos is None and xpos is None for upos, xpos in tags))


def _cut(events: Iterable[_Step]) -> Iterator[_Step]:
    """The events, with each passage cleaned and cut into pieces for the tagger."""
    for event in events:
        if not isinstance(event, Passage):
            yield event
            continue
        labels = []
        for label in event.labels:
            size = len(clean(event.text[label.start : label.end]))
            end = len(clean(event.text[: label.end]))
            if size:
                labels.append(replace(label, start=end - size, end=end))
            else:
                yield Rejected(event.line, "the target covers no word", event.text)
        for offset, text in pieces(clean(event.text)):
            inside = [label for label in labels if offset <= label.start < offset + len(text)]
            moved = [replace(label, start=label.start - offset, end=label.end - offset) for label in inside]
            yield Passage(text, moved, event.line)


def _sentence(passage: Passage, columns: dict[str, list[Any]]) -> Tagged:
    offsets = columns["offset"]
    end = offsets[-1] + len(columns["form"][-1])
    labels: list[Label] = [
        replace(label, start=bisect_right(offsets, label.start) - 1, end=bisect_left(offsets, label.end))
        for label in passage.labels
        if offsets[0] <= label.start < end
    ]
    misc = [None if space else "SpaceAfter=No" for space in columns["space"]]
    return _filled(Tagged(columns["form"], misc=misc, labels=labels, line=passage.line), columns)


def _filled(sentence: Tagged, columns: dict[str, list[Any]], retag: bool = False) -> Tagged:
    """The sentence with the tagger's values where it had none."""

    def merged(given: Sequence[str | None] | None, found: list[Any]) -> list[Any]:
        return [own or other for own, other in zip(given, found, strict=True)] if given else found

    upos = columns["upos"]
    if sentence.xpos and not retag:  # a word's own xpos decides its upos
        upos = [None if xpos else found for xpos, found in zip(sentence.xpos, upos, strict=True)]
    parsed = sentence.heads is not None and NO_HEAD not in sentence.heads
    return replace(
        sentence,
        lemmas=merged(sentence.lemmas, columns["lemma"]),
        upos=merged(sentence.upos, upos),
        xpos=merged(sentence.xpos, columns["xpos"]),
        feats=merged(sentence.feats, columns["feats"]),
        heads=sentence.heads if parsed else columns["head"],
        deprels=sentence.deprels if parsed else columns["deprel"],
    )
