"""Where candidate senses come from: a lexicon, or else the labels of a corpus."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from vsdb.errors import VsdbError, unknown
from vsdb.languages import folded
from vsdb.languages.tagsets import CONTENT, open_class
from vsdb.lexicon.inventory import Word, candidates, default_lexicon, lexicons
from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.store import Store


def likely_language(store: Store, lexicon: str | None) -> str:
    """That of the lexicon or corpus named, else the store's only language, else Spanish."""
    if not store.path.exists():
        return "es"
    languages: dict[str, str] = dict(store.rows("SELECT corpus, lang FROM corpora"))
    named = {name: lang for name, lang, _ in lexicons(store)}
    if lexicon and lexicon in languages | named:
        return (languages | named)[lexicon]
    found = set(languages.values()) or set(named.values())
    return "es" if len(found) != 1 else found.pop()


def labelled_corpora(store: Store, lang: str) -> list[str]:
    return store.query(sql("labelled_corpora"), [lang]).column("corpus")


@dataclass(frozen=True)
class Fit:
    """How a corpus's labels fit the lexicon that suits them best."""

    lexicon: str
    by_id: bool  # whether they are its sense ids, and not just linked to it through synsets
    unmatched: frozenset[str]  # the parts of speech that are labelled in some other inventory


def fits(store: Store, lang: str) -> dict[str, Fit]:
    """The fit of each labelled corpus that any lexicon suits."""
    found: dict[str, Fit] = store.cached(("lexicon fits", lang), lambda: _fits(store, lang))
    return found


def _fits(store: Store, lang: str) -> dict[str, Fit]:
    counts: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    unmatched: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    rows = store.rows(sql("lexicon_fit"), {"lang": lang})
    for corpus, pos, lexicon, labels, linked, by_id, matched, known in rows:
        # A few ids can agree by chance, so the lexicon must know a fair share of the words, and match those.
        if matched * 4 > labels or (matched * 2 > known and known * 10 > labels):
            counts[corpus][lexicon].update(matched=matched, by_id=by_id)
        elif linked * 2 <= labels:
            unmatched[corpus, lexicon].add(pos)
    found = {}
    for corpus, tallies in counts.items():
        usual = default_lexicon(store, lang)
        *_, lexicon = max((c["matched"], c["by_id"], name == usual, name) for name, c in tallies.items())
        by_id = tallies[lexicon]["by_id"] * 2 > tallies[lexicon]["matched"]
        found[corpus] = Fit(lexicon, by_id, frozenset(unmatched[corpus, lexicon]))
    return found


def own_senses(labels: Iterable[tuple[Word, str]], at_least: int = 1) -> dict[Word, list[Sense]]:
    """The inventory that labels imply, in the order of their names, so as to hide their frequency."""
    names = defaultdict(list)
    for (word, name), count in Counter(labels).items():
        if count >= at_least:
            names[word].append(name)
    return {
        word: [Sense(name, *word, rank) for rank, name in enumerate(sorted(own, key=_natural), 1)]
        for word, own in names.items()
    }


def _natural(name: str) -> tuple[list[str], str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)], name


def matching(senses: Sequence[Sense], names: Iterable[str], synsets: Iterable[str]) -> tuple[str, ...]:
    """The candidates that a label means: those that it names, else those that stand for its synsets."""
    named = {folded(name) for name in names}
    return tuple(sense.sense for sense in senses if folded(sense.sense) in named) or tuple(
        sense.sense for sense in senses if not set(sense.synsets).isdisjoint(synsets)
    )


@dataclass(frozen=True)
class Inventory:
    """A lexicon of the store, or a labelled corpus standing in for one."""

    store: Store
    lang: str
    name: str
    kind: str  # that of the lexicon, or "corpus"

    @staticmethod
    def named(store: Store, lang: str, name: str | None) -> Inventory:
        """The lexicon or labelled corpus of this name; by default, the language's usual lexicon."""
        name = name or default_lexicon(store, lang)
        kinds = {lexicon: kind for lexicon, _, kind in lexicons(store, lang)}
        if name not in kinds:
            kinds |= {corpus: "corpus" for corpus in labelled_corpora(store, lang) if corpus not in kinds}
        if name not in kinds:
            raise VsdbError(f"{unknown('lexicon', name, kinds)} `vsdb lexicon load --lang {lang}` adds one.")
        return Inventory(store, lang, name, kinds[name])

    def senses(self, words: Iterable[Word]) -> Mapping[Word, Sequence[Sense]]:
        """The candidates of those words that have any."""
        if self.kind != "corpus":
            found = candidates(self.store, self.lang, set(words), self.name)
            return {word: senses for word, senses in found.items() if senses}
        rows = self.store.rows(
            "SELECT lemma, pos, unnest(senses) FROM instances WHERE corpus = ?", [self.name]
        )
        own = own_senses(((lemma, open_class(pos)), sense) for lemma, pos, sense in rows)
        return {word: own[word] for word in words if word in own}

    def lookup(self, words: Iterable[Word]) -> Mapping[Word, Sequence[Sense]]:
        """`senses`, forgiving the tagger where a small lexicon has a lemma under one part of speech only."""
        words = set(words)
        if self.kind == "wordnet":
            return self.senses(words)
        found = self.senses((lemma, pos) for lemma, _ in words for pos in CONTENT)
        entries = {
            word: [found[word[0], pos] for pos in CONTENT if (word[0], pos) in found] for word in words
        }
        only = {
            word: own[0] for word, own in entries.items() if len(own) == 1 or (own and word[1] not in CONTENT)
        }
        return only | {word: found[word] for word in words if word in found}
