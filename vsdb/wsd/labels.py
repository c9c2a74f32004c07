"""The one gate between the store's labels and a method.

All that a method can learn from labels comes through `Labels`: examples, occurrences of synsets, tagged patterns, the
voter's order and stored classifiers. The store that the method gets beside it refuses to read any of those.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import pyarrow as pa

from vsdb.errors import VsdbError
from vsdb.lexicon.inventory import Word, lexicons
from vsdb.patterns.sets import Pattern, patterns_table
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.text import Sentence, read_sentences
from vsdb.wsd.examples import as_examples, instances_elsewhere, instances_to_learn, with_candidates
from vsdb.wsd.inventory import fits, labelled_corpora
from vsdb.wsd.task import Example, Target

_LABELLED = re.compile(
    r"\b(?:FROM|JOIN)\s+(instances|predictions|_?models|tagged_\w+|heuristic_order|features|_instance_features"
    r"|_own_\w+|_labelled\w*|_sense\w+|predicted_senses|window_vectors)\b"
)


class Occurrence(NamedTuple):
    """Some tokens that are labelled with a synset."""

    synset: str
    lang: str
    sentence: Sentence
    position: int
    length: int


class PatternTag(NamedTuple):
    """A sense that a pattern's word was given."""

    sense: str
    synsets: Sequence[str]
    source: str | None  # the corpus; None for a task's training examples
    labels: int  # 0 if the voter decided


class StoredClassifier(NamedTuple):
    """What the store says of one lemma's classifier."""

    model_id: int
    word: Word
    name: str
    corpus: str
    settings: str  # JSON
    seed: int
    stamp: str
    lexicon: str | None  # where its senses came from


