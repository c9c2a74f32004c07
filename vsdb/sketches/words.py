"""The word that a sketch is about."""

from __future__ import annotations

from typing import NamedTuple

from vsdb.corpora import searched
from vsdb.errors import VsdbError
from vsdb.progress import log
from vsdb.queries import sql
from vsdb.store import Store

_MINOR = 0.05  # of a word's occurrences; a part of speech with fewer is not worth a notice


class Headword(NamedTuple):
    """A headword in one part of speech. The fields are arguments of the macros."""

    word: str
    pos: str
    corpus: str | None
    lang: str | None


def find_word(store: Store, word: str, pos: str | None, corpus: str | None, lang: str | None) -> Headword:
    """The word in that part of speech, else in its commonest; or an error that suggests headwords."""
    scope = {"word": word, "corpus": corpus, "lang": lang}
    with store.hold():
        place = ", ".join(found.corpus for found in searched(store, corpus, lang))
        rows = store.rows(sql("word_uses"), scope)
        if not rows:
            like = [headword for (headword,) in store.rows(sql("headwords_like"), scope)]
            advice = f"Try: {', '.join(like)}." if like else "Give its dictionary form."
            raise VsdbError(f"The headword {word!r} does not occur in {place}. {advice}")
    counts = {tag: frequency for _, tag, frequency in rows}
    chosen = pos.upper().replace("PROPN", "NOUN") if pos else rows[0][1]
    if chosen not in counts:
        raise VsdbError(f"In {place}, {word!r} is never {chosen}. Choose --pos from: {', '.join(counts)}.")
    others = [tag for tag, n in counts.items() if tag != chosen and n >= _MINOR * sum(counts.values())]
    if others and not pos:
        log.info("Taking %r as %s; --pos can also be %s.", word, chosen, " or ".join(others))
    return Headword(rows[0][0], chosen, corpus, lang)
