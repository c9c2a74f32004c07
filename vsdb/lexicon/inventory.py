"""The senses that a lexicon gives to words."""

from __future__ import annotations

from collections.abc import Iterable

from vsdb.errors import VsdbError, unknown
from vsdb.languages import headword
from vsdb.languages.tagsets import open_class
from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.store import Store

Word = tuple[str, str]
DEFAULT_LANG = "es"


def lexicons(store: Store, lang: str | None = None) -> list[tuple[str, str, str]]:
    """The name, language and kind of each lexicon with senses. A language's default comes first."""
    rows = store.cached("lexicons", lambda: store.rows(sql("list_lexicons")))
    return [
        (name, code, kind) for name, code, kind, _, _, senses, *_ in rows if senses and lang in (None, code)
    ]


def default_lexicon(store: Store, lang: str) -> str:
    """The largest wordnet of a language, else its largest lexicon of any kind."""
    for name, _, _ in lexicons(store, lang):
        return name
    raise VsdbError(
        f"There is no lexicon for the language {lang!r}. Run `vsdb lexicon load omw --lang {lang}`."
    )


def chosen_lexicon(store: Store, lang: str, lexicon: str | None) -> str:
    """`lexicon`, once it is known to be one of the language, or else the default."""
    if lexicon is None:
        return default_lexicon(store, lang)
    names = [name for name, _, _ in lexicons(store, lang)]
    if lexicon not in names:
        raise unknown(f"lexicon of the language {lang!r} called", lexicon, names)
    return lexicon


def candidates(
    store: Store, lang: str, words: Iterable[Word], lexicon: str | None = None
) -> dict[Word, list[Sense]]:
    """The senses of each (lemma, pos), in the lexicon's order; none for a word that it lacks.

    A word that it lacks is looked up again without accents, and found if one entry alone fits.
    """
    import pyarrow as pa

    found: dict[Word, list[Sense]] = {word: [] for word in words}
    asked = list(found)
    table = pa.table(
        {
            "number": pa.array(range(len(asked)), pa.int32()),
            "lemma": pa.array([headword(lemma) for lemma, _ in asked], pa.string()),
            "pos": pa.array([open_class(pos) for _, pos in asked], pa.string()),
        }
    )
    with store.hold():
        rows = store.rows(sql("candidates"), [chosen_lexicon(store, lang, lexicon)], asked=table)
    for number, sense, lemma, pos, synsets, gloss, definition, examples, synonyms, count in rows:
        senses = found[asked[number]]
        rank = len(senses) + 1
        senses.append(
            Sense(
                sense,
                lemma,
                pos,
                rank,
                tuple(synsets),
                gloss,
                definition,
                tuple(examples),
                tuple(synonyms),
                count,
            )
        )
    return found


def multiwords(store: Store, lang: str, lexicon: str | None = None) -> dict[str, frozenset[str]]:
    """The lexicon's entries of several words, as `asma_del_heno`, each with its parts of speech."""
    name = chosen_lexicon(store, lang, lexicon)
    query = sql("multiword_entries")
    entries: dict[str, frozenset[str]] = store.cached(
        ("multiwords", name), lambda: {lemma: frozenset(tags) for lemma, tags in store.rows(query, [name])}
    )
    return entries
