"""Patterns, the sets S1 and S2, and kinds of pattern."""

from __future__ import annotations

from collections.abc import Sequence

from vsdb.api.base import Api
from vsdb.arguments import several
from vsdb.errors import VsdbError
from vsdb.languages import headword
from vsdb.patterns.lookup import checked_scope, slots_of
from vsdb.queries import sql
from vsdb.result import Result


class PatternsApi(Api):
    def patterns(
        self,
        word: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        kind: str | None = None,
        limit: int | None = None,
    ) -> Result:
        """The patterns that hold a word, most frequent first. `kind` is a kind or a family."""
        checked_scope(self.store, corpus, lang, kind)
        scope = {"corpus": corpus, "lang": lang, "kind": kind, "limit": limit}
        return self.store.query(sql("patterns_of_word"), {"word": headword(word), **scope})

    def substitutes(
        self,
        pattern: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str | None = None,
        kind: str | None = None,
        limit: int | None = None,
    ) -> Result:
        """The set S1: the words that fill the _ of a pattern such as "informe de _" or "_ político".

        >>> db.substitutes("informe de _").column("word")
        ['gestión']
        """
        slots = slots_of(pattern, checked_scope(self.store, corpus, lang, kind))
        if (slots[0] == "_") == (slots[2] == "_"):
            raise VsdbError('Mark the one open slot with _, as in "informe de _" or "_ de gobierno".')
        return self._set("substitutes", slots, corpus, lang, pos and pos.upper(), kind, limit)

    def cooccurrents(
        self,
        pattern: str,
        *,
        corpus: str | None = None,
        lang: str | None = None,
        pos: str = "NOUN",
        kind: str | None = None,
        limit: int | None = None,
    ) -> Result:
        """The set S2: the nouns that share a sentence with a pattern such as "órgano de gobierno"."""
        slots = slots_of(pattern, checked_scope(self.store, corpus, lang, kind))
        return self._set("cooccurrents", slots, corpus, lang, pos.upper(), kind, limit)

    def kinds(self) -> Result:
        """The kinds of pattern, with their schemes."""
        return self.store.query(
            "SELECT kind, family, x_symbol AS x, y_symbol AS y, schemes FROM pattern_kinds ORDER BY kind_id"
        )

    def add_kind(self, name: str, x: str, y: str, schemes: Sequence[str]) -> None:
        """Define a kind of pattern by the tags of X and Y and its schemes, and mine it from every corpus."""
        from vsdb.patterns.storing import add_kind

        add_kind(self.store, name, x, y, several(schemes))

    def drop_kind(self, name: str) -> None:
        """Remove a kind that `add_kind` defined."""
        from vsdb.patterns.storing import drop_kind

        drop_kind(self.store, name)

    def _set(self, macro: str, slots: list[str], *options: object) -> Result:
        query = f"FROM {macro}(?, ?, ?, corpus := ?, lang := ?, pos := ?, kind := ?) LIMIT ?"
        return self.store.query(query, [*slots, *options])
