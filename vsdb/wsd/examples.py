"""Stored instances as the targets and examples that methods take."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.languages import folded
from vsdb.languages.tagsets import CONTENT
from vsdb.lexicon.inventory import Word
from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.text import read_sentences
from vsdb.wsd.inventory import Inventory, fits, labelled_corpora, matching, own_senses
from vsdb.wsd.own_senses import extended, unlisted_senses
from vsdb.wsd.task import Example, Target


@dataclass(frozen=True)
class Instance:
    """A row of `instances`, with its candidates once they are looked up."""

    instance_id: int
    corpus: str
    sentence_id: int
    position: int
    length: int
    lemma: str
    pos: str
    labels: list[str]
    synsets: list[str]
    split: str | None
    own: bool = False  # the user's, and not a published corpus's
    candidates: Sequence[Sense] = ()
    lexicon: str | None = None  # where the candidates come from; None for the corpus's own inventory

    @property
    def word(self) -> Word:
        return self.lemma, self.pos

    @cached_property
    def senses(self) -> tuple[str, ...]:
        """The correct candidates."""
        return matching(self.candidates, self.labels, self.synsets)

    @property
    def gold(self) -> tuple[str, ...]:
        """The correct senses, under the source's names if no candidate is one."""
        return self.senses or tuple(self.labels)


def read_examples(
    store: Store, corpus: str, lexicon: str | None = None, pos: str | None = None
) -> list[Example]:
    """A corpus's labelled occurrences, to learn from. Those whose label is no candidate are left out."""
    instances = with_own_inventory(read_instances(store, corpus, lexicon, pos))
    return as_examples(store, [instance for instance in instances if instance.senses])


def instances_to_learn(
    store: Store, corpus: str, lexicon: str | None, pos: str | None = None, lemmas: Collection[str] = ()
) -> list[Instance]:
    """A corpus's labelled instances, with the user's own senses among their candidates."""
    with store.hold():
        instances = with_own_inventory(read_instances(store, corpus, lexicon, pos, lemmas=lemmas))
        return with_unlisted_senses(store, corpora.find(store, corpus).lang, instances, senses_in(instances))


def read_instances(
    store: Store,
    corpus: str,
    lexicon: str | None = None,
    pos: str | None = None,
    unlabelled: bool = False,
    lemmas: Collection[str] = (),
) -> list[Instance]:
    """A corpus's labelled instances, with the candidates of `lexicon`, else of the one that fits them.

    Those that no lexicon fits get none here: see `with_own_inventory`.
    """
    if pos and pos.upper() not in CONTENT:
        raise VsdbError(f"The part of speech must be one of {', '.join(CONTENT)}, not {pos!r}.")
    with store.hold():
        lang = corpora.find(store, corpus).lang
        fit = fits(store, lang).get(corpus) if lexicon is None else None
        name = fit.lexicon if fit else lexicon
        inventory = Inventory.named(store, lang, name) if name else None
        if inventory and inventory.kind == "corpus" and inventory.name == corpus:
            inventory = None
        by_tag = not inventory or inventory.kind == "wordnet"  # a dictionary may overrule any tag
        instances = _select(
            store, [corpus], sorted(lemmas) or None, pos.upper() if pos and by_tag else None, unlabelled
        )
        if inventory:
            apart = fit.unmatched if fit else frozenset()
            found = inventory.lookup(instance.word for instance in instances if instance.pos not in apart)
            instances = [
                i if i.pos in apart else with_candidates(i, found.get(i.word, ()), inventory.name)
                for i in instances
            ]
    return [instance for instance in instances if not pos or instance.pos == pos.upper()]


def with_own_inventory(
    instances: Sequence[Instance], senses: Mapping[Word, Sequence[Sense]] | None = None
) -> list[Instance]:
    """Give `senses` to the instances that no lexicon fits; by default, all those in their labels."""
    senses = senses_in(instances) if senses is None else senses
    return [i if i.lexicon else replace(i, candidates=senses.get(i.word, ())) for i in instances]


def with_unlisted_senses(
    store: Store, lang: str, instances: Sequence[Instance], attested: Mapping[Word, Sequence[Sense]]
) -> list[Instance]:
    """Add to a lexicon's candidates those `attested` senses that are the user's own."""
    unlisted = unlisted_senses(store, lang)

    def completed(instance: Instance) -> Instance:
        names = {folded(sense.sense) for sense in attested.get(instance.word, ())}
        own = (replace(s, pos=instance.pos) for s in unlisted[instance.lemma] if folded(s.sense) in names)
        return replace(instance, candidates=extended(instance.candidates, own))

    return [completed(i) if i.lexicon and i.lemma in unlisted else i for i in instances]


def senses_in(instances: Sequence[Instance], at_least: int = 1) -> dict[Word, list[Sense]]:
    """The senses that these instances are labelled with `at_least` times."""
    return own_senses(((i.word, label) for i in instances for label in i.labels), at_least)


def as_examples(store: Store, instances: Sequence[Instance]) -> list[Example]:
    """An example for each instance; its `senses` are empty if no candidate is correct."""
    sentences = read_sentences(store, (instance.sentence_id for instance in instances))
    return [
        Example(
            Target(
                sentences[i.sentence_id], i.position, i.length, i.lemma, i.pos, i.candidates, i.instance_id
            ),
            i.senses,
            set(map(folded, i.labels)).isdisjoint(map(folded, i.senses)),
        )
        for i in instances
    ]


def instances_elsewhere(
    store: Store, lang: str, words: Collection[Word], hidden: Collection[str]
) -> list[Instance]:
    """The labelled instances of these lemmas in the corpora that are not hidden."""
    names = [corpus for corpus in labelled_corpora(store, lang) if corpus not in hidden]
    lemmas = {lemma for lemma, _ in words}
    return [instance for instance in _select(store, names, sorted(lemmas)) if instance.lemma in lemmas]


def _select(
    store: Store,
    corpora: list[str],
    lemmas: list[str] | None,
    pos: str | None = None,
    unlabelled: bool = False,
) -> list[Instance]:
    scope = {"corpora": corpora, "lemmas": lemmas, "pos": pos, "unlabelled": unlabelled}
    return [Instance(*row) for row in store.rows(sql("read_instances"), scope)]


def with_candidates(instance: Instance, senses: Sequence[Sense], lexicon: str | None) -> Instance:
    """The instance under the lexicon's own spelling and part of speech."""
    lemma, pos = (senses[0].lemma, senses[0].pos) if senses else instance.word
    return replace(instance, lemma=lemma, pos=pos, candidates=senses, lexicon=lexicon)
