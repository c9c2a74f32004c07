"""What someone who is finding their way around a database asks for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vsdb import corpora
from vsdb.api.base import Api
from vsdb.arguments import check_sizes
from vsdb.queries import sql
from vsdb.result import Result

if TYPE_CHECKING:
    from vsdb.sandbox import Bounded

SECONDS = 10.0
ROWS = 1000


class BrowsingApi(Api):
    def guarded_sql(self, query: str, *, seconds: float = SECONDS, limit: int = ROWS) -> Bounded:
        """Run a query that can read the database and nothing else, for at most `seconds`, in a process of its own.

        The result has at most `limit` rows, and its `more` says whether there were others. Whole and
        floating-point numbers stay numbers; other values come as text.
        """
        from vsdb import sandbox

        check_sizes(limit=limit)
        return sandbox.run(self.store, query, seconds, limit)

    def schema(self) -> Result:
        """The public tables, views and table macros, with their columns or parameters and what they hold."""
        return self.store.query(sql("public_names"))

    def words(
        self,
        word: str | None = None,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        limit: int | None = 20,
    ) -> Result:
        """The commonest headwords, or the parts of speech of one `word`, each with its frequency and query."""
        check_sizes(limit=limit)
        corpora.searched(self.store, corpus, lang)
        scope = {"word": word, "pos": pos, "corpus": corpus, "lang": lang}
        return self.store.query(sql("common_words"), scope | {"limit": limit})

    def suggestions(self, word: str, *, corpus: str | None = None, lang: str | None = None) -> list[str]:
        """The headwords that an inflected or misspelt word may stand for."""
        rows = self.store.rows(sql("headwords_like"), {"word": word, "corpus": corpus, "lang": lang})
        return [headword for (headword,) in rows]

    def sense_runs(
        self, word: str, *, corpus: str | None = None, lang: str | None = None, pos: str | None = None
    ) -> list[int]:
        """The stored runs that hold a word's latest predicted senses; with them, `sense_shares` need not tag.

        Those of `tag_matches` are left out, since a query's matches are no random sample. So are those that were
        made before the word's senses changed.
        """
        scope = {"word": word, "pos": pos, "corpus": corpus, "lang": lang}
        return self.store.query(sql("sense_runs"), scope).column("run_id")

    def pattern_queries(self, patterns: Result) -> Result:
        """A result of `patterns`, with a column `query` that holds the CQL for each row's lines."""
        if not len(patterns):
            return Result([*patterns.columns, "query"], [])
        query = "SELECT *, _cql_pattern(x, r, y, kind, 'x') AS query FROM given"
        return self.store.query(query, given=patterns.to_arrow())
