"""What the loaders that read a word at a time share."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence, Sized
from typing import NamedTuple

from vsdb.errors import InputError
from vsdb.loaders.batch import MAX_SENTENCE
from vsdb.loaders.records import Label, Tagged
from vsdb.loaders.sources import Source

_SPACES = re.compile(r"\s+")


class WordColumns(NamedTuple):
    """A word's columns, with None for those that the file lacks."""

    form: str
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    feats: str | None = None
    head: int | None = None
    deprel: str | None = None
    deps: str | None = None
    misc: str | None = None


def tagged(
    words: Sequence[WordColumns],
    line: int | None,
    labels: Sequence[Label] = (),
    name: str | None = None,
    text: str | None = None,
) -> Tagged:
    """The sentence of one or more words. It has a parse if every word has a head."""
    forms, lemmas, upos, xpos, feats, heads, deprels, deps, misc = zip(*words, strict=True)
    parse = None if None in heads else heads
    return Tagged(forms, lemmas, upos, xpos, feats, parse, deprels, deps, misc, name, text, labels, line)


def check_length(words: Sized, source: Source, line: int) -> None:
    """Stop reading a sentence that is far past the limit, before it fills the memory."""
    if len(words) > 10 * MAX_SENTENCE:
        raise InputError(
            source.name, line, f"this sentence does not end; the limit is {MAX_SENTENCE:,} tokens"
        )


def head_of(value: str | None) -> int | None:
    """The number in a head column, or None where it holds none."""
    return int(value) if value and re.fullmatch(r"[0-9]{1,9}", value) else None


def squeezed(text: str) -> str:
    """`text` in NFC, with each run of white space as one space."""
    return _SPACES.sub(" ", unicodedata.normalize("NFC", text))


def marked(pieces: Iterable[tuple[str, bool]]) -> tuple[str, list[tuple[int, int]]]:
    """The pieces as one squeezed text, and the slices of those marked True. Neighbours make one slice."""
    parts: list[str] = []
    spans: list[tuple[int, int]] = []
    length, adjoins = 0, False
    for piece, is_marked in pieces:
        part = squeezed(piece)
        if not parts or parts[-1].endswith(" "):
            part = part.lstrip()
        if part.strip():
            if is_marked:
                start = spans.pop()[0] if adjoins else length + part.startswith(" ")
                spans.append((start, length + len(part.rstrip())))
            adjoins = is_marked
        if part:
            parts.append(part)
            length += len(part)
    return "".join(parts).rstrip(), spans
