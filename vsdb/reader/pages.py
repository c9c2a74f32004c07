"""A corpus's sentences by their number in it, read from the file a page at a time."""

from __future__ import annotations

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vsdb import corpora
from vsdb.queries import sql
from vsdb.store import Store

Ints = NDArray[np.int64]
Page = tuple[list[str], list[str | None]]  # words and tags
PAGE_TOKENS = 100_000
_KEPT = 4  # pages


class Pages:
    """The length of each sentence, and the words of the last pages that were read. Any thread can use it."""

    def __init__(self, store: Store, corpus: corpora.Corpus, word: str, tag: str) -> None:
        index = store.arrow(sql("reader_sentences"), [corpus.corpus])
        self._ids, self._documents, self.lengths = (column.to_numpy() for column in index.columns)
        self._starts = np.cumsum(self.lengths, dtype=np.int64) - self.lengths
        self._corpus, self._query = corpus, sql("reader_tokens").format(word=word, tag=tag)
        # gensim reads in a thread of its own, and a store cannot serve two threads at once.
        self._store, self._lock = Store(store.path, store.memory_limit, store.wait), threading.Lock()
        self._kept: dict[int, tuple[int, Page]] = {}

    def of_document(self, document_id: int) -> Ints:
        """The numbers of a document's sentences."""
        bounds = np.array([document_id, document_id + 1], self._documents.dtype)
        return np.arange(*np.searchsorted(self._documents, bounds).tolist())

    def sentence(self, number: int, tagged: bool) -> list[Any]:
        """The words of a sentence, or pairs of word and tag."""
        start = int(self._starts[number])
        offset, (words, tags) = self._page(start // PAGE_TOKENS)
        own = slice(start - offset, start - offset + int(self.lengths[number]))
        return list(zip(words[own], tags[own], strict=True)) if tagged else words[own]

    def _page(self, page: int) -> tuple[int, Page]:
        """The sentences that start in a page, after the number of tokens before them."""
        with self._lock:
            self._kept[page] = found = self._kept.pop(page, None) or self._read(page)
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]
            return found

    def _read(self, page: int) -> tuple[int, Page]:
        first, end = np.searchsorted(self._starts, [page * PAGE_TOKENS, (page + 1) * PAGE_TOKENS])
        span = {
            "corpus": self._corpus.corpus,
            "first": int(self._ids[first]),
            "last": int(self._ids[end - 1]),
        }
        with self._store.hold():
            corpora.check_still_there(self._store, self._corpus, "it was being read")
            tokens = self._store.arrow(self._query, span)
        return int(self._starts[first]), (tokens[0].to_pylist(), tokens[1].to_pylist())
