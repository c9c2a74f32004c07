"""Word sketches, collocations, the thesaurus, keywords and examples, by word and by sense.

A `query` column holds the CQL that gives a row's lines: pass it to `search` with the same corpus.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vsdb import corpora
from vsdb.api.base import Api
from vsdb.arguments import Names, check_sizes, several
from vsdb.errors import VsdbError
from vsdb.result import Result
from vsdb.sketches import examples as sentences
from vsdb.sketches import senses, tables
from vsdb.sketches.sense_sample import SAMPLE, tag_sample
from vsdb.sketches.tables import WORD, Cut
from vsdb.sketches.words import find_word


class SketchesApi(Api):
    def sketch(
        self,
        word: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        family: str | None = None,
        relation: str | None = None,
        relations: int | None = 15,
        limit: int | None = 10,
        min_frequency: int = 1,
        measures: Names = (),
        sort: str = "logdice",
        by_sense: bool = False,
        runs: Sequence[int] | None = None,
        sample: int | None = SAMPLE,
        method: str = "auto",
        lexicon: str | None = None,
    ) -> Result:
        """A word's best `limit` collocates in each of its largest `relations`; None lifts either bound.

        `pos` defaults to the word's commonest. `family` is "dependency" or "sequence". `measures` adds
        "mi", "t_score" or "log_likelihood", and `sort` is one of those, "logdice" or "frequency".
        `by_sense` gives each sense its own rows, from `runs`. Without `runs` it calls `tag_word`, with `sample`,
        `method` and `lexicon`.

        >>> db.sketch("banco").column("collocate")
        ['publicar', 'subir', 'central']
        """
        check_sizes(relations=relations, limit=limit)
        found = find_word(self.store, word, pos, corpus, lang)
        cut = Cut(relation, relations, limit, min_frequency)
        if not by_sense:
            return tables.sketch(self.store, found, family, cut, several(measures), sort)
        if measures:
            raise VsdbError("A sketch by sense has logDice and no other measure.")
        runs = runs or tag_sample(self.store, found, sample, method, lexicon)
        return tables.sense_sketch(self.store, found, family, cut, sort, runs)

    def collocations(
        self,
        word: str,
        *,
        before: int = 5,
        after: int = 5,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 30,
        min_frequency: int = 1,
        measures: Names = (),
        sort: str = "logdice",
    ) -> Result:
        """The words found up to `before` and `after` tokens from a word, in its sentence. See `sketch`.

        >>> sorted(db.collocations("banco", before=0, after=1).column("collocate"))
        ['central', 'subir']
        """
        check_sizes(before=before, after=after, limit=limit)
        found = find_word(self.store, word, pos, corpus, lang)
        cut = Cut(limit=limit, min_frequency=min_frequency)
        return tables.collocations(self.store, found, (before, after), cut, several(measures), sort)

    def similar(
        self,
        word: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        family: str | None = None,
        limit: int | None = 20,
    ) -> Result:
        """The words that share a word's most salient patterns. `diff` shows what two words share."""
        check_sizes(limit=limit)
        found = find_word(self.store, word, pos, corpus, lang)
        return self.store.query(
            f"FROM similar_words({WORD}, family := $family) LIMIT $limit",
            found._asdict() | {"family": tables.checked(family), "limit": limit},
        )

    def diff(
        self,
        word: str,
        other: str | None = None,
        *,
        corpus: str | None = None,
        other_corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        family: str | None = None,
        relation: str | None = None,
        relations: int | None = 15,
        limit: int | None = 12,
        min_frequency: int = 1,
    ) -> Result:
        """The sketch of `word` in `corpus` (a) beside that of `other` in `other_corpus` (b); give either or both."""
        if other is None and other_corpus is None:
            raise VsdbError("Give a second word, or a second corpus with --other-corpus.")
        check_sizes(relations=relations, limit=limit)
        first = find_word(self.store, word, pos, corpus, lang)
        second = find_word(self.store, other or word, first.pos, other_corpus or corpus, lang)
        return tables.diff(self.store, first, second, family, Cut(relation, relations, limit, min_frequency))

    def keywords(
        self,
        corpus: str,
        reference: str,
        *,
        pos: str | None = None,
        smoothing: float = 1.0,
        limit: int | None = 50,
        min_frequency: int = 1,
    ) -> Result:
        """The words typical of `corpus` against `reference`. More `smoothing` favours commoner words."""
        check_sizes(limit=limit)
        if not smoothing > 0:
            raise VsdbError("smoothing must be above 0.")
        with self.store.hold():
            for name in (corpus, reference):
                corpora.find(self.store, name)
        return self.store.query(
            "FROM keywords(?, ?, pos := ?, smoothing := ?) WHERE frequency >= ? LIMIT ?",
            [corpus, reference, pos, smoothing, min_frequency, limit],
        )

    def examples(
        self,
        word: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 10,
        by_sense: bool = False,
        runs: Sequence[int] | None = None,
        sample: int | None = SAMPLE,
        method: str = "auto",
        lexicon: str | None = None,
    ) -> Result:
        """The best dictionary examples of a headword, or of a CQL query; with `by_sense`, of each sense of the word.

        The senses come as in `sketch`.
        """
        check_sizes(limit=limit)
        if sentences.is_query(word):
            if by_sense or pos:
                raise VsdbError(
                    'With a query, put the sense or the tag in it, as in [lemma="banco" & pos="NOUN"].'
                )
            return sentences.of_query(self.store, word, corpus, lang, limit)
        found = find_word(self.store, word, pos, corpus, lang)
        if by_sense:
            runs = runs or tag_sample(self.store, found, sample, method, lexicon)
            return senses.examples(self.store, found, runs, limit)
        return sentences.of_word(self.store, found, limit)

    def tag_word(
        self,
        word: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        sample: int | None = SAMPLE,
        method: str = "auto",
        lexicon: str | None = None,
    ) -> list[int]:
        """Sense-tag a word's sentences, or a seeded `sample` of them, and return the runs, one a corpus.

        What is stored already is not tagged again. Each corpus gives the same part of its occurrences.
        `lexicon` gives the candidate senses.
        """
        return tag_sample(self.store, find_word(self.store, word, pos, corpus, lang), sample, method, lexicon)

    def sense_shares(
        self,
        word: str,
        by: str | None = None,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        runs: Sequence[int] | None = None,
        sample: int | None = SAMPLE,
        method: str = "auto",
        lexicon: str | None = None,
    ) -> Result:
        """The share of each predicted sense of a word; `by` is "corpus", "document" or a metadata key.

        The senses are those of `runs`, or else of `tag_word` with `sample`, `method` and `lexicon`.
        """
        found = find_word(self.store, word, pos, corpus, lang)
        runs = runs or tag_sample(self.store, found, sample, method, lexicon)
        return senses.shares(self.store, found, by, runs)

    def entry(
        self,
        word: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        runs: Sequence[int] | None = None,
        sample: int | None = SAMPLE,
        method: str = "auto",
        lexicon: str | None = None,
        examples: int = 3,
        **options: Any,
    ) -> Result:
        """A row for each predicted sense of a word, with its share and lists of its `collocates` and `examples`.

        The senses come as in `sketch`, and the `options` are its others.
        """
        check_sizes(examples=examples)
        found = find_word(self.store, word, pos, corpus, lang)
        runs = runs or tag_sample(self.store, found, sample, method, lexicon)
        options = {"relations": 6, "limit": 6, **options}
        with self.store.hold():
            return senses.entry(
                senses.shares(self.store, found, None, runs),
                self.sketch(**found._asdict(), by_sense=True, runs=runs, **options),
                senses.examples(self.store, found, runs, examples),
            )
