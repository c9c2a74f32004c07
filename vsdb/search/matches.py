"""A query run on corpora: the one source of matches for counts, concordances and frequency lists."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from vsdb.corpora import Corpus, searched
from vsdb.errors import VsdbError, unknown
from vsdb.patterns.lookup import kind_names
from vsdb.queries import sql
from vsdb.search.arrays import Ints, Mask, changes, distinct, fetch
from vsdb.search.attributes import DOCUMENT, SENSE, Attributes
from vsdb.search.blocks import Text
from vsdb.search.conditions import Compiler
from vsdb.search.hints import WORDS, hints, occurs, quoted
from vsdb.search.keys import Key
from vsdb.search.matcher import Hits, Matcher
from vsdb.search.predicates import selected
from vsdb.search.scope import Scope
from vsdb.search.syntax import Pattern, Query, Reference, Token, Value
from vsdb.search.tags import check_tag
from vsdb.store import Store


class Search:
    """Use it inside `store.hold`. `only` keeps the matches whose keys have the values given."""

    compiler_class = Compiler

    def __init__(
        self,
        store: Store,
        query: Query,
        corpus: str | None,
        lang: str | None,
        only: Mapping[str, str] | None = None,
        text: Text | None = None,
    ) -> None:
        self.store, self.query = store, query
        self._scope = {"corpus": corpus, "lang": lang}
        self._searched = self._corpora()
        corpora = [found.corpus for found in self._searched]
        self.text = text or Text(store, corpora)
        self.attributes = Attributes(store, corpora, query.runs, self.text.keeping)
        self.keys: list[str] = []  # those that were asked for
        self._only = [(self.key(key), str(value)) for key, value in (only or {}).items()]
        self._only_values = [value for pair in self._only for value in _values(*pair)]
        self._warnings = [check_tag(value, self.attributes) for value in self._only_values]

    def again(self, query: Query) -> Search:
        """Another query on the same text. It does not count as one more search of the process."""
        return Search(self.store, query, self._scope["corpus"], self._scope["lang"], text=self.text)

    def _corpora(self) -> list[Corpus]:
        return self.store.cached(
            ("searched", *self._scope.values()), lambda: searched(self.store, *self._scope.values())
        )

    def check_unchanged(self) -> None:
        """Refuse to go on with matches that were found before the corpora changed."""
        now = {found.corpus: found.revision for found in self._corpora()}
        if any(now.get(found.corpus) != found.revision for found in self._searched):
            raise VsdbError("The corpus has changed since this search. Search again.")

    def key(self, text: str) -> Key:
        """A key that can be read from the hits. Ask for it before them."""
        self.keys.append(text)
        return Key(text, self.query.labels, self.attributes)

    @cached_property
    def _compiler(self) -> Compiler:
        return self.compiler_class(self.query, self.attributes)

    @cached_property
    def _matcher(self) -> Matcher:
        assert not isinstance(self.query.body, Pattern)
        return Matcher(self.query.body, self._compiler)

    @property
    def _lone_token(self) -> bool:
        query = self.query
        return isinstance(query.body, Token) and not (
            query.opens_sentence or query.closes_sentence or query.expanded
        )

    @property
    def total(self) -> int | None:
        """The number of matches, where it is known without reading the tokens."""
        if self._lone_token and self._matcher.exact and not self._only:
            return sum(seed.frequency for seed in self._matcher.clue or [])
        return None

    def documents(self) -> Mask:
        """The documents, by id, that the query and `only` leave to be searched."""
        documents = Scope(self.query, self.attributes).documents
        for key, value in self._only:
            if key.attribute.level == DOCUMENT:
                documents = documents & selected(
                    self.attributes, DOCUMENT, f"{key.attribute.sql} = ?", [value]
                )
        return documents

    def hits(self) -> Iterator[Hits]:
        """The matches in corpus order, a block at a time."""
        body = self.query.body
        found = self._occurrences(body) if isinstance(body, Pattern) else self._matches()
        for hits in found:
            if self.query.expanded:
                sentences = hits.block.sentences(hits.first)
                hits = hits._replace(first=hits.block.starts[sentences], last=hits.block.ends[sentences])
                hits = hits.take(changes(sentences))
            for key, value in self._only:
                hits = hits.take(key.values(hits) == value)
            if len(hits.first):
                yield hits

    def _matches(self) -> Iterator[Hits]:
        seeds = self._matcher.clue or []
        alone = self._lone_token and not (self._compiler.reads_sentences or self.keys)
        type_ids = distinct(np.concatenate([seed.type_ids for seed in seeds])) if seeds else None
        blocks = self.text.containing(type_ids, sum(seed.frequency for seed in seeds), alone)
        return map(self._matcher.match, blocks)

    def _occurrences(self, pattern: Pattern) -> Iterator[Hits]:
        constraint = self.query.constraint and self._compiler.constraint(self.query.constraint)
        kinds = kind_names(self.store)
        if pattern.kind is not None and pattern.kind not in kinds:
            raise unknown("kind of pattern", pattern.kind, kinds)
        parameters = {**pattern._asdict(), **self._scope}
        sentence_ids, x, y = fetch(self.store, sql("pattern_matches"), parameters)
        for _, hits in self.locate(np.stack([sentence_ids, np.minimum(x, y), np.maximum(x, y), x, y])):
            yield hits.take(constraint.holds(hits.block, hits.first, hits.anchors)) if constraint else hits

    def addresses(self, hits: Hits) -> Ints:
        """A column for each match: its sentence id, and the positions of its first, last and labelled tokens."""
        sentence_ids, first = hits.block.addresses(hits.first)
        others = (
            np.where(places != 0, places - hits.first + first, 0)
            for places in (hits.last, *hits.labels.values())
        )
        return np.stack([sentence_ids, first, *others], dtype=np.int32)

    def locate(self, addresses: Ints) -> Iterator[tuple[Ints, Hits]]:
        """The matches at those addresses, a block at a time, with their indices among them."""
        sentence_ids = addresses[0]
        for block in self.text.holding(sentence_ids):
            index = np.flatnonzero(
                (block.sentence_ids[0] <= sentence_ids) & (sentence_ids <= block.sentence_ids[-1])
            )
            first, last, *labels = (block.places(sentence_ids[index], row[index]) for row in addresses[1:])
            yield index, Hits(block, first, last, dict(zip(self.query.labels, labels, strict=True)))

    @cached_property
    def warnings(self) -> list[str]:
        """What to say of the tags and metadata that the search names and the corpora lack, once it has run."""
        found = [*self._compiler.warnings, *self._warnings, *self._hints(words=False)]
        return [text for text in dict.fromkeys(found) if text]

    @cached_property
    def hints(self) -> list[str]:
        """The warnings, and the same for words. That reads the whole vocabulary, so it waits to be asked for."""
        with self.store.hold():
            return [*self.warnings, *dict.fromkeys(self._hints(words=True))]

    def _hints(self, words: bool) -> Iterator[str]:
        for value, fitting in self._compiler.comparisons().items():
            if (value.reference.attribute in WORDS) == words:
                yield from hints(value, fitting, self.attributes)
        for value in self._only_values:
            if (value.reference.attribute in WORDS) == words:
                yield from hints(value, occurs(value, self.attributes), self.attributes)

    @property
    def note(self) -> str | None:
        """What a reader must be told of the results, once they are found."""
        if not self.attributes.predicted_by:
            return None
        return f"Senses are predicted, by {' and '.join(self.attributes.predicted_by)}; an untagged word has none."


def _values(key: Key, wanted: str) -> list[Value]:
    """The comparisons that a pair of `only` implies. A key joins the values of several tokens with spaces."""
    level = key.attribute.level
    if level == SENSE or (key.name in WORDS and " " in wanted):  # a word may have spaces of its own
        return []
    strings = [wanted] if level == DOCUMENT else wanted.split()
    reference = Reference(None, key.name, 0)
    return [Value(reference, "in", (text,), key.flags, text=quoted(text)) for text in dict.fromkeys(strings)]
