"""Word vectors in word2vec's text and binary formats, fastText's .vec, and the same with no header.

gensim's reader holds the whole file in memory, and its errors name no line.
"""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from vsdb.errors import InputError
from vsdb.loaders.records import Rejected
from vsdb.loaders.sources import Source, holds_utf8

MAX_DIMENSIONS = 20_000
MAX_WORD_BYTES = 10_000
MAX_LINE_BYTES = 1 << 20
_SHORTEST_CUT = 48  # bytes; word2vec's tools cut words at about 50, 60 or 100
_HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t\r]*(\n|$)")
_TEXT_ROW = re.compile(rb"[^ \t\n]*[ \t][-+.\deE \t]*\d")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_BLANK = re.compile(rb"[ \t]")

# A record's line, its word, and its numbers as the file has them.
_Raw = tuple[int, bytes, bytes]


@dataclass
class VectorBatch:
    """Some words, and a row of `values` for each."""

    words: list[str]
    values: NDArray[np.float32]


class VectorFile:
    """A file of vectors, read once in bounded memory. In a binary file, a "line" is a record.

    The header's count is not relied on. A word that word2vec cut in the middle of a character ends in U+FFFD.
    """

    def __init__(self, source: Source, encoding: str | None = None) -> None:
        # Vectors are read as bytes, except from text whose lines cannot be found that way.
        decoded = (
            source.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            or (encoding is not None and source.encoding.startswith("utf-16"))
            or (b"\r" in source.head and b"\n" not in source.head)
        )
        self._source, self._encoding = source, "utf-8" if decoded else encoding
        self._guessed = ""
        self._blocks = source.chunks() if decoded else source.blocks()
        start = next(self._blocks, b"").removeprefix(codecs.BOM_UTF8)
        header = _HEADER.match(start)
        self.declared = int(header[1]) if header else None
        self._start = start[header.end() :] if header else start
        self._line = header[0].count(b"\n") if header else 0
        first = self._start.lstrip(b"\r\n").partition(b"\n")[0]
        if not header and not _TEXT_ROW.match(first):
            raise InputError(
                source.name,
                1,
                "these are not vectors in word2vec's text or binary format, or fastText's .vec",
            )
        self.dimensions = int(header[2]) if header else len(_BLANK.split(first, 1)[1].split())
        if not 0 < self.dimensions <= MAX_DIMENSIONS:
            raise InputError(source.name, 1, f"vectors must have from 1 to {MAX_DIMENSIONS:,} dimensions")
        self._binary = bool(header) and not self._is_text(first)

    def _is_text(self, first: bytes) -> bool:
        """Whether the first line is a word and its numbers, or else the start is text all the same."""
        if _numbers(first.partition(b" ")[2], self.dimensions) is not None:
            return True
        vector = self._start.partition(b" ")[2][: 4 * self.dimensions]
        return not _CONTROL.search(self._start[:4096]) and bool(_TEXT_ROW.match(first) or vector.isascii())

    def __iter__(self) -> Iterator[VectorBatch | Rejected]:
        blocks = chain([self._start], self._blocks)
        for records in self._binary_records(blocks) if self._binary else self._text_records(blocks):
            if records:
                yield from self._batch(records)

    def _text_records(self, blocks: Iterable[bytes]) -> Iterator[list[_Raw]]:
        rest = b""
        for block in chain(blocks, [b"\n"]):
            *lines, rest = (rest + block).split(b"\n")
            records = []
            for line in lines:
                self._line += 1
                if line.strip():
                    word, numbers = [*_BLANK.split(line, 1), b""][:2]
                    records.append((self._line, word, numbers.strip()))
            yield records
            if len(rest) > MAX_LINE_BYTES:
                raise InputError(
                    self._source.name, self._line + 1, "a line of over 1 MB is not a word's vector"
                )

    def _binary_records(self, blocks: Iterable[bytes]) -> Iterator[list[_Raw]]:
        rest, size = b"", 4 * self.dimensions
        for block in blocks:
            rest, start, records = rest + block, 0, []
            while (space := rest.find(b" ", start, start + MAX_WORD_BYTES)) >= 0 and space + size < len(rest):
                self._line += 1
                # word2vec ends a vector with a newline, and gensim does not.
                records.append(
                    (self._line, rest[start:space].lstrip(b"\n"), rest[space + 1 : space + 1 + size])
                )
                start = space + 1 + size
            yield records
            rest = rest[start:]
            if len(rest) > MAX_WORD_BYTES + size:
                raise InputError(
                    self._source.name, self._line + 1, f"a word is over {MAX_WORD_BYTES:,} bytes long"
                )
        if rest.strip():
            yield [(self._line + 1, rest.partition(b" ")[0].strip(), b"")]

    def _batch(self, records: list[_Raw]) -> Iterator[VectorBatch | Rejected]:
        if not self._encoding:
            self._encoding = self._guessed = self._guess([word for _, word, _ in records])
        values = self._values([numbers for _, _, numbers in records])
        words, kept = [], []
        for index, ((line, raw, _), finite) in enumerate(
            zip(records, np.isfinite(values).min(axis=1), strict=True)
        ):
            word = None if self._guessed == "cp1252" and holds_utf8(raw) else _word(raw, self._encoding)
            if not finite:
                reason = (
                    f"expected a word and {self.dimensions} finite numbers; "
                    "the file may be cut short, or its header may have the wrong size"
                )
            elif word is None:
                reason = f"this word is not {self._encoding} text; name the file's --encoding"
            elif not word:
                reason = "this vector has no word"
            else:
                words.append(word)
                kept.append(index)
                continue
            yield Rejected(line, reason, raw[:200].decode(errors="replace"))
        yield VectorBatch(words, values[kept])

    def _guess(self, words: list[bytes]) -> str:
        """The words' encoding. It cannot be left to the whole file, which may be binary or have cut words."""
        decoded = [_word(word, "utf-8") for word in words]
        if None not in decoded or any(word and not word.rstrip("\ufffd").isascii() for word in decoded):
            return "utf-8"
        return Source(self._source.name, io.BytesIO(b"\n".join(words))).encoding

    def _values(self, rows: list[bytes]) -> NDArray[np.float32]:
        """A row for each record, not finite where the record is malformed."""
        bad = np.full(self.dimensions, np.nan, "<f4")
        if self._binary:
            return np.frombuffer(b"".join(row or bad.tobytes() for row in rows), "<f4").reshape(len(rows), -1)
        try:
            fields = pc.split_pattern(pa.array(rows, pa.binary()), " ")
            if (pc.list_value_length(fields).to_numpy() == self.dimensions).all():
                values: NDArray[np.float32] = fields.flatten().cast(pa.float32()).to_numpy()
                return values.reshape(len(rows), -1)
        except pa.ArrowInvalid:
            pass  # find the faulty rows one by one
        return np.stack(
            [bad if (parsed := _numbers(row, self.dimensions)) is None else parsed for row in rows]
        )


def _numbers(text: bytes, dimensions: int) -> NDArray[np.float32] | None:
    try:
        with np.errstate(over="ignore"):
            numbers = np.array([float(field) for field in text.split()], np.float32)
    except ValueError:
        return None
    return numbers if len(numbers) == dimensions else None


def _word(raw: bytes, encoding: str) -> str | None:
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        letter = (
            error.start == len(raw) - 1 and raw[-1] > 0xC3 and len(raw) < _SHORTEST_CUT
        )  # café, in Latin-1
        return (
            raw.decode(encoding, "replace")
            if error.reason == "unexpected end of data" and not letter
            else None
        )
