"""A stored corpus as an NLTK corpus reader."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from vsdb import corpora
from vsdb.arguments import Names, several
from vsdb.errors import VsdbError, unknown
from vsdb.reader.pages import Ints, Pages
from vsdb.reader.views import Sentences, Words
from vsdb.store import Store

WORDS = ("form", "lemma", "headword")
TAGS = ("pos", "upos", "xpos")


class CorpusReader:
    """A stored corpus, as it was when `db.reader` was called.

    Its words and sentences are NLTK's lazy sequences: they have a length, and can be sliced and read many times.
    They read the file in batches, and leave it unlocked in between. `fileids` is a document's name, or a list.
    """

    def __init__(self, store: Store, corpus: str, word: str, tag: str) -> None:
        if word not in WORDS:
            raise unknown("column of words", word, WORDS)
        if tag not in TAGS:
            raise unknown("column of tags", tag, TAGS)
        with store.hold():
            self._corpus = corpora.find(store, corpus)
            self._pages = Pages(store, self._corpus, word, tag)
            documents = store.rows(
                "SELECT name, document_id FROM documents WHERE corpus = ? ORDER BY document_id", [corpus]
            )
        self._documents: defaultdict[str, list[int]] = defaultdict(list)
        for name, document_id in documents:
            self._documents[name].append(document_id)

    def __repr__(self) -> str:
        return f"<CorpusReader of {self._corpus.corpus!r}: {self._corpus.tokens:,} words>"

    def fileids(self) -> list[str]:
        """The names of the documents, in corpus order. Documents with the same name count as one."""
        return list(self._documents)

    def words(self, fileids: Names | None = None) -> Words:
        """The words, with the punctuation."""
        return Words(self._pages, self._sentences(fileids), tagged=False)

    def sents(self, fileids: Names | None = None) -> Sentences:
        """The sentences, each a list of words."""
        return Sentences(self._pages, self._sentences(fileids), tagged=False)

    def tagged_words(self, fileids: Names | None = None) -> Words:
        """The words, each a pair of word and tag."""
        return Words(self._pages, self._sentences(fileids), tagged=True)

    def tagged_sents(self, fileids: Names | None = None) -> Sentences:
        """The sentences, each a list of pairs of word and tag."""
        return Sentences(self._pages, self._sentences(fileids), tagged=True)

    def _sentences(self, fileids: Names | None) -> Ints:
        if fileids is None:
            return np.arange(len(self._pages.lengths))
        parts = [np.arange(0)]
        for name in several(fileids):
            if name not in self._documents:
                raise VsdbError(
                    f"{self._corpus.corpus} has no document {name!r}. fileids() lists their names."
                )
            parts += map(self._pages.of_document, self._documents[name])
        return np.concatenate(parts)
