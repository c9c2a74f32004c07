"""Files, folders, archives and standard input, as named streams of UTF-8 text."""

from __future__ import annotations

import codecs
import hashlib
import io
import lzma
import re
import sys
import tarfile
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any

import charset_normalizer
import numpy as np
from xopen import xopen

from vsdb import files
from vsdb.errors import InputError, VsdbError

SAMPLE_BYTES = 1 << 20
SAMPLE_TEXT = 64 << 10  # how much of that is in `Source.sample`
CHUNK_BYTES = 1 << 20  # hashed and decoded while it is still in the processor's cache
_SPOOL_BYTES = 32 << 20
MAX_LINE_BYTES = 256 << 20
MAX_NESTING = 8  # archives in archives
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst", ".tgz")
_NOT_TEXT = "this is not UTF-8, UTF-16 or Windows-1252 text; name its --encoding"
_REMEDY = "type the line's accents again, or name the --encoding of the whole file"
# UTF-8's ñ or “, which Windows-1252 would read as Ã± or â€œ. No detector notices these beside a bad byte.
_UTF8_RUN = re.compile(rb"[\xc2-\xc5\xce\xd0][\x80-\xbf]|[\xe2\xe4-\xe6\xf0][\x80-\xbf]{2}|\xef\xbb\xbf")
_STRAY = re.compile(
    r"(readme|licen[cs]e|copying|copyright|l(e|é|e\u0301)eme)([-_.].*)?|(install|changelog|citation)(\..*)?"
    r"|thumbs\.db|desktop\.ini|.*~",
    re.IGNORECASE,
)


