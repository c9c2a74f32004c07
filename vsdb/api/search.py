"""CQL search: counts, concordances and frequency lists."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from vsdb import corpora
from vsdb.api.senses import BATCH_SIZE, SensesApi
from vsdb.errors import VsdbError
from vsdb.progress import log
from vsdb.result import Result

if TYPE_CHECKING:
    from vsdb.search.concordance import Concordance
    from vsdb.search.frequencies import Frequencies
    from vsdb.search.matches import Search

Keys = str | Sequence[str]


class SearchApi(SensesApi):
    def search(
        self,
        query: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        only: Mapping[str, str] | None = None,
        context: int | None = 8,
        show: Keys = (),
        sort: Keys = (),
        sample: int | None = None,
        seed: int = 0,
        limit: int | None = None,
        offset: int = 0,
    ) -> Concordance:
        """The concordance of a CQL query; its `total` counts all matches.

        A key is an attribute of the whole match ("lemma"), of a token ("target.pos", "match[-1].word"), of the
        context ("left", "right") or of the document ("text_year"). `only` keeps the matches whose keys have
        the values given, as in a row of `frequencies`. `sample` draws so many matches; `sort` orders them,
        backwards for a key that starts with "-"; `limit` and `offset` cut a page. `show` adds a column for each
        key. `context` is in words, or None for the whole sentence.
        """
        from vsdb.search.concordance import concordance

        check_sizes(context=context, sample=sample, seed=seed, limit=limit, offset=offset)
        with self._search(query, corpus, lang, only) as search:
            return concordance(
                search, context=context, show=listed(show), sort=listed(sort),
                sample=sample, seed=seed, limit=limit, offset=offset,
            )  # fmt: skip

    def count(
        self,
        query: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        only: Mapping[str, str] | None = None,
    ) -> int:
        """The number of matches of a CQL query."""
        with self._search(query, corpus, lang, only) as search:
            return search.total or sum(len(hits.first) for hits in search.hits())

    def frequencies(
        self,
        query: str,
        by: Keys = "word",
        *,
        corpus: str | None = None,
        lang: str | None = None,
        only: Mapping[str, str] | None = None,
        min_frequency: int = 1,
        limit: int | None = None,
        show_tokens: bool = False,
    ) -> Frequencies:
        """The matches of a CQL query, counted by keys as in `search`.

        `share` is of all matches. `per_million` is of the tokens searched: those of the documents that the query
        and `only` leave in, and that have the row's metadata. `show_tokens` adds that number as a last column.
        A row's lines are `search(query, only={key: value, ...})`.
        """
        from vsdb.search.frequencies import frequencies

        check_sizes(limit=limit)
        with self._search(query, corpus, lang, only) as search:
            return frequencies(search, listed(by), min_frequency, limit, show_tokens)

    def attributes(self, *, corpus: str | None = None, lang: str | None = None) -> Result:
        """The tags, features, relations and metadata that queries can use: a row a value, with a query for it."""
        corpora.searched(self.store, corpus, lang)
        return self.store.query("FROM attribute_values(corpus := ?, lang := ?)", [corpus, lang])

    def tag_matches(
        self,
        query: str,
        keys: Keys = (),
        *,
        corpus: str | None = None,
        lang: str | None = None,
        method: str = "auto",
        lexicon: str | None = None,
    ) -> list[int]:
        """Sense-tag the words whose senses a query, or keys on its matches, would look at; return the runs."""
        from vsdb.search.parser import parse
        from vsdb.search.untagged import words_to_tag
        from vsdb.wsd.disambiguator import Disambiguator
        from vsdb.wsd.registry import Choice
        from vsdb.wsd.sense_tagging import Pool, tag_corpus

        with self.store.hold():
            wanted = words_to_tag(self.store, parse(query), listed(keys), corpus, lang)
            lang = corpora.searched(self.store, corpus, lang)[0].lang
        engine, pool = Disambiguator(self.store, lang, Choice(method), lexicon), Pool(BATCH_SIZE)
        return [
            tag_corpus(engine, name, pool, words, sentences=sentences, kind="search")
            for name, (words, sentences) in wanted.items()
        ]

    @contextmanager
    def _search(
        self, query: str, corpus: str | None, lang: str | None, only: Mapping[str, str] | None = None
    ) -> Iterator[Search]:
        from vsdb.search.matches import Search
        from vsdb.search.parser import parse

        parsed = parse(query)
        with self.store.hold():
            search = Search(self.store, parsed, corpus, lang, only)
            yield search
            if search.attributes.predicted_by and not parsed.runs:
                from vsdb.search.untagged import check_current

                check_current(self.store, parsed, search.keys, corpus, lang)
            for hint in search.hints if log.isEnabledFor(logging.INFO) else search.warnings:
                log.log(logging.WARNING if hint in search.warnings else logging.INFO, "%s", hint)
        if search.note:
            log.info("%s", search.note)


def listed(keys: Keys) -> list[str]:
    """One key or several, as a list."""
    return [keys] if isinstance(keys, str) else list(keys)


def check_sizes(**sizes: int | None) -> None:
    """Refuse a negative size."""
    for name, size in sizes.items():
        if size is not None and size < 0:
            raise VsdbError(f"{name} cannot be negative.")
