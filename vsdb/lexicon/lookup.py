"""Looking up one word, for a person to read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from vsdb.errors import unknown
from vsdb.lexicon.inventory import DEFAULT_LANG, candidates, chosen_lexicon, lexicons
from vsdb.lexicon.sense import Sense
from vsdb.store import Store


def languages_of(store: Store, lexicon: str | None) -> list[str]:
    """The languages to look in: that of `lexicon`, else the store's, with Spanish first."""
    langs = {name: lang for name, lang, _ in lexicons(store)} if store.path.exists() or lexicon else {}
    if lexicon and lexicon not in langs:
        raise unknown("lexicon", lexicon, langs)
    if lexicon:
        return [langs[lexicon]]
    # English comes last, since WordNet comes along with any lexicon that links to it.
    return sorted(
        {*langs.values()} or {DEFAULT_LANG}, key=lambda lang: (lang != DEFAULT_LANG, lang == "en", lang)
    )


def senses_of(store: Store, lang: str, word: str, tags: Sequence[str], lexicon: str | None) -> list[Sense]:
    """A word's senses in these parts of speech. One that fits any comes once, with an empty `pos`."""
    with store.hold():
        found = candidates(store, lang, [(word, tag) for tag in tags], lexicon)
        senses = [sense for each in found.values() for sense in each]
        untagged = store.rows(
            "SELECT lemma, sense FROM senses WHERE lexicon = ? AND pos IS NULL AND list_contains(?, lemma)",
            [chosen_lexicon(store, lang, lexicon), [sense.lemma for sense in senses]],
        )
    shown = [replace(sense, pos="") if (sense.lemma, sense.sense) in untagged else sense for sense in senses]
    return list({(sense.lemma, sense.pos, sense.sense): sense for sense in shown}.values())


def examples_of(store: Store, lang: str, senses: Sequence[Sense]) -> dict[Sense, list[str]]:
    """Each sense's own examples, else those of its synsets in the language."""
    rows = store.rows(
        """SELECT synset, text FROM synset_examples WHERE lang = $lang AND list_contains($synsets, synset)
           UNION ALL
           SELECT synset, unnest(examples) FROM synsets WHERE $lang = 'en' AND list_contains($synsets, synset)""",
        {"lang": lang, "synsets": [synset for sense in senses for synset in sense.synsets or [sense.sense]]},
    )
    return {
        sense: list(
            sense.examples
            or dict.fromkeys(text for synset, text in rows if synset in (*sense.synsets, sense.sense))
        )
        for sense in senses
    }
