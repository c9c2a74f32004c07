"""Patterns, the sets S1 and S2, and kinds of pattern."""

from __future__ import annotations

from collections.abc import Sequence

from vsdb import corpora
from vsdb.api.base import Api
from vsdb.errors import VsdbError, unknown
from vsdb.languages import headword, language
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
        self._scope(corpus, lang, kind)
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
        """The set S1: the words that fill the _ of a pattern such as "informe de _" or "_ político"."""
        slots = self._slots(pattern, self._scope(corpus, lang, kind))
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
        slots = self._slots(pattern, self._scope(corpus, lang, kind))
        return self._set("cooccurrents", slots, corpus, lang, pos.upper(), kind, limit)

    def kinds(self) -> Result:
        """The kinds of pattern, with their schemes."""
        return self.store.query(
            "SELECT kind, family, x_symbol AS x, y_symbol AS y, schemes FROM pattern_kinds ORDER BY kind_id"
        )

    def add_kind(self, name: str, x: str, y: str, schemes: Sequence[str]) -> None:
        """Define a kind of pattern by the tags of X and Y and its schemes, and mine it from every corpus."""
        from vsdb.patterns.storing import add_kind

        add_kind(self.store, name, x, y, (schemes,) if isinstance(schemes, str) else tuple(schemes))

    def drop_kind(self, name: str) -> None:
        """Remove a kind that `add_kind` defined."""
        from vsdb.patterns.storing import drop_kind

        drop_kind(self.store, name)

    def _scope(self, corpus: str | None, lang: str | None, kind: str | None) -> str:
        """Check the arguments that choose patterns, and return the language that they mean."""

        def check() -> str:
            kinds = dict.fromkeys(
                name for row in self.store.rows("SELECT family, kind FROM pattern_kinds") for name in row
            )
            chosen = corpora.searched(self.store, corpus, lang)
            if kind is not None and kind not in kinds:
                raise unknown("kind of pattern", kind, kinds)
            return chosen[0].lang

        return self.store.cached(("pattern scope", corpus, lang, kind), check)

    def _slots(self, pattern: str, lang: str) -> list[str]:
        words = [headword(word) for word in pattern.replace(",", " , ").split()]
        if len(words) not in (2, 3):
            raise VsdbError(
                f'A pattern is two or three headwords, as in "órgano de gobierno"; {pattern!r} is not.'
            )
        relator = words[1] if len(words) == 3 else ""
        return [words[0], language(lang).contractions.get(relator, relator), words[-1]]

    def _set(self, macro: str, slots: list[str], *options: object) -> Result:
        query = f"FROM {macro}(?, ?, ?, corpus := ?, lang := ?, pos := ?, kind := ?) LIMIT ?"
        return self.store.query(query, [*slots, *options])
