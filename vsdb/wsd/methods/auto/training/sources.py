"""The labelled corpora that the parameters are learned from, and how they are divided."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.evaluation.experiment import prepare
from vsdb.evaluation.protocol import Protocol
from vsdb.grouping import grouped
from vsdb.lexicon.sense import Sense
from vsdb.store import Store
from vsdb.wsd.examples import read_examples
from vsdb.wsd.inventory import Inventory, fits
from vsdb.wsd.labels import Labels
from vsdb.wsd.methods.auto.descriptions import Excerpt
from vsdb.wsd.methods.auto.encoder_pair import Encoders
from vsdb.wsd.methods.auto.material import Material, add_labelled, lexicon_material
from vsdb.wsd.methods.auto.space import Space
from vsdb.wsd.methods.auto.training.sample import read_sample, under
from vsdb.wsd.methods.auto.training.tuning import Trial, held_out, without_own_counts
from vsdb.wsd.task import Example, Fold, Task

T = TypeVar("T")
_SAMPLE = 3000
_LINKS = 2  # synsets that a dictionary gives for a sense
_FEW_LABELS = 1, 2, 4, 8, 12
_VERBS = Protocol(pos="VERB", folds=5, min_examples=20, max_examples=500, lemma_part="1/3")
_NOUNS = Protocol(pos="NOUN", folds=3, min_examples=6, max_examples=40, lemma_part="1/6")


@dataclass(frozen=True)
class Sources:
    """An English corpus for the projections, and AnCora for the weights of other languages."""

    store: Store
    english: str
    ancora: str

    @cached_property
    def lang(self) -> str:
        return corpora.find(self.store, self.ancora).lang

    @cached_property
    def english_parts(self) -> tuple[list[Example], list[Example]]:
        """Held-out documents, of those that are tagged for more than verbs, and all the rest."""
        examples = self._read(self.english, None)
        documents = grouped(examples, lambda e: e.target.sentence.document_id)
        full = [e for own in documents if any(e.target.pos == "NOUN" for e in own) for e in own]
        asked = held_out(full, 24)
        taken = set(asked)
        return asked, [example for example in examples if example not in taken]

    @cached_property
    def nouns(self) -> list[Example]:
        return self._read(self.ancora, "NOUN")

    @cached_property
    def sample(self) -> list[Example]:
        return read_sample(self.store, self.ancora)

    @cached_property
    def words(self) -> list[list[Material]]:
        """The English words that the projections learn from: all that have several senses."""
        examples, wordnet = self.english_parts[1], self._wordnet(self.english, "en")
        listed = self.store.rows(
            "SELECT lemma, pos FROM senses WHERE lexicon = ? GROUP BY ALL HAVING count(*) > 1 ORDER BY ALL",
            [wordnet.name],
        )
        found, task = wordnet.senses(listed), Task(Labels(self.store), "en", ())
        words = lexicon_material(
            task,
            {(lemma, pos, tuple(s.sense for s in own)): own for (lemma, pos), own in sorted(found.items())},
        )
        add_labelled(task, words, examples)
        return list(words.values())

    def space(self, encoders: Encoders) -> Space:
        parts = {"en": self.english_parts[0], self.lang: held_out(self.nouns, 16)}
        occurrences = [Excerpt.of(e.target, lang) for lang, own in parts.items() for e in _sample(own)]
        glosses = [gloss for word in self.words for sense in word for gloss in sense.glosses]
        return Space.estimate(encoders, occurrences, _sample(glosses))

    def trials(self, kind: str, labelled: bool) -> list[Trial]:
        """What the weights for a kind of lexicon are fitted on. `auto` is tried both with AnCora and without it."""
        if kind == "english":
            return [Trial.of(self.store, "en", *without_own_counts(*self.english_parts), self._others)]
        if kind == "wordnet":
            found = self._wordnet(self.ancora, self.lang).senses(
                (e.target.lemma, e.target.pos) for e in self.sample
            )
            lexicons = [{lemma: senses for (lemma, _), senses in found.items()}]
        else:
            lexicons = [
                self._dictionary(lambda sense: replace(sense, synsets=sense.synsets[:_LINKS])),
                self._dictionary(lambda sense: replace(sense, synsets=())),
                self._dictionary(lambda sense: replace(sense, synsets=(), examples=(), synonyms=())),
            ]
        asked = [under(self.sample, lexicon) for lexicon in lexicons]
        trials = [Trial.of(self.store, self.lang, own, [], self._others) for own in asked]
        if labelled:
            texts = {example.target.sentence.text for example in self.sample}
            known = [e for e in under(self.nouns, lexicons[0]) if e.target.sentence.text not in texts]
            trials.append(Trial.of(self.store, self.lang, asked[0], known, self._others - {self.ancora}))
        return trials

    def fine_trial(self) -> Trial:
        """Some of AnCora's nouns. Unlike the sample, they show which of several near-equal synsets is chosen."""
        return Trial.of(self.store, self.lang, held_out(self.nouns, 16), [], self._others)

    def folds(self, kind: str) -> Iterator[tuple[Trial, list[Fold]]]:
        """Where a word has labels of its own: the sample with a few of them, and AnCora's words with many."""
        for loose in self.trials(kind, labelled=False):
            # Where several synsets would do, this labeller keeps to the first.
            trial = replace(loose, answers={target: own[:1] for target, own in loose.answers.items()})
            chance = random.Random(0)
            words = grouped(trial.answers, lambda target: target.lemma)
            folds = []
            for size in _FEW_LABELS:
                shuffled = [chance.sample(own, len(own)) for own in words]
                known = [Example(t, trial.answers[t]) for own in shuffled for t in own[:size]]
                folds.append(Fold(known, [target for own in shuffled for target in own[size:][:4]]))
            yield trial, folds
        for protocol in (_VERBS, _NOUNS) if kind == "wordnet" else (_VERBS,):
            found = prepare(self.store, self.ancora, protocol)
            trial = Trial.of(self.store, self.lang, found.examples, [], self._others)
            folds = [found.fold(*part) for part in found.parts]
            yield trial, [Fold(f.training, [t for t in f.targets if t in trial.answers]) for f in folds]

    @cached_property
    def _others(self) -> frozenset[str]:
        """Every corpus but the English one."""
        return frozenset(self.store.query("SELECT corpus FROM corpora").column("corpus")) - {self.english}

    def _wordnet(self, corpus: str, lang: str) -> Inventory:
        return Inventory.named(self.store, lang, fits(self.store, lang)[corpus].lexicon)

    def _dictionary(self, change: Callable[[Sense], Sense]) -> dict[str, Sequence[Sense]]:
        return {e.target.lemma: list(map(change, e.target.candidates)) for e in self.sample}

    def _read(self, corpus: str, pos: str | None) -> list[Example]:
        examples = [e for e in read_examples(self.store, corpus, pos=pos) if e.target.candidates[0].synsets]
        if len({example.target.sentence.document_id for example in examples}) < 2:
            raise VsdbError(
                f"{corpus} needs two documents or more with nouns labelled with WordNet's synsets. "
                "Load its wordnet with `vsdb lexicon load`, and the corpus with --map."
            )
        return examples


def _sample(items: Sequence[T]) -> Sequence[T]:
    return items[:: 1 + len(items) // _SAMPLE]
