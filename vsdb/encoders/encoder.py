"""Contextual word vectors from a BERT or XLM-R model, on CTranslate2."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from vsdb.encoders.cache import VectorCache
from vsdb.encoders.runtime import Runtime
from vsdb.errors import VsdbError
from vsdb.progress import log, progress
from vsdb.resources import cache_folder

CHECKPOINT_FILES = ("config.json", "tokenizer.json", "model.safetensors")
WINDOW = 192  # Subwords. A longer text is read in windows that overlap by half.
BLANK = "\uf8f0"  # A word that stands for the model's mask. It is of a private-use area, so no text means it.
_TEXTS_A_COMMIT = 512
_WORDS_WORTH_A_NOTICE = 50_000
_CLOSING = frozenset(",.;:!?)]»”%")
_QUOTES = {"``": '"', "''": '"'}


class Span(NamedTuple):
    """The words `start` to `end` (exclusive) of a text."""

    words: tuple[str, ...]
    start: int
    end: int

    @classmethod
    def whole(cls, words: Sequence[str]) -> Span:
        """The span of a whole text: its vector is the sentence embedding."""
        return cls(tuple(words), 0, len(words))


class Encoder:
    """A Hugging Face model, by name or folder, cut at `layer` (None: its last).

    Nothing is downloaded, converted or loaded until a vector is needed that the cache lacks.
    """

    def __init__(self, model: str, layer: int | None = None, cache_dir: Path | None = None) -> None:
        self.model = model
        self.layer = layer
        root = cache_dir or cache_folder()
        stem = f"{_identity(model)}-{'last' if layer is None else layer}"
        self._folder = root / "encoders" / stem
        self._cache = VectorCache(root / "vectors" / f"{stem}.sqlite")
        self._pieces: dict[str, list[int]] = {}

    def prepare(self) -> Path:
        """Download and convert the model unless that was done before, and return its folder."""
        if not self._folder.is_dir():
            from vsdb.encoders.convert import convert

            convert(checkpoint_folder(self.model), self._folder, self.layer)
        return self._folder

    def vectors(self, spans: Sequence[Span], *, keep: bool = True) -> np.ndarray:
        """Return a row a span: the mean of its subwords' vectors, in half precision.

        Spans of one text share one pass through the model. With `keep`, new vectors are cached as
        they come, so an interrupted call loses little.
        """
        plain = _plain_spans(spans)
        keys = [_key(span) for span in plain]
        found = self._cache.get(list(set(keys)))
        for fresh in self._encode({k: span for k, span in zip(keys, plain, strict=True) if k not in found}):
            if keep:
                self._cache.put(fresh)
            found.update(fresh)
        return np.array([found[key] for key in keys], dtype=np.float16)

    def remember(self, spans: Sequence[Span]) -> None:
        """See that the cache has these spans, without holding their vectors in memory."""
        wanted = {_key(span): span for span in _plain_spans(spans)}
        known = self._cache.known(list(wanted))
        for fresh in self._encode({key: span for key, span in wanted.items() if key not in known}):
            self._cache.put(fresh)

    def _encode(self, spans: dict[bytes, Span]) -> Iterator[dict[bytes, np.ndarray]]:
        by_text: dict[tuple[str, ...], dict[bytes, Span]] = defaultdict(dict)
        for key, span in spans.items():
            by_text[span.words][key] = span
        if not by_text:
            return
        texts = sorted(by_text, key=len)
        total = sum(map(len, texts))
        if total > _WORDS_WORTH_A_NOTICE:
            log.info(f"Encoding {total:,} words with {self.model}.")
        with progress("Encoding", total) as advance:
            for first in range(0, len(texts), _TEXTS_A_COMMIT):
                some = texts[first : first + _TEXTS_A_COMMIT]
                yield {
                    key: states[bounds[span.start] : bounds[span.end]].mean(axis=0).astype(np.float16)
                    for words, (states, bounds) in zip(some, self.states(some), strict=True)
                    for key, span in by_text[words].items()
                }
                advance(sum(map(len, some)))

    def states(self, texts: Sequence[Sequence[str]]) -> list[tuple[np.ndarray, list[int]]]:
        """Return each text's subword vectors, and the subword at which each word starts."""
        pieces = [[self.subwords(word) for word in words] for words in texts]
        ids = [list(chain.from_iterable(text)) for text in pieces]
        windows = [(text, *window) for text, row in enumerate(ids) for window in _windows(len(row))]
        windows.sort(key=lambda window: min(len(ids[window[0]]), WINDOW))
        opening, closing = self._tokenizer.encode("").ids
        outputs = self._runtime.states(
            [[opening, *ids[text][start : start + WINDOW], closing] for text, start, _ in windows]
        )
        parts: list[list[np.ndarray]] = [[] for _ in texts]
        for (text, _, own), output in zip(windows, outputs, strict=True):
            parts[text].append(output[1:-1][own])
        return [
            (np.concatenate(part), [0, *accumulate(map(len, text))])
            for part, text in zip(parts, pieces, strict=True)
        ]

    def subwords(self, word: str) -> list[int]:
        """Return the model's ids for a word: at least one, even for an invisible character."""
        if word not in self._pieces:
            ids = self._ids(f" {word}")
            if word == BLANK:
                ids = next((own for own in map(self._ids, ("<mask>", "[MASK]")) if len(own) == 1), [])
            elif word in _CLOSING:  # Written with no space before it in the text that the model saw.
                ids = self._ids(word)[-1:]
            self._pieces[word] = ids or self._ids("-")
        return self._pieces[word]

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self.prepare() / "tokenizer.json"))
        if not hasattr(tokenizer, "compile"):  # Before tokenizers 1.0, which transformers may still require.
            tokenizer.no_padding()
            tokenizer.no_truncation()
            return tokenizer
        tokenizer.padding = tokenizer.truncation = None
        return tokenizer.compile()

    @cached_property
    def _runtime(self) -> Runtime:
        return Runtime(self.prepare())


