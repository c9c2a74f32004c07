"""CQL search: counts, concordances and frequency lists."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from vsdb import corpora
from vsdb.api.base import Api
from vsdb.arguments import Names, check_sizes, several
from vsdb.result import Result
from vsdb.wsd.sizes import BATCH_SIZE

if TYPE_CHECKING:
    from vsdb.search.concordance import Concordance
    from vsdb.search.frequencies import Frequencies


class SearchApi(Api):
    def search(
        self,
        query: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        only: Mapping[str, str] | None = None,
        context: int | None = 8,
        show: Names = (),
        sort: Names = (),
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

        >>> lines = db.search('[lemma="banco"]', context=2)
        >>> lines.total, lines.column("match"), lines.column("right")
        (2, ['banco', 'bancos'], ['central publica', 'suben los'])
        """
        from vsdb.search.concordance import concordance
        from vsdb.search.running import searching

        check_sizes(context=context, sample=sample, seed=seed, limit=limit, offset=offset)
        with searching(self.store, query, corpus, lang, only) as search:
            return concordance(
                search, context=context, show=several(show), sort=several(sort),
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
        """The number of matches of a CQL query.

        >>> db.count('[pos="NOUN"] [pos="ADJ"]')
        2
        """
        from vsdb.search.running import searching

        with searching(self.store, query, corpus, lang, only) as search:
            return search.total or sum(len(hits.first) for hits in search.hits())

    def frequencies(
        self,
        query: str,
        by: Names = "word",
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

        >>> db.frequencies('[pos="NOUN"]', "lemma", min_frequency=2)
        lemma    frequency  share  per_million
        -------  ---------  -----  -----------
        banco            2  0.286   100000.000
        informe          2  0.286   100000.000
        """
        from vsdb.search.frequencies import frequencies
        from vsdb.search.running import searching

        check_sizes(limit=limit)
        with searching(self.store, query, corpus, lang, only) as search:
            return frequencies(search, several(by), min_frequency, limit, show_tokens)

    def attributes(self, *, corpus: str | None = None, lang: str | None = None) -> Result:
        """The tags, features, relations and metadata that queries can use: a row a value, with a query for it."""
        corpora.searched(self.store, corpus, lang)
        return self.store.query("FROM attribute_values(corpus := ?, lang := ?)", [corpus, lang])

    def tag_matches(
        self,
        query: str,
        keys: Names = (),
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
            wanted = words_to_tag(self.store, parse(query), several(keys), corpus, lang)
            lang = corpora.searched(self.store, corpus, lang)[0].lang
        engine, pool = Disambiguator(self.store, lang, Choice(method), lexicon), Pool(BATCH_SIZE)
        return [
            tag_corpus(engine, name, pool, words, sentences=sentences, kind="search")
            for name, (words, sentences) in wanted.items()
        ]