class Labels:
    """The labels of a store, less those of the `hidden` corpora and those of any text that is `withheld`."""

    def __init__(
        self, store: Store, hidden: Collection[str] = (), withheld: Callable[[str], bool] | None = None
    ) -> None:
        self._store, self._hidden, self._withheld = store, sorted(hidden), withheld
        self.rest_of_store: Store = _WithoutLabels(store)

    def allows(self, text: str) -> bool:
        """Whether a labelled sentence or a lexicon's example may be read."""
        return not (self._withheld and self._withheld(text))

    def examples(self, lang: str, targets: Sequence[Target], lexicon: str | None) -> StoredExamples:
        """The labelled occurrences of the targets' words, in the senses of their `lexicon`."""
        senses = {(target.lemma, target.pos): target.candidates for target in targets if target.candidates}

        def read(found: StoredExamples) -> list[Example]:
            instances = instances_elsewhere(self._store, lang, senses, self._hidden)
            fitted = fits(self._store, lang) if instances else {}
            usable = []
            for instance in instances:
                fit = fitted.get(instance.corpus)
                if fit and fit.by_id and lexicon not in (fit.lexicon, instance.corpus):
                    # Its ids are another lexicon's, where "2" means something else; only synsets carry over.
                    instance = replace(
                        instance, labels=[name for name in instance.labels if not name.isdigit()]
                    )
                instance = with_candidates(instance, senses.get(instance.word, ()), lexicon)
                if instance.senses:
                    usable.append(instance)
                elif instance.own and instance.candidates:
                    found.unused += 1
                elif not fit:
                    found.foreign.add(instance.corpus)
            corpus_of = {instance.instance_id: instance.corpus for instance in usable}
            examples = self._allowed(as_examples(self._store, usable))
            found.corpora.update(corpus_of[example.target.instance_id or 0] for example in examples)
            return examples

        return StoredExamples(self._store, read)

    def synset_occurrences(
        self, synsets: Iterable[str], most: int, taken: Collection[int]
    ) -> list[Occurrence]:
        """Up to `most` occurrences of each synset, of any word and language, but for the instances `taken`."""
        rows = self._store.rows(
            sql("synset_instances"),
            {"hidden": self._hidden, "most": most},
            wanted=pa.table({"synset": pa.array(sorted(set(synsets)), pa.string())}),
            taken=pa.table({"instance_id": pa.array(list(taken), pa.int32())}),
        )
        sentences = self._sentences(row[2] for row in rows)
        return [
            Occurrence(synset, lang, sentences[n], *place)
            for synset, lang, n, *place in rows
            if n in sentences
        ]

    def has_tagged_patterns(self, lang: str) -> bool:
        return bool(self._store.scalar("SELECT count(*) FROM tagged_patterns WHERE lang = ?", [lang]))

    def tagged_patterns(
        self, lang: str, patterns: Sequence[Pattern]
    ) -> defaultdict[Pattern, list[PatternTag]]:
        """The senses that `vsdb voter tag` stored for these patterns."""
        scope = {"lang": lang, "hidden": self._hidden}
        rows = self._store.rows(sql("tagged_patterns"), scope, wanted=patterns_table(patterns))
        sentences = self._sentences(sentence_id for *_, ids in rows for sentence_id in ids)
        known = defaultdict(list)
        for n, sense, synsets, corpus, ids in rows:
            labels = sum(sentence_id in sentences for sentence_id in ids)
            if labels or not ids:
                known[patterns[n]].append(PatternTag(sense, synsets, corpus, labels))
        return known

    def heuristic_order(self) -> list[str]:
        """The voter's heuristics, most precise first, if `vsdb voter order` stored any."""
        stored = self._store.rows("SELECT heuristic, measured_on FROM heuristic_order ORDER BY rank")
        return [heuristic for heuristic, corpus in stored if corpus not in self._hidden]

    def classifiers(self, lang: str, method: str, name: str | None) -> list[StoredClassifier]:
        """The stored classifiers of a method, the oldest first, or those of the model `name`.

        An evaluation gets only a model that it names, since the senses of others need not be those evaluated.
        """
        if self._hidden and not name:
            return []
        rows = self._store.rows(sql("stored_classifiers"), {"lang": lang, "method": method, "name": name})
        found = [StoredClassifier(model_id, (lemma, pos), *rest) for model_id, lemma, pos, *rest in rows]
        for classifier in found:
            if classifier.corpus in self._hidden:
                raise VsdbError(
                    f"The model {name} was trained on {classifier.corpus}. Score it with --folds or --split."
                )
        return found

    def model_names(self, lang: str, method: str) -> list[str]:
        query = "SELECT DISTINCT model FROM _models WHERE lang = ? AND method = ? ORDER BY 1"
        return self._store.query(query, [lang, method]).column("model")

    def parameters(self, classifiers: Sequence[StoredClassifier]) -> pa.Table | None:
        """What these classifiers learned. None if they may have learned it from text that is withheld."""
        if self._withheld:
            return None
        query = "SELECT lemma, pos, senses, columns, parameters FROM _models WHERE model_id IN ?"
        return self._store.arrow(query, [[classifier.model_id for classifier in classifiers]])

    def taught(self, classifiers: Sequence[StoredClassifier]) -> list[Example]:
        """The examples that these classifiers were fitted on."""
        rows = self._store.rows(sql("model_examples"), [[classifier.model_id for classifier in classifiers]])
        sentences = self._sentences(row[0] for row in rows)
        return [
            Example(Target(sentences[n], position, length, lemma, pos, (), instance_id), (sense,))
            for n, position, length, lemma, pos, instance_id, sense in rows
            if n in sentences
        ]

    def relabelled(self, lang: str, classifiers: Sequence[StoredClassifier]) -> Mapping[Word, list[Example]]:
        """Of classifiers trained together, those whose labels now give other senses, with today's examples.

        That follows a change to the lexicon, or a label with a new sense.
        """
        store, corpus, lexicon = self._store, classifiers[0].corpus, classifiers[0].lexicon
        with store.hold():
            if lexicon not in (
                *(name for name, _, _ in lexicons(store, lang)),
                *labelled_corpora(store, lang),
            ):
                lexicon = None
            groups = defaultdict(list)
            for instance in instances_to_learn(
                store, corpus, lexicon, lemmas=[c.word[0] for c in classifiers]
            ):
                if instance.senses:
                    groups[instance.word].append(instance)
            query = "SELECT lemma, pos, senses, instance_ids FROM _models WHERE model_id IN ?"
            changed = {}
            for lemma, pos, senses, ids in store.rows(query, [[c.model_id for c in classifiers]]):
                used = set(ids)
                own = [i for i in groups[lemma, pos] if i.split != "test" or i.instance_id in used]
                if own and {instance.senses[0] for instance in own} != set(senses):
                    changed[lemma, pos] = self._allowed(as_examples(store, own))
        return changed

    def _allowed(self, examples: Iterable[Example]) -> list[Example]:
        return [e for e in examples if not self._withheld or self.allows(e.target.sentence.text)]

    def _sentences(self, ids: Iterable[int]) -> dict[int, Sentence]:
        found = read_sentences(self._store, ids)
        return {n: s for n, s in found.items() if not self._withheld or self.allows(s.text)}


@dataclass(eq=False)
class StoredExamples(Sequence[Example]):
    """Examples that are read when a method first looks. Until then, the counts are empty."""

    _store: Store
    _read: Callable[[StoredExamples], list[Example]]

    def __post_init__(self) -> None:
        self.corpora: Counter[str] = Counter()  # how many examples each gave
        self.foreign: set[str] = set()  # the corpora that label these words in senses of their own
        self.unused = 0  # the user's labels of these words that name another lexicon's senses

    @cached_property
    def _examples(self) -> list[Example]:
        with self._store.hold():
            return self._read(self)

    def __len__(self) -> int:
        return len(self._examples)

    def __iter__(self) -> Iterator[Example]:
        return iter(self._examples)

    def __getitem__(self, index: Any) -> Any:
        return self._examples[index]


class _WithoutLabels(Store):
    """The same store, with the same connection, in which no query may read a table that has labels."""

    def __init__(self, store: Store) -> None:
        self.__dict__ = store.__dict__

    def run(self, sql: str, *arguments: Any, **tables: Any) -> AbstractContextManager[Any]:  # type: ignore[override]
        return super().run(_label_free(sql), *arguments, **tables)

    def arrow(self, sql: str, *arguments: Any, **tables: Any) -> pa.Table:
        return super().arrow(_label_free(sql), *arguments, **tables)


@lru_cache(maxsize=256)
def _label_free(query: str) -> str:
    if found := _LABELLED.search(query):
        raise RuntimeError(f"A method must ask `task.labels` for what is in {found[1]}.")
    return query
