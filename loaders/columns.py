"""Splitting a token-a-line file into columns: find its distinct lines, and split only those.

The libraries for these formats make a Python object of each token, which is too slow for millions.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.errors import InputError
from vsdb.loaders.batch import LINK_COLUMNS, MAX_SENTENCE, NO_HEAD, TYPE_COLUMNS, Batch, Ints
from vsdb.loaders.sources import Source

MAX_SENTENCE_BYTES = 32 << 20
PIECE_BYTES = 24 << 20
IGNORED = ("id", "-", "_")
_ALIASES = {
    "word": "form",
    "token": "form",
    "palabra": "form",
    "forma": "form",
    "etiqueta": "xpos",
    "categoría": "xpos",
    "pos": "xpos",
    "tag": "xpos",
    "lema": "lemma",
    "msd": "feats",
    "dephead": "head",
}
_NONE = pa.scalar(None, pa.string())

# Given whole lines, the number of the first, and whether they end the file: the batch of the whole
# sentences among them, and how many bytes and lines those took.
Parser = Callable[[memoryview, int, bool], tuple[Batch, int, int]]


def batches(source: Source, parse: Parser) -> Generator[Batch, None, tuple[int, str]]:
    """Feed a file to `parse` in large pieces, each starting where the last whole sentence ended.

    Returns what follows the last sentence, and its line.
    """
    rest, line = b"", 1
    waiting, size = list[bytes](), 0
    for chunk in chain(source.chunks(), [None]):
        waiting.append(b"\n\n" if chunk is None else chunk)
        size += len(waiting[-1])
        if chunk is not None and size < PIECE_BYTES:
            continue
        data, waiting, size = b"".join([rest, *waiting]), [], 0
        used = lines = 0
        if end := data.rfind(b"\n") + 1:
            batch, used, lines = parse(memoryview(data)[:end], line, chunk is None)
            yield batch
        rest, line = data[used:], line + lines
        if len(rest) > MAX_SENTENCE_BYTES:
            raise InputError(
                source.name, line, f"this sentence does not end; the limit is {MAX_SENTENCE:,} tokens"
            )
    return line + rest.count(b"\n", 0, len(rest) - len(rest.lstrip())), rest.decode().strip()


def spans(data: memoryview, starts: Ints, ends: Ints) -> pa.Array:
    """The text of each span, then a null for the gap up to the next; nothing is copied."""
    offsets = np.zeros(2 * len(starts) + 1, np.int32)
    offsets[:-1:2], offsets[1::2], offsets[-1] = starts, ends, len(data)
    valid = np.full(len(starts) // 4 + 1, 0b01010101, np.uint8)
    buffers = [pa.py_buffer(buffer) for buffer in (valid, offsets, data)]
    return pa.Array.from_buffers(pa.string(), 2 * len(starts), buffers, null_count=len(starts))


def distinct(texts: pa.Array) -> tuple[pa.Array, Ints]:
    """The distinct texts, and for each text its index among them (anything, for a null)."""
    encoded = pc.dictionary_encode(texts)
    return encoded.dictionary, np.frombuffer(encoded.indices.buffers()[1] or b"", np.int32, len(texts))


def split(lines: pa.Array, names: Sequence[str]) -> dict[str, pa.Array]:
    """The named fields of each line; those that a short line lacks are empty."""
    padded = pc.binary_join_element_wise(lines, "\t" * (len(names) - 1), "\t")
    fields = pc.split_pattern(padded, "\t", max_splits=len(names))
    return {name: pc.list_element(fields, index) for index, name in enumerate(names)}


def column_names(names: Sequence[str]) -> list[str]:
    """Our names for the columns that a user or a header lists."""
    return [_ALIASES.get(name, name) for name in (name.strip().rstrip("/").lower() for name in names)]


def matches(texts: pa.Array, pattern: str) -> np.typing.NDArray[np.bool_]:
    """Which texts hold the regular expression."""
    return np.asarray(pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False), bool)


def numbers(texts: pa.Array, otherwise: int) -> Ints:
    """Each text as a whole number."""
    return np.asarray(
        pc.if_else(matches(texts, r"^\d{1,9}$"), texts, str(otherwise)).cast(pa.int32()).to_numpy()
    )


def _given(values: pa.Array) -> pa.Array:
    return pc.if_else(pc.is_in(values, pa.array(["_", ""])), _NONE, values)


def assemble(
    columns: Mapping[str, tuple[pa.Array, Ints]], lengths: Ints, line_of: Callable[[int], int]
) -> Batch:
    """A batch from named columns, each as distinct values and an index a token.

    The type columns must share one index, and the link columns another. A column that we have no
    name for joins `misc`, as name=value.
    """
    forms, type_of = columns["form"]
    types = {name: columns[name][0] for name in TYPE_COLUMNS if name in columns}
    batch = Batch(
        pa.table(
            {name: values if name in ("form", "lemma") else _given(values) for name, values in types.items()}
        ),
        type_of,
        lengths,
        line_of=line_of,
    )
    empty = pc.equal(forms, "").to_numpy(zero_copy_only=False)
    if empty.any():
        batch.fault(np.flatnonzero(empty[type_of]), lambda _: "this token has no form")
    links = {name: _given(columns[name][0]) for name in LINK_COLUMNS if name in columns}
    for name, (values, indexes) in columns.items():
        if name not in (*TYPE_COLUMNS, "head", *IGNORED):
            batch.link_of = indexes
            if name not in LINK_COLUMNS:
                pair, misc = pc.binary_join_element_wise(name, _given(values), "="), links.get("misc", _NONE)
                links["misc"] = pc.coalesce(pc.binary_join_element_wise(misc, pair, "|"), misc, pair)
    batch.links = pa.table(links) if links else None
    if "head" in columns:
        texts, head_of = columns["head"]
        heads = np.where(matches(texts, "^_?$"), NO_HEAD, numbers(texts, -2))[head_of]
        batch.fault(
            np.flatnonzero(heads == -2), lambda token: f"head '{texts[head_of[token]]}' is not a position"
        )
        batch.heads = heads
    return batch
