"""Reading the arguments of a look-up of patterns."""

from vsdb import corpora
from vsdb.errors import VsdbError, unknown
from vsdb.languages import headword, language
from vsdb.store import Store


def kind_names(store: Store) -> list[str]:
    """The names of the families and kinds of pattern."""
    rows = store.rows("SELECT family, kind FROM pattern_kinds")
    return list(dict.fromkeys(name for row in rows for name in row))


def checked_scope(store: Store, corpus: str | None, lang: str | None, kind: str | None) -> str:
    """Check the arguments that choose patterns, and return the language that they mean."""

    def check() -> str:
        chosen = corpora.searched(store, corpus, lang)
        if kind is not None and kind not in kind_names(store):
            raise unknown("kind of pattern", kind, kind_names(store))
        return chosen[0].lang

    return store.cached(("pattern scope", corpus, lang, kind), check)


def slots_of(pattern: str, lang: str) -> list[str]:
    """X, R and Y of a pattern as a user writes it. R is empty in a pattern of two words."""
    words = [headword(word) for word in pattern.replace(",", " , ").split()]
    if len(words) not in (2, 3):
        raise VsdbError(
            f'A pattern is two or three headwords, as in "órgano de gobierno"; {pattern!r} is not.'
        )
    relator = words[1] if len(words) == 3 else ""
    return [words[0], language(lang).contractions.get(relator, relator), words[-1]]
