"""A corpus made ready for evaluation: its targets, its folds, and what is kept from the methods."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.evaluation.overlap import Overlap, letters
from vsdb.evaluation.protocol import (
    TEST_SHARE,
    Protocol,
    document_folds,
    filtered,
    of_chosen_lemmas,
    stratified_folds,
    stratified_split,
)
from vsdb.lexicon.inventory import Word
from vsdb.lexicon.sense import Sense
from vsdb.progress import log
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.wsd.examples import (
    Instance,
    as_examples,
    instances_elsewhere,
    read_instances,
    senses_in,
    with_own_inventory,
    with_unlisted_senses,
)
from vsdb.wsd.labels import Labels
from vsdb.wsd.task import Example, Fold, Target, Task

Division = tuple[list[int], list[int]]  # the indexes of the instances to train on, and of those to test


@dataclass(frozen=True)
class Experiment:
    """`instances` and `examples` run in parallel. `design` is "folds", "stratified", "file" or "none"."""

    store: Store
    corpus: str
    lang: str
    protocol: Protocol
    design: str
    by_document: bool
    instances: list[Instance]
    examples: list[Example]
    withheld: Callable[[str], bool]
    left_out: int  # labelled instances that the filters dropped
    as_read: corpora.Corpus

    @cached_property
    def lexicon(self) -> str | None:
        return next((instance.lexicon for instance in self.instances if instance.lexicon), None)

    @cached_property
    def targets(self) -> list[Target]:
        return [example.target for example in self.examples]

    def task(self, targets: Sequence[Target] | None = None) -> Task:
        """A fresh task. Without folds or a split, its training is the labels of the store's other corpora."""
        targets = self.targets if targets is None else targets
        labels = Labels(self.store, [self.corpus], self.withheld)
        training = labels.examples(self.lang, targets, self.lexicon) if self.design == "none" else ()
        return Task(labels, self.lang, targets, training, self.corpus, self.protocol.seed)

    @cached_property
    def parts(self) -> list[Division]:
        """The folds; a split is one fold, and so is an evaluation with neither."""
        everything = list(range(len(self.instances)))
        if self.design == "none":
            return [([], everything)]
        if self.design == "folds":
            return self.cross_validation(everything, self.protocol.folds or 0)
        if self.design == "file":
            return [self._part(everything, [instance.split == "test" for instance in self.instances])]
        if self.by_document:
            return self.cross_validation(everything, round(1 / TEST_SHARE))[:1]
        return [self._part(everything, stratified_split(self.instances, self.protocol.seed))]

    def deal(self, indexes: Sequence[int], folds: int) -> list[int]:
        """The fold, from 0, of each of these instances."""
        instances = [self.instances[index] for index in indexes]
        if not self.by_document:
            return stratified_folds(instances, folds, self.protocol.seed)
        documents = [self.targets[index].sentence.document_id for index in indexes]
        return document_folds(instances, documents, folds, self.protocol.seed)

    def cross_validation(self, indexes: Sequence[int], folds: int) -> list[Division]:
        dealt = self.deal(indexes, folds)
        return [self._part(indexes, [own == fold for own in dealt]) for fold in sorted(set(dealt))]

    def fold(self, train: Sequence[int], test: Sequence[int]) -> Fold:
        return Fold([self.examples[index] for index in train], [self.targets[index] for index in test])

    @cached_property
    def _texts(self) -> list[Hashable]:
        """No training example shares this with a tested one: its text and, in folds by sense, its lemma."""
        whole = self.by_document or self.design == "file"
        return [("".join(target.sentence.forms).lower(), whole or target.lemma) for target in self.targets]

    def _part(self, indexes: Sequence[int], tested: Sequence[bool]) -> Division:
        test = [index for index, chosen in zip(indexes, tested, strict=True) if chosen]
        texts = {self._texts[index] for index in test}
        return [
            index for index in indexes if self.examples[index].senses and self._texts[index] not in texts
        ], test


def prepare(
    store: Store,
    corpus: str,
    protocol: Protocol | None = None,
    by_document: bool = False,
    unlabelled: bool = False,
) -> Experiment:
    """Read a corpus for evaluation. With `unlabelled`, instances that have no label are answered too."""
    protocol = protocol or Protocol()
    with store.hold():
        found = corpora.find(store, corpus)
        lang = found.lang
        labelled = of_chosen_lemmas(
            read_instances(store, corpus, protocol.lexicon, protocol.pos, unlabelled), protocol
        )
        if not labelled:
            raise VsdbError(_nothing_labelled(store, corpus))
        design = _design(corpus, labelled, protocol)
        instances = _select(labelled, protocol, design)
        instances = with_own_inventory(instances, _own_inventory(store, lang, corpus, instances, design))
        if design != "none":
            instances = with_unlisted_senses(store, lang, instances, _attested(instances, design))
        withheld = _withheld(store, lang, corpus, protocol.withhold_examples)
        instances = _without_withheld_examples(instances, withheld)
        examples = as_examples(store, instances)
    by_document = by_document and design in ("folds", "stratified")
    documents = len({example.target.sentence.document_id for example in examples})
    if by_document and documents < (protocol.folds or 1 / TEST_SHARE):
        log.warning(
            "%s has too few documents (%d) for folds by document: they go by sentence.", corpus, documents
        )
        by_document = False
    left_out = len(labelled) - len(instances)
    return Experiment(
        store, corpus, lang, protocol, design, by_document, instances, examples, withheld, left_out, found
    )