class Source:
    """One file's content, decompressed. Read it once, through one of its methods."""

    def __init__(self, name: str, stream: IO[bytes], encoding: str | None = None, named: bool = True) -> None:
        self.name = name
        self.named = named  # by the user, and not found in a folder or an archive
        self.on_read: Callable[[int], object] = int  # told the size of each piece that is read
        self._hash, self._blocks = hashlib.sha1(), self._read(stream)
        self._encoding = encoding
        with _reading(name):
            self.head = stream.read(SAMPLE_BYTES)

    @property
    def filename(self) -> PurePosixPath:
        """The file's own name, without folders or a compression suffix."""
        path = PurePosixPath(PurePosixPath(self.name.replace("\\", "/")).name)
        return path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path

    @cached_property
    def encoding(self) -> str:
        """The name of the codec that the text is read with."""
        if self._encoding:
            try:
                b" ".decode(self._encoding, "ignore")
            except LookupError:
                raise VsdbError(f"There is no encoding {self._encoding!r}; try utf-8 or cp1252.") from None
            return codecs.lookup(self._encoding).name
        sample = self.head
        if len(sample) == SAMPLE_BYTES:  # end at a line's or word's end, and on a whole UTF-16 unit
            end = max(sample.rfind(b"\n"), sample.rfind(b" ")) + 1 or len(sample)
            sample = sample[: end + (end % 2 if b"\0" in sample else 0)]
        fits = charset_normalizer.from_bytes(
            sample, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False, threshold=1.0
        )
        # Valid UTF-8 is never an accident, even where another reading looks more like a language.
        guess = next((fit for fit in fits if "utf_8" in fit.could_be_from_charset), fits.best())
        if guess is None:
            raise self._not_utf8() if b"\0" not in sample else InputError(self.name, None, _NOT_TEXT)
        if guess.encoding == "cp1252" and holds_utf8(sample):
            raise self._not_utf8()
        return codecs.lookup(guess.encoding).name

    def _not_utf8(self) -> InputError:
        """The error for the first line that is not UTF-8."""
        before = re.split("[\udc80-\udcff]", self.head.decode("utf-8", "surrogateescape"), maxsplit=1)[0]
        line = 1 + len(re.findall(r"\r\n?|\n", before))
        return InputError(self.name, line, f"this is not UTF-8 text; {_REMEDY}")

    @cached_property
    def sample(self) -> str:
        """The start of the text, for recognising the format."""
        text = self.head[:SAMPLE_TEXT].decode(self.encoding, "ignore")
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def opening(self) -> str:
        """A hash of the file's start, which begins its `digest`."""
        return hashlib.sha1(self.head).hexdigest()[:16]

    def digest(self) -> str:
        """What identifies the content. Reads whatever is left of it."""
        for _ in self._blocks:
            pass
        return f"{self.opening}:{self._hash.hexdigest()}"

    def read_ahead(self) -> str:
        """The `digest`, before the file is read: its content waits in a temporary file."""
        spool = tempfile.SpooledTemporaryFile(_SPOOL_BYTES)  # noqa: SIM115 - closed with this source
        for block in self._blocks:
            spool.write(block)
        digest = self.digest()
        spool.seek(len(self.head))
        self._hash, self._blocks = hashlib.sha1(), self._read(spool)
        return digest

    def _read(self, stream: IO[bytes]) -> Iterator[bytes]:
        block = self.head
        while block:
            self._hash.update(block)
            self.on_read(len(block))
            yield block
            with _reading(self.name):
                block = stream.read(CHUNK_BYTES)

    def binary(self) -> bytes:
        """All the bytes, undecoded."""
        return b"".join(self._blocks)

    def blocks(self) -> Iterator[bytes]:
        """The bytes, undecoded, a piece at a time."""
        return self._blocks

    def chunks(self) -> Iterator[bytes]:
        """The text as UTF-8 with no BOM and LF line ends, a piece at a time."""
        decoder = codecs.getincrementaldecoder(self.encoding)()
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        line, first = 1, True
        for block in chain(self._blocks, [b""]):
            if self.encoding == "cp1252" and not self._encoding and holds_utf8(block):
                raise self._not_utf8()
            held, flags = decoder.getstate()
            try:
                text = decoder.decode(block, final=not block)
            except UnicodeError as error:
                decoder.setstate((b"", flags))
                decoder.errors, start = "ignore", getattr(error, "start", 0)
                before = decoder.decode((held + block)[:start]) if start else ""
                line += newlines.decode(before, final=True).count("\n")
                raise InputError(self.name, line, f"this is not {self.encoding} text; {_REMEDY}") from None
            if self.encoding == "utf-8" and not first and b"\r" not in block and not newlines.getstate()[1]:
                chunk = (held + block)[: -len(decoder.getstate()[0]) or None]  # already as we want it
            else:
                chunk = newlines.decode(
                    text.removeprefix("\ufeff") if first else text, final=not block
                ).encode()
            line, first = line + int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == 10)), False
            if chunk:
                yield chunk

    def utf8(self) -> IO[bytes]:
        """`chunks`, as a file. An XML parser must be told that it is UTF-8, whatever it declares."""
        return io.BufferedReader(_Reader(self.chunks()))

    def lines(self) -> IO[str]:
        """The text, as a file whose lines end in LF."""
        content = io.BufferedReader(_Reader(self._bounded(self.chunks())))
        return io.TextIOWrapper(content, encoding="utf-8", newline="\n")

    def _bounded(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        line, length = 1, 0
        for chunk in chunks:
            ends = chunk.count(b"\n")
            line, length = line + ends, len(chunk) - chunk.rfind(b"\n") - 1 + (0 if ends else length)
            if length > MAX_LINE_BYTES:
                raise InputError(
                    self.name, line, f"this line is longer than the limit of {MAX_LINE_BYTES >> 20} MB"
                )
            yield chunk


def holds_utf8(data: bytes) -> bool:
    """Whether some of the bytes can only be UTF-8."""
    return not data.decode("utf-8", "ignore").isascii() and bool(_UTF8_RUN.search(data))


class _Reader(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        damaged = isinstance(error, EOFError | lzma.LZMAError | zlib.error | tarfile.TarError)
        if isinstance(error, OSError) and error.strerror:
            raise InputError(name, None, error.strerror.lower()) from error
        # Each decompressor that xopen may pick has an error class of its own.
        if (
            damaged
            or isinstance(error, OSError)
            or type(error).__name__ in ("ZstdError", "IsalError", "error")
        ):
            raise InputError(
                name, None, f"the archive is cut short or damaged ({error}); get it again"
            ) from error
        raise


def _is_stray(path: PurePosixPath | Path) -> bool:
    hidden = any((part.startswith((".", "~$")) and part != "..") or part == "__MACOSX" for part in path.parts)
    return hidden or bool(_STRAY.fullmatch(path.name))


def sources(
    paths: Iterable[str | Path], encoding: str | None = None, skipped: list[str] | None = None
) -> Iterator[Source]:
    """Each file in `paths`, with folders and tar archives opened up; "-" is standard input.

    Hidden files, READMEs and licences inside those are left out, and their names added to `skipped`.
    Archives are streamed, never unpacked to disk.
    """
    skipped = [] if skipped is None else skipped
    for given in paths:
        if str(given) == "-":
            yield from _opened("stdin", sys.stdin.buffer, encoding, skipped, named=True)
            continue
        path = Path(given)
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file == path or file.is_file():
                if file != path and _is_stray(file.relative_to(path)):
                    skipped.append(str(file))
                    continue
                with ExitStack() as opened:
                    with _reading(str(file)):
                        raw = opened.enter_context(files.reading(file))
                    yield from _opened(str(file), raw, encoding, skipped, named=file == path)


def _opened(
    name: str, raw: IO[bytes], encoding: str | None, skipped: list[str], named: bool, depth: int = 0
) -> Iterator[Source]:
    if depth > MAX_NESTING:
        raise InputError(name, None, f"archives are nested past the limit of {MAX_NESTING}")
    with _reading(name):
        stream = xopen(raw, "rb", threads=0)
    source = Source(name, stream, encoding, named)
    if not source.head.startswith((b"ustar\0", b"ustar  \0"), 257):
        yield source
        return
    content = io.BufferedReader(_Reader(source.blocks()))
    with _reading(name), tarfile.open(fileobj=content, mode="r|") as archive:
        for member in archive:
            inner = f"{name}/{member.name}"
            file = archive.extractfile(member) if member.isfile() else None
            if file and not _is_stray(PurePosixPath(member.name)):
                member_content = io.BufferedReader(_Reader(iter(partial(file.read, SAMPLE_BYTES), b"")))
                yield from _opened(inner, member_content, encoding, skipped, named=False, depth=depth + 1)
            elif not member.isdir():
                skipped.append(inner)
        source.digest()  # reaching the end is what verifies the compressed stream