def checkpoint_folder(model: str) -> Path:
    """Return the folder with the model's files, downloading them if `model` is a hub name."""
    if Path(model).is_dir():
        for name in CHECKPOINT_FILES:
            if not (Path(model) / name).is_file():
                needed = ", ".join(CHECKPOINT_FILES)
                raise VsdbError(f"{model} has no {name}. An encoder's folder needs {needed}.")
        return Path(model)

    from huggingface_hub import hf_hub_download

    try:
        paths = [Path(hf_hub_download(model, name)) for name in CHECKPOINT_FILES]
    except Exception as error:  # The hub's client raises its own, its transport's and OSError.
        raise VsdbError(
            f"The encoder {model!r} is not a folder and could not be downloaded from Hugging Face "
            f"({type(error).__name__}). Check the name and the network, or give a folder with "
            f"{', '.join(CHECKPOINT_FILES)}."
        ) from error
    return paths[0].parent


def _identity(model: str) -> str:
    """Name a model in the cache. A folder gets a new name when its weights change."""
    weights = Path(model) / "model.safetensors"
    if not weights.is_file():
        return re.sub(r"[^\w.-]+", "--", model)
    status = weights.stat()
    stamp = f"{weights.resolve()} {status.st_size} {status.st_mtime_ns}"
    return f"{Path(model).resolve().name}-{hashlib.sha256(stamp.encode()).hexdigest()[:12]}"


def _plain_spans(spans: Sequence[Span]) -> list[Span]:
    """Undo the conventions of corpora that the model never saw: `a_pesar_de`, treebank quotes."""
    texts = {}
    for words in {span.words for span in spans}:
        parts = [_QUOTES.get(word, word).replace("_", " ").split() or ["_"] for word in words]
        texts[words] = tuple(chain.from_iterable(parts)), [0, *accumulate(map(len, parts))]
    plain = []
    for span in spans:
        words, bounds = texts[span.words]
        plain.append(Span(words, bounds[span.start], bounds[span.end]))
    return plain


def _key(span: Span) -> bytes:
    text = f"{span.start} {span.end} {' '.join(span.words)}"
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).digest()


def _windows(length: int) -> Iterator[tuple[int, slice]]:
    """Yield each window's start, and the part of it that is nearer its middle than any other's."""
    start, done = 0, 0
    while start + WINDOW < length:
        yield start, slice(done - start, WINDOW * 3 // 4)
        done = start + WINDOW * 3 // 4
        start = min(start + WINDOW // 2, length - WINDOW)
    yield start, slice(done - start, None)