def _nothing_labelled(store: Store, corpus: str) -> str:
    total, labelled = store.rows(
        "SELECT count(*), count(*) FILTER (len(senses) > 0) FROM instances WHERE corpus = ?", [corpus]
    )[0]
    if labelled:
        return f"None of the {labelled:,} labelled instances of {corpus} fits --pos, --word and --lemma-part."
    if total:
        return (
            f"The instances of {corpus} have no senses. Load it with --key FILE, or ask for --answers FILE."
        )
    return f"{corpus} has no sense labels to score. To tag it, run `vsdb disambiguate --corpus {corpus}`."


def _design(corpus: str, instances: Sequence[Instance], protocol: Protocol) -> str:
    if protocol.folds:
        return "folds"
    has_split = {"train", "test"} <= {instance.split for instance in instances}
    if protocol.split == "file" and not has_split:
        raise VsdbError(
            f"{corpus} has no train and test parts of its own. Use --split stratified, or --folds."
        )
    if protocol.split in (None, True, "auto"):
        return "file" if has_split else "stratified" if protocol.split else "none"
    return str(protocol.split or "none")


def _select(instances: list[Instance], protocol: Protocol, design: str) -> list[Instance]:
    if design == "file":
        instances = [instance for instance in instances if instance.split in ("train", "test")]
    if design in ("folds", "stratified"):
        instances = [instance for instance in instances if instance.labels]
    drop_rare = not protocol.keep_rare and (
        design in ("folds", "stratified") or protocol.min_examples is not None
    )
    kept = filtered(instances, protocol, drop_rare)
    if not kept:
        raise VsdbError(
            f"No lemma is left of the {len(instances):,} instances. Each needs "
            + ("two senses with two examples each (--keep-rare lifts that), and " if drop_rare else "")
            + f"{protocol.min_examples or 1} or more examples in all (--min-examples)."
        )
    return kept


def _attested(instances: Sequence[Instance], design: str) -> dict[Word, list[Sense]]:
    """The senses that labels show, each by another label than that of any one target."""
    if design == "file":
        return senses_in([instance for instance in instances if instance.split == "train"])
    return senses_in(instances, at_least=2)


def _own_inventory(
    store: Store, lang: str, corpus: str, instances: Sequence[Instance], design: str
) -> dict[Word, list[Sense]]:
    """Candidates for the instances that no lexicon fits. None rests on a target's own label."""
    own = [instance for instance in instances if not instance.lexicon]
    attested = _attested(own, design)
    if design != "none" or not own:
        return attested
    # A single candidate would be the answer itself. Another corpus with the same labels is the better source.
    found = {word: senses for word, senses in attested.items() if len(senses) > 1}
    labels = {(instance.word, label) for instance in own for label in instance.labels}
    others = instances_elsewhere(store, lang, {instance.word for instance in own}, [corpus])
    alike = {i.corpus for i in others if not labels or any((i.word, label) in labels for label in i.labels)}
    return found | senses_in([instance for instance in others if instance.corpus in alike])


def _withheld(store: Store, lang: str, corpus: str, all_examples: bool) -> Callable[[str], bool]:
    overlap = Overlap(lambda: store.query(sql("corpus_texts"), [corpus]).column("text"), lang)
    examples = (
        set(map(letters, store.query(sql("lexicon_examples")).column("text"))) if all_examples else set()
    )
    return cache(lambda text: overlap(text) or (all_examples and letters(text) in examples))


def _without_withheld_examples(instances: list[Instance], withheld: Callable[[str], bool]) -> list[Instance]:
    shared = {id(instance.candidates): instance.candidates for instance in instances}
    cleaned = {
        key: [
            replace(sense, examples=tuple(text for text in sense.examples if not withheld(text)))
            for sense in senses
        ]
        for key, senses in shared.items()
        if any(withheld(text) for sense in senses for text in sense.examples)
    }
    return [
        replace(i, candidates=cleaned[id(i.candidates)]) if id(i.candidates) in cleaned else i
        for i in instances
    ]
