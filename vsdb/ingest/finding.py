"""Finding a labelled word again by its sentence, in a corpus that may be numbered and tokenised anew."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import pyarrow as pa

from vsdb.queries import sql
from vsdb.store import Store
from vsdb.text import Sentence, read_sentences

_SPACES = re.compile(r"[\s_]+")
_MOST_SOUGHT = 10_000  # each is compared with every sentence that has its word
_WORD = re.compile(r"\w(.*\w)?")  # without the punctuation that a tokeniser may leave on it


class Quote(NamedTuple):
    """A sentence's text with no spaces, and the slice of a word in it."""

    text: str
    start: int
    end: int

    @staticmethod
    def of(left: str, word: str, right: str) -> Quote:
        left, word, right = (_SPACES.sub("", part) for part in (left, word, right))
        start, end = found.span() if (found := _WORD.search(word)) else (0, len(word))
        return Quote(left + word + right, len(left) + start, len(left) + end)

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    def respelled(self, text: str) -> Quote | None:
        """The same word in another spelling of the sentence, such as one with `del` for `de el`."""
        if text == self.text:
            return self
        ours, theirs = (list(_starts(self.word, each)) for each in (self.text, text))
        if len(ours) != len(theirs):
            return None
        start = theirs[ours.index(self.start)]
        return Quote(text, start, start + len(self.word))


class Wanted(NamedTuple):
    """A word to find, in each known spelling of its sentence."""

    quotes: tuple[Quote, ...]
    lemma: str


class Spot(NamedTuple):
    """Some tokens of the store, with their sentence's document and its number there."""

    sentence_id: int
    position: int
    length: int
    document: str
    number: int


class _Text:
    """Sentences as one text with no spaces."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        tokens = [(s.sentence_id or 0, n, form) for s in sentences for n, form in enumerate(s.forms, 1)]
        forms = [_SPACES.sub("", form) for *_, form in tokens]
        self._tokens, self.text = tokens, "".join(forms)
        self._starts = [0, *accumulate(map(len, forms))]

    def quote(self, position: int, length: int) -> Quote:
        start, end = (
            self._starts[min(at, len(self._tokens))] for at in (position - 1, position - 1 + length)
        )
        return Quote.of(self.text[:start], self.text[start:end], self.text[end:])

    def tokens(self, start: int, end: int) -> tuple[int, int, int]:
        """The sentence, position and length of the tokens that cover a slice."""
        first, last = (bisect_right(self._starts, at) - 1 for at in (start, end - 1))
        sentence_id, position, _ = self._tokens[first]
        return sentence_id, position, sum(token[0] == sentence_id for token in self._tokens[first : last + 1])


def describe(
    store: Store, corpus: str, places: Collection[tuple[int, int, int, str]]
) -> Iterator[tuple[Spot, Wanted]]:
    """For each sentence id, position, length and lemma: where it is now, and how to find it again."""
    sentences = _read(store, corpus, {place[0] for place in places})
    for sentence_id, position, length, lemma in places:
        text, document, number, written = sentences[sentence_id]
        quote = text.quote(position, length)
        other = quote.respelled(written) if written and quote.word else None
        quotes = tuple(dict.fromkeys([quote, other or quote]))
        yield Spot(sentence_id, position, length, document, number), Wanted(quotes, lemma)


def in_sentences(store: Store, corpus: str, wanted: Collection[Wanted]) -> dict[Wanted, list[Spot]]:
    """Where each word stands in a sentence that has just its text."""
    by_text: defaultdict[str, list[tuple[Wanted, Quote]]] = defaultdict(list)
    for each in set(wanted):
        for quote in each.quotes if each.quotes[0].word else ():
            by_text[quote.text].append((each, quote))
    found: dict[Wanted, dict[Spot, None]] = {each: {} for each in wanted}
    rows = [
        {"text": text, "word": quote.word, "lemma": each.lemma}
        for text, own in by_text.items()
        for each, quote in own
    ]
    table = pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(("text", "word", "lemma"), pa.string())))
    ids = [row[0] for row in store.rows(sql("sentences_with_text"), {"corpus": corpus}, wanted=table)]
    for _, (text, document, number, written) in sorted(_read(store, corpus, ids).items()):
        for each, quote in (*by_text.get(text.text, ()), *by_text.get(written, ())):
            if own := quote.respelled(text.text):
                found[each][Spot(*text.tokens(own.start, own.end), document, number)] = None
    return {each: list(spots) for each, spots in found.items()}


def likely_documents(store: Store, corpus: str, wanted: Sequence[Wanted]) -> list[tuple[int, str]]:
    """Pairs of an index into `wanted` and a document where that word's sentence seems to be split or joined."""
    rows = [{"n": n, "text": q.text, "word": q.word} for n, each in enumerate(wanted) for q in each.quotes]
    if not 0 < len(wanted) <= _MOST_SOUGHT:
        return []
    return store.rows(sql("documents_with_pieces"), {"corpus": corpus}, wanted=pa.Table.from_pylist(rows))


def in_document(store: Store, corpus: str, name: str, wanted: Collection[Wanted]) -> dict[Wanted, list[Spot]]:
    """Where each word stands in the running text of a document, whose sentences may now end elsewhere."""
    rows = store.rows(sql("document_sentences"), [corpus, name])
    text = _Text(read_sentences(store, (row[0] for row in rows)).values() if rows else ())
    found: dict[Wanted, list[Spot]] = {each: [] for each in wanted}
    for each, spots in found.items():
        for quote in each.quotes if each.quotes[0].word else ():
            for at in _starts(quote.text, text.text):
                sentence_id, position, length = text.tokens(at + quote.start, at + quote.end)
                spots.append(Spot(sentence_id, position, length, name, sentence_id - rows[0][0]))
    return found


def _read(store: Store, corpus: str, ids: Collection[int]) -> dict[int, tuple[_Text, str, int, str]]:
    """Each sentence's tokens, document, number there, and its source's own text if there is one."""
    if not ids:
        return {}
    sentences, wanted = read_sentences(store, ids), pa.table({"sentence_id": pa.array(ids, pa.int32())})
    return {
        sentence_id: (_Text([sentences[sentence_id]]), document, number, _SPACES.sub("", written or ""))
        for sentence_id, document, number, written in store.rows(
            sql("sentence_places"), {"corpus": corpus}, wanted=wanted
        )
    }


def _starts(part: str, text: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)
