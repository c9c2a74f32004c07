"""Choosing what to disambiguate in running text: content words, and the lexicon's multiword entries."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from vsdb.languages import headword
from vsdb.lexicon.inventory import multiwords
from vsdb.methods.inventory import CONTENT, Inventory, open_class
from vsdb.methods.task import Target
from vsdb.text import Sentence


class _Span(NamedTuple):
    start: int
    length: int
    lemma: str
    pos: str


class _Multiwords:
    """Finds entries such as `llevar_a_cabo`, each word of which may be a token's form or its headword."""

    def __init__(self, entries: Mapping[str, frozenset[str]]) -> None:
        self._entries = entries
        self._prefixes = {entry[:end] for entry in entries for end, sign in enumerate(entry) if sign == "_"}

    def longest(self, sentence: Sentence, start: int) -> _Span | None:
        found, heads = None, [""]
        for index in range(start, len(sentence)):
            form, base = headword(sentence.forms[index]), sentence.headwords[index]
            # Only a content word inflects: `de las` is not the `de el` of an entry.
            spellings = dict.fromkeys((form, base) if sentence.pos[index] in CONTENT else (form,))
            joined = [head + spelling for head in heads for spelling in spellings]
            for lemma in joined if index > start else ():
                if pos := self._part_of_speech(lemma, sentence.pos[start : index + 1]):
                    found = _Span(start, index + 1 - start, lemma, pos)
                    break
            heads = [f"{lemma}_" for lemma in joined if lemma in self._prefixes]
            if not heads:
                break
        return found

    def _part_of_speech(self, lemma: str, tags: Sequence[str]) -> str | None:
        """Of an entry, if the words are tagged as it needs: a verb starts with one, and a noun holds one."""
        own, tags = self._entries.get(lemma, frozenset()), [open_class(tag) for tag in tags]
        if tags[0] in own:
            return tags[0]
        if "NOUN" in own and "NOUN" in tags and tags[0] not in ("DET", "ADP", "VERB"):
            return "NOUN"
        if any(tag in CONTENT for tag in tags) and tags[0] != "VERB":
            return next((pos for pos in ("ADV", "ADJ") if pos in own), None)
        return None


def find_targets(sentences: Sequence[Sentence], inventory: Inventory | None) -> list[Target]:
    """The content words of the sentences, in order, with their candidates; a word that the lexicon lacks has none.

    A proper noun counts where it stands alone and the lexicon has it, as `Gobierno`.
    """
    entries = None
    if inventory and inventory.kind != "corpus":
        store, lang, name = inventory.store, inventory.lang, inventory.name
        entries = store.cached(("multiword finder", name), lambda: _Multiwords(multiwords(store, lang, name)))
    spans = [(sentence, span) for sentence in sentences for span in _spans(sentence, entries)]
    found = inventory.lookup((span.lemma, open_class(span.pos)) for _, span in spans) if inventory else {}
    targets = []
    for sentence, span in spans:
        senses = found.get((span.lemma, open_class(span.pos)), ())
        if senses or span.pos != "PROPN":
            lemma, pos = (senses[0].lemma, senses[0].pos) if senses else (span.lemma, span.pos)
            targets.append(Target(sentence, span.start + 1, span.length, lemma, pos, senses))
    return targets


def _spans(sentence: Sentence, entries: _Multiwords | None) -> Iterator[_Span]:
    index, tags = 0, sentence.pos
    while index < len(sentence):
        span = entries.longest(sentence, index) if entries else None
        alone = tags[index] == "PROPN" and tags[max(index - 1, 0) : index + 2].count("PROPN") == 1
        if not span and (tags[index] in CONTENT or alone) and any(map(str.isalpha, sentence.forms[index])):
            span = _Span(index, 1, sentence.headwords[index], tags[index])
        if span:
            yield span
        index += span.length if span else 1
