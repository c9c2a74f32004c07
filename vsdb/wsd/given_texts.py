"""Disambiguating one text or many that are not stored."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from vsdb.errors import VsdbError
from vsdb.ingest.tagger import tag_texts
from vsdb.loaders import memory
from vsdb.result import Result
from vsdb.wsd.disambiguator import COLUMNS, EXPLANATION, Disambiguator
from vsdb.wsd.sizes import MAX_TEXT

Text = tuple[Any, str]  # with its id
_BATCH = 5_000  # characters that are tagged together, and answered in one opening of the file


def identified(given: Any) -> list[Text]:
    """Each text after its id: its key in a dictionary or a pandas Series, else its position. Gaps are left out."""
    if isinstance(given, Mapping):
        pairs = list(zip(given, memory.values_of(given.values()), strict=True))
    elif isinstance(given, str) or memory.is_column(given):
        values = [given] if isinstance(given, str) else memory.values_of(given)
        pairs = list(zip(given.keys() if hasattr(given, "keys") else range(len(values)), values, strict=True))
    else:
        raise VsdbError(
            f"Cannot disambiguate this {type(given).__name__}. Give a text, a list of texts or one column of a table."
        )
    for name, text in pairs:
        which = "The text" if isinstance(given, str) else f"Text {name!r}"
        if not isinstance(text, str | None):
            raise VsdbError(f"{which} is not a string, but {text!r:.60}.")
        if text and len(text) > MAX_TEXT:
            raise VsdbError(f"{which} has over {MAX_TEXT:,} characters. Use `vsdb load`, then --corpus.")
    return [(name, text) for name, text in pairs if text is not None]


def disambiguate(
    engine: Disambiguator, texts: Sequence[Text], words: Collection[str], explain: bool, with_ids: bool
) -> Result:
    """A row for each content word. A method gets one text at a time, since it reads all its targets as context."""
    rows = []
    for batch in _batches(texts):
        tagged = tag_texts([text for _, text in batch], engine.lang)
        with engine.store.hold() if len(batch) > 1 else nullcontext():
            for (name, text), sentences in zip(batch, tagged, strict=True):
                own = {"text_id": name} if with_ids else {}
                rows += [own | row for row in engine.label(text, sentences, words, explain)]
    return Result.from_dicts(rows, ("text_id",) * with_ids + COLUMNS + EXPLANATION * explain)


def _batches(texts: Sequence[Text]) -> Iterator[list[Text]]:
    batch: list[Text] = []
    size = 0
    for name, text in texts:
        if batch and size + len(text) > _BATCH:
            yield batch
            batch, size = [], 0
        batch.append((name, text))
        size += len(text)
    if batch:
        yield batch
