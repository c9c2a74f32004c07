"""Everything that the store can tell about a task's words, as passages that are not yet encoded."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

import pyarrow as pa

from vsdb.encoders.encoder import Span
from vsdb.lexicon.sense import Sense
from vsdb.patterns.sets import search_corpora, substitute_sets
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.text import read_sentences
from vsdb.wsd.methods.auto.descriptions import (
    Excerpt,
    SynsetFacts,
    entry,
    own_definitions,
    own_illustrations,
    read_synsets,
)
from vsdb.wsd.methods.auto.encoder_pair import Encoders
from vsdb.wsd.methods.context import patterns_of
from vsdb.wsd.task import Example, Target, Task

Lexeme = tuple[str, str, tuple[str, ...]]  # lemma, part of speech, candidates
MOST_OF_A_SENSE = 24  # labelled occurrences of the word itself
MOST_OF_A_SYNSET = 12  # of any word, in any language
_SUBSTITUTES = 10  # of each pattern


def word_of(target: Target) -> Lexeme:
    return target.lemma, target.pos, tuple(sense.sense for sense in target.candidates)


@dataclass
class Material:
    """What is known of one candidate sense."""

    sense: Sense
    synsets: list[SynsetFacts]
    definitions: list[Excerpt] = field(default_factory=list)  # the dictionary's own, if there is one
    glosses: list[Excerpt] = field(default_factory=list)  # the English ones of its synsets
    entries: list[Excerpt] = field(default_factory=list)  # the word, then a definition in its language
    illustrations: list[Excerpt] = field(default_factory=list)  # the lexicons' examples in its language
    foreign: list[Excerpt] = field(default_factory=list)  # and in English, if that is another
    labelled: list[Excerpt] = field(default_factory=list)  # occurrences of this word in this sense
    shared: list[Excerpt] = field(default_factory=list)  # occurrences of its synsets

    @property
    def occurrences(self) -> list[Excerpt]:
        return [*self.entries, *self.illustrations, *self.foreign, *self.labelled, *self.shared]

    @property
    def is_known(self) -> bool:
        return bool(self.definitions or self.glosses or self.occurrences)


def split_examples(task: Task) -> tuple[list[Example], list[Example]]:
    """The task's examples that were labelled in its own inventory, and those that reach it through synsets.

    The first can be trusted as they are. The second come from other annotators, text and senses, so they
    are only one source of evidence among several.
    """
    return [e for e in task.training if not e.mapped], [e for e in task.training if e.mapped]


def lexicon_material(
    task: Task, words: Mapping[Lexeme, Sequence[Sense]], without: Collection[str] = ()
) -> dict[Lexeme, list[Material]]:
    """The lexicons' definitions and examples of each candidate of each word."""
    named = (synset for senses in words.values() for sense in senses for synset in sense.synsets)
    synsets, lang = read_synsets(task.store, task.lang, named), task.lang

    def material(sense: Sense) -> Material:
        own = [synsets[name] for name in sense.synsets if name in synsets]
        found = Material(sense, own)
        if "gloss" not in without:
            found.glosses = [synset.definition() for synset in own]
            if sense.definition or (sense.synonyms and not own):
                found.definitions = own_definitions(sense, lang)
            if sense.definition:
                found.entries = [entry(sense.lemma, sense.synonyms, sense.definition, lang)]
            else:
                found.entries = [
                    entry(sense.lemma, synset.words if lang == "en" else (), synset.own_gloss, lang)
                    for synset in own
                    if synset.own_gloss
                ]
        if "examples" not in without:
            examples = own_illustrations(sense, lang) if sense.definition or not own else []
            examples += [passage for synset in own for passage in synset.illustrations(lang)]
            for passage in dict.fromkeys(examples):
                if task.labels.allows(passage.text):
                    (found.illustrations if passage.lang == lang else found.foreign).append(passage)
        return found

    return {word: [material(sense) for sense in senses] for word, senses in words.items()}


