"""Choosing what to disambiguate in running text: content words, and the lexicon's multiword entries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vsdb.languages import Language, headword, language
from vsdb.languages.plurals import singulars
from vsdb.languages.tagsets import CONTENT, open_class
from vsdb.lexicon.inventory import Word, multiwords
from vsdb.text import Sentence
from vsdb.wsd.inventory import Inventory
from vsdb.wsd.task import Target

_FIXED = frozenset(["fixed", "prt", "compound:prt"])  # the relations inside a set phrase or a phrasal verb
_CONFUSED = {"NOUN": "ADJ", "ADJ": "NOUN"}  # by taggers
_CLITIC_REACH = 3  # words before a verb: se le ha dado


class _Span(NamedTuple):
    start: int
    length: int
    lemma: str
    pos: str


class _Multiwords:
    """Finds entries such as `llevar_a_cabo`, each word of which may be a token's form or its headword."""

    def __init__(self, inventory: Inventory) -> None:
        self._entries = multiwords(inventory.store, inventory.lang, inventory.name)
        self._prefixes = {
            entry[:end] for entry in self._entries for end, sign in enumerate(entry) if sign == "_"
        }
        self._language, self._wordnet = language(inventory.lang), inventory.kind == "wordnet"
        fused = self._language.contractions
        parts = [prefix.rpartition("_") for prefix in self._prefixes]
        self._prefixes.update(head + sign + fused[last] for head, sign, last in parts if last in fused)

    def longest(self, sentence: Sentence, start: int) -> _Span | None:
        found, heads = None, [""]
        for index in range(start, len(sentence)):
            joined = [head + spelling for head in heads for spelling in self._spellings(sentence, index)]
            if sentence.pos[index] == "DET" and index > start:
                joined += self._contracted(heads, sentence.forms[index].lower())
            for lemma in joined:
                if lemma in self._entries and (
                    pos := self._part_of_speech(lemma, sentence, start, index + 1)
                ):
                    found = _Span(start, index + 1 - start, lemma, pos)
                    break
            heads = [f"{lemma}_" for lemma in joined if lemma in self._prefixes]
            if not heads:
                break
        return found

    def _spellings(self, sentence: Sentence, index: int) -> Iterator[str]:
        """Only a content word inflects: `de las` is not the `de el` of an entry."""
        form, lemma = headword(sentence.forms[index]), sentence.headwords[index]
        if sentence.pos[index] == "VERB":
            before = sentence.feats[max(index - _CLITIC_REACH, 0) : index + 1]
            if any("Reflex=Yes" in feats for feats in before if feats):
                yield from (lemma + ending for ending in self._language.pronominal_endings)
        if sentence.pos[index] in CONTENT and lemma != form:
            yield lemma
        yield form
        if form in self._language.contractions:
            yield self._language.contractions[form]

    def _contracted(self, heads: Sequence[str], article: str) -> list[str]:
        """`orden_del` from `orden_de_` and `el`, for treebanks that split contractions."""
        return [
            head.removesuffix(f"{preposition}_") + contraction
            for contraction, preposition in self._language.contractions.items()
            for head in heads
            if f"_{head}".endswith(f"_{preposition}_") and contraction[-len(article) + 1 :] == article[1:]
        ]

    def _part_of_speech(self, lemma: str, sentence: Sentence, start: int, end: int) -> str | None:
        """That of an entry, if these words are tagged as it needs."""
        own, tags = self._entries[lemma], [open_class(tag) for tag in sentence.pos[start:end]]
        # A wordnet has `llegar_a` and `en_un_banco` (aground), which would hide their one content word.
        if self._wordnet and end - start > 1 and sum(tag in CONTENT for tag in tags) < 2:
            after_noun = start > 0 and sentence.pos[start - 1] == "NOUN"
            adverbial = "ADV" in own and len(tags) == 2 and tags[0] == "ADP" and not after_noun
            if not adverbial and _FIXED.isdisjoint(sentence.deprels[start + 1 : end]):
                return None
        if tags[0] in own:
            return tags[0]
        if "NOUN" in own and "NOUN" in tags and tags[0] not in ("DET", "ADP", "VERB"):
            return "NOUN"
        return next((pos for pos in ("ADV", "ADJ") if pos in own and tags[0] != "VERB"), None)


def find_targets(sentences: Sequence[Sentence], inventory: Inventory | None) -> list[Target]:
    """The sentences' content words, in order, with their candidates, if the lexicon has any.

    A proper noun counts where it stands alone and the lexicon has it, as `Gobierno`.
    """
    entries = None
    if inventory and inventory.kind != "corpus":
        entries = inventory.store.cached(("multiword finder", inventory.name), lambda: _Multiwords(inventory))
    spans = [(sentence, span) for sentence in sentences for span in _spans(sentence, entries)]
    guesses = [[(span.lemma, open_class(span.pos))] for _, span in spans]
    found = {}
    if inventory:
        found = dict(inventory.lookup(words[0] for words in guesses))
        for words, (sentence, span) in zip(guesses, spans, strict=True):
            if words[0] not in found:
                words += _other_guesses(sentence, span, language(inventory.lang))
        found |= inventory.senses([word for words in guesses for word in words[1:]])
    targets = []
    for words, (sentence, span) in zip(guesses, spans, strict=True):
        senses = next((found[word] for word in words if word in found), ())
        if span.pos != "PROPN" or (senses and senses[0].lemma == span.lemma):  # Barça is no barca
            lemma, pos = (senses[0].lemma, senses[0].pos) if senses else words[0]
            targets.append(Target(sentence, span.start + 1, span.length, lemma, pos, senses))
    return targets


def _other_guesses(sentence: Sentence, span: _Span, rules: Language) -> list[Word]:
    """Where else a lexicon may file a word: `quejarse` for `quejar`, or what the tagger should have said."""
    if span.pos == "VERB":
        return [(span.lemma + ending, "VERB") for ending in rules.pronominal_endings]
    if span.pos not in _CONFUSED:
        return []
    form = headword(sentence.forms[span.start])
    lemmas = [span.lemma, form]
    if "Number=Plur" in (sentence.feats[span.start] or ""):
        lemmas += singulars(form, rules)
    return [(lemma, pos) for pos in (span.pos, _CONFUSED[span.pos]) for lemma in lemmas]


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
