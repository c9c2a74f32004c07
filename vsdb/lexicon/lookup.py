"""Looking up one word, for a person to read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from vsdb.errors import unknown
from vsdb.languages import headword
from vsdb.lexicon.inventory import DEFAULT_LANG, candidates, lexicons
from vsdb.lexicon.sense import Sense
from vsdb.progress import log
from vsdb.queries import sql
from vsdb.store import Store


def look_up(
    store: Store, word: str, tags: Sequence[str], lang: str | None, lexicon: str | None
) -> tuple[str, str, list[Sense]] | None:
    """The first lexicon that has a word, its language, and the word's senses in these parts of speech.

    Spanish comes first, and English last, since WordNet comes along with any lexicon that links to it.
    """
    choices = {name: code for name, code, _ in lexicons(store, lang)}
    if lexicon and lexicon not in choices:
        raise unknown("lexicon", lexicon, choices)
    order = sorted(choices, key=lambda name: (choices[name] != DEFAULT_LANG, choices[name] == "en"))
    for name in [lexicon] if lexicon else order:
        if senses := _senses(store, choices[name], word, tags, name):
            return name, choices[name], senses
    log.info("%r is not in %s. Give its lemma, or another --lang.", word, lexicon or ", ".join(order))
    return None


def _senses(store: Store, lang: str, word: str, tags: Sequence[str], lexicon: str) -> list[Sense]:
    """A sense that fits any part of speech comes once, with an empty `pos`."""
    found = candidates(store, lang, [(word, tag) for tag in tags], lexicon)
    senses = [sense for each in found.values() for sense in each]
    exact = [sense for sense in senses if sense.lemma == headword(word)]
    untagged = store.rows(
        "SELECT lemma, sense FROM senses WHERE lexicon = ? AND pos IS NULL AND list_contains(?, lemma)",
        [lexicon, [sense.lemma for sense in senses]],
    )
    shown = [
        replace(sense, pos="") if (sense.lemma, sense.sense) in untagged else sense
        for sense in exact or senses
    ]
    return list({(sense.lemma, sense.pos, sense.sense): sense for sense in shown}.values())


def examples_of(store: Store, lang: str, senses: Sequence[Sense]) -> dict[Sense, list[str]]:
    """Each sense's own examples, else those of its synsets in the language."""
    rows = store.rows(
        sql("synset_examples"),
        {"lang": lang, "synsets": [synset for sense in senses for synset in sense.synsets or [sense.sense]]},
    )
    return {
        sense: list(
            sense.examples
            or dict.fromkeys(text for synset, text in rows if synset in (*sense.synsets, sense.sense))
        )
        for sense in senses
    }
