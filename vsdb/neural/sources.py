"""The labelled corpora that the parameters are learned from, and how they are divided."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.evaluation.protocol import grouped
from vsdb.methods.examples import read_examples
from vsdb.methods.task import Example, Task
from vsdb.neural.descriptions import Passage
from vsdb.neural.encoders import Encoders
from vsdb.neural.material import Material, add_labelled, lexicon_material
from vsdb.neural.space import Space
from vsdb.neural.tuning import Trial, as_dictionary, held_out, without_own_counts
from vsdb.store import Store

T = TypeVar("T")
_SAMPLE = 3000


@dataclass(frozen=True)
class Sources:
    """The labelled corpora to learn from: English for the projection, and nouns of another language for weights."""

    store: Store
    english: str
    other: str

    @cached_property
    def lang(self) -> str:
        return corpora.find(self.store, self.other).lang

    @cached_property
    def english_parts(self) -> tuple[list[Example], list[Example]]:
        """The held-out documents and the rest. Those tagged for verbs alone cost much and teach little."""
        documents = grouped(self._read(self.english, None), lambda e: e.target.sentence.document_id)
        full = [e for own in documents if any(e.target.pos == "NOUN" for e in own) for e in own]
        return held_out(full, 24)

    @cached_property
    def other_parts(self) -> tuple[list[Example], list[Example]]:
        return held_out(self._read(self.other, "NOUN"), 16)

    @cached_property
    def words(self) -> list[list[Material]]:
        """The English words that the projections learn from: those with several senses that are not rare."""
        examples = [example for example in self.english_parts[1] if len(example.target.candidates) > 1]
        counts = Counter((example.target.lemma, example.target.pos) for example in examples)
        task = Task(
            self.store, "en", [e.target for e in examples if counts[e.target.lemma, e.target.pos] > 2]
        )
        words = lexicon_material(task, task.targets)
        add_labelled(task, words, examples)
        return list(words.values())

    def space(self, encoders: Encoders) -> Space:
        parts = {"en": self.english_parts[0], self.lang: self.other_parts[0]}
        occurrences = [Passage.of(e.target, lang) for lang, own in parts.items() for e in _sample(own)]
        glosses = [gloss for word in self.words for sense in word for gloss in sense.glosses]
        return Space.estimate(encoders, occurrences, _sample(glosses))

    def trials(self, kind: str, labelled: bool) -> list[Trial]:
        """What the weights for a kind of lexicon are fitted on.

        Outside English, `auto` is tried both with the rest of the corpus and without it. Its weights then suit
        a store that lacks such a corpus, and do not trust one as if it had the same annotators as the user's text.
        """
        everything = frozenset(self.store.query("SELECT corpus FROM corpora").column("corpus"))
        hidden = everything - {self.english}
        if kind == "english":
            asked, known = without_own_counts(*self.english_parts)
            return [Trial.of(self.store, "en", asked, known, hidden)]
        asked, known = self.other_parts
        if kind == "dictionary":
            asked, known = as_dictionary(self.store, self.lang, asked, known)
        alone = Trial.of(self.store, self.lang, asked, [], hidden)
        return [alone, Trial.of(self.store, self.lang, asked, known, hidden - {self.other})][: 1 + labelled]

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