def add_labelled(task: Task, words: dict[Lexeme, list[Material]], examples: Iterable[Example]) -> None:
    """Give each sense a sample of its examples."""
    found: defaultdict[tuple[Lexeme, str], list[Example]] = defaultdict(list)
    for example in examples:
        for sense in example.senses:
            found[word_of(example.target), sense].append(example)
    draw = cache(lambda sentence: zlib.crc32(" ".join(sentence.forms).encode(errors="replace")))
    for word, senses in words.items():
        for material in senses:
            own = sorted(found[word, material.sense.sense], key=lambda e: draw(e.target.sentence))
            material.labelled = [Excerpt.of(example.target, task.lang) for example in own[:MOST_OF_A_SENSE]]


def add_shared(task: Task, words: dict[Lexeme, list[Material]], taken: Collection[int]) -> None:
    """Give each sense a sample of the store's occurrences of its synsets, less the instances `taken`."""
    materials = [material for senses in words.values() for material in senses]
    wanted = (synset for material in materials for synset in material.sense.synsets)
    found = defaultdict(list)
    for synset, lang, sentence, position, length in task.labels.synset_occurrences(
        wanted, MOST_OF_A_SYNSET, taken
    ):
        found[synset].append(Excerpt(Span(tuple(sentence.forms), position - 1, position - 1 + length), lang))
    for material in materials:
        material.shared = [passage for synset in material.sense.synsets for passage in found[synset]]


def neighbours(task: Task, targets: Sequence[Target], reach: int) -> list[list[Excerpt]]:
    """For each target, the stored sentences of its document that lie within `reach` of its own."""
    stored = {target.sentence.sentence_id for target in targets} - {None}
    steps = [step for step in range(-reach, reach + 1) if step]
    found = read_sentences(task.store, (n + step for n in stored if n for step in steps if n + step > 0))
    passages = {n: Excerpt(Span.whole(sentence.forms), task.lang) for n, sentence in found.items()}
    return [
        [
            passages[number + step]
            for step in steps
            if number + step in found and found[number + step].document_id == target.sentence.document_id
        ]
        if (number := target.sentence.sentence_id)
        else []
        for target in targets
    ]


def substitutes(task: Task, targets: Sequence[Target]) -> list[list[Excerpt]]:
    """For each target, the other words that fill its patterns in the search corpora: its sets S1."""
    corpora = search_corpora(task.store, task.lang)
    if not corpora:
        return [[] for _ in targets]
    task.used["search_corpora"] = corpora
    patterns = patterns_of(task.store, task.lang, targets, ("basic", "verb"))
    sets = substitute_sets(task.store, corpora, chain.from_iterable(patterns), _SUBSTITUTES, logdice=True)
    return [
        [Excerpt(Span.whole([word]), task.lang) for p in own for word in sets[p].words if word != p.word]
        for own in patterns
    ]


def harvest(task: Task, wanted: Mapping[Lexeme, int]) -> dict[Lexeme, list[Excerpt]]:
    """So many unlabelled occurrences of each word, or fewer, from short sentences of the search corpora."""
    corpora = search_corpora(task.store, task.lang) if wanted else []
    if not corpora:
        return {}
    task.used["search_corpora"] = corpora
    names = pa.table({"headword": [word[0] for word in wanted], "pos": [word[1] for word in wanted]})
    rows = task.store.rows(
        sql("unlabelled_occurrences"), {"corpora": corpora, "most": max(wanted.values())}, wanted=names
    )
    asked = {target.sentence.sentence_id for target in task.targets}
    places = {(lemma, pos): [place for place in own if place[0] not in asked] for lemma, pos, own in rows}
    chosen = {word: places.get(word[:2], [])[:count] for word, count in wanted.items()}
    sentences = read_sentences(task.store, (number for own in chosen.values() for number, _ in own))
    return {
        word: [Excerpt(Span(tuple(sentences[n].forms), at - 1, at), task.lang) for n, at in own]
        for word, own in chosen.items()
    }


def encode_instances(store: Store, encoders: Encoders) -> None:
    """Cache the vectors of all the store's labelled occurrences."""
    places = store.rows("SELECT sentence_id, position - 1, length FROM instances WHERE len(senses) > 0")
    texts = {n: tuple(s.forms) for n, s in read_sentences(store, (place[0] for place in places)).items()}
    encoders.remember([Span(texts[number], start, start + length) for number, start, length in places])
