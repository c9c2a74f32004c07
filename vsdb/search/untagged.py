"""The words that must be sense-tagged before a question about senses has a whole answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from vsdb.errors import VsdbError
from vsdb.queries import sql
from vsdb.result import Row
from vsdb.search import syntax
from vsdb.search.arrays import Ints, Mask, Strings, distinct, fetch
from vsdb.search.attributes import ATTRIBUTES, SENSE, TYPE, Attribute, Attributes
from vsdb.search.blocks import Block
from vsdb.search.conditions import Compiler, Labels, Test
from vsdb.search.matches import Search
from vsdb.search.predicates import Predicate
from vsdb.search.syntax import Condition, Query
from vsdb.store import Store


class _Asking(Attributes):
    """Notes the tokens whose sense is asked for, and knows none."""

    def __init__(self, store: Store, corpora: Sequence[str]) -> None:
        super().__init__(store, corpora)
        self.asked: list[tuple[Block, Ints]] = []
        self.named: set[str] | None = set()  # the senses that a token must have; None if any may matter

    def resolve(self, name: str) -> Attribute:
        return ATTRIBUTES[name] if _is_sense(name) else super().resolve(name)

    def values(self, attribute: Attribute, block: Block, places: Ints) -> Strings:
        if attribute.level != SENSE:
            return super().values(attribute, block, places)
        self.asked.append((block, places))
        return np.full(len(places), "", object)


class _Hopeful(Compiler):
    """Gives every comparison of senses the outcome that lets the query match."""

    _outcome = True

    def _compile(self, condition: Condition) -> Test | Predicate:
        if isinstance(condition, syntax.Not):
            self._outcome = not self._outcome
            compiled = super()._compile(condition)
            self._outcome = not self._outcome
            return compiled
        if isinstance(condition, syntax.Value) and _is_sense(condition.reference.attribute):
            self._note(condition)
            own = condition.reference._replace(label=None)
            asking = self._agreement(syntax.Agreement(own, own, "", False))
        elif isinstance(condition, syntax.Agreement) and any(
            _is_sense(side.attribute) for side in condition[:2]
        ):
            self._note(None)
            asking = self._agreement(condition)
        else:
            return super()._compile(condition)
        outcome = self._outcome

        def holds(block: Block, places: Ints, labels: Labels) -> Mask:
            asking.holds(block, places, labels)
            return np.full(len(places), outcome)

        return Test(holds)

    def _note(self, value: syntax.Value | None) -> None:
        attributes = self.attributes
        assert isinstance(attributes, _Asking)
        if (
            value
            and isinstance(value.operand, tuple)
            and value.reference.attribute in ("sense", "synset")
            and self._outcome
            and not (value.negated or value.flags)
            and attributes.named is not None
        ):
            attributes.named.update(value.operand)
        else:
            attributes.named = None


def _is_sense(name: str) -> bool:
    return name in ATTRIBUTES and ATTRIBUTES[name].level == SENSE


class _Probe:
    """A search in which every comparison of senses succeeds. It reads the same text as `search`."""

    def __init__(self, search: Search, keys: Sequence[str]) -> None:
        self.attributes = _Asking(search.store, search.text.corpora)
        self._search = search.again(search.query._replace(strategy="longest"))
        self._search.attributes, self._search.compiler_class = self.attributes, _Hopeful
        self._readers = [self._search.key(key.removeprefix("-")) for key in keys]
        if any(reader.attribute.level == SENSE for reader in self._readers):
            self.attributes.named = None

    def asked(self) -> Iterator[tuple[Block, Ints]]:
        """The tokens whose senses matter, in the sentences where the query could match, a block at a time."""
        for hits in self._search.hits():
            block = hits.block
            for reader in self._readers:
                reader.values(hits)
            asked = [places for asked_of, places in self.attributes.asked if asked_of is block]
            self.attributes.asked.clear()
            places = distinct(np.concatenate([np.zeros(0, np.intp), *asked]))
            yield block, places[np.isin(block.sentences(places), block.sentences(hits.first))]


def words_to_tag(
    store: Store, query: Query, keys: Sequence[str], corpus: str | None, lang: str | None
) -> dict[str, tuple[set[str], set[int]]]:
    """For each corpus, the headwords whose senses matter, and the sentences where the query could match."""
    probe = _Probe(Search(store, query, corpus, lang), keys)
    wanted: defaultdict[str, tuple[set[str], set[int]]] = defaultdict(lambda: (set(), set()))
    for block, places in probe.asked():
        names, words = (probe.attributes.values(ATTRIBUTES[n], block, places) for n in ("corpus", "headword"))
        for name, word, sentence_id in zip(names, words, block.addresses(places)[0].tolist(), strict=True):
            wanted[name][0].add(word)
            wanted[name][1].add(sentence_id)
    return wanted


def check_current(search: Search) -> None:
    """Refuse a search that needs senses of a tagged word in text that no run has seen as it is now."""
    store, corpora = search.store, list(search.text.corpora)
    words = store.cached(
        ("unsettled words", *corpora),
        lambda: store.query(sql("unsettled_words"), {"corpora": corpora}).column("word"),
    )
    if not words:
        return
    probe, types = _Probe(search, search.keys), None
    for block, places in probe.asked():
        if types is None:  # the query has been compiled by now
            names = None if probe.attributes.named is None else sorted(probe.attributes.named)
            [types] = fetch(store, sql("types_with_senses"), {"words": words, "names": names})
        if not len(types):
            return
        sentence_ids, positions = block.addresses(
            places[np.isin(probe.attributes.ids(TYPE, block, places), types)]
        )
        if len(positions) and (waiting := _waiting(store, sentence_ids, positions)):
            raise VsdbError(
                f"The senses of {waiting[1]!r} in {waiting[0]} are out of date or incomplete: text was added, "
                "its senses changed, or only another query's matches were tagged. Add --tag-senses, or run "
                "`vsdb sketch WORD --by-sense`. To use a run as it is, end the query with `by run N`."
            )


def _waiting(store: Store, sentence_ids: Ints, positions: Ints) -> Row | None:
    """The corpus and headword with the most of these tokens still to be tagged."""
    import pyarrow as pa

    asked = pa.table({"sentence_id": sentence_ids, "position": positions})
    return next(iter(store.rows(sql("untagged_tokens"), asked=asked)), None)
