"""What a disambiguation method is given, and what it returns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from vsdb.lexicon.sense import Sense
from vsdb.store import Store
from vsdb.text import Sentence

if TYPE_CHECKING:
    from vsdb.wsd.labels import Labels


@dataclass(frozen=True, eq=False)
class Target:
    """An occurrence to disambiguate. It never carries its label."""

    sentence: Sentence
    position: int  # from 1
    length: int
    lemma: str
    pos: str
    candidates: Sequence[Sense]  # in the lexicon's order; empty for a word that it lacks
    instance_id: int | None = None


@dataclass(frozen=True, eq=False)
class Example:
    """A labelled occurrence that a method may learn from. `senses` are ids of its target's candidates."""

    target: Target
    senses: tuple[str, ...]
    mapped: bool = (
        False  # whether its label is of another inventory, and reaches these senses through synsets
    )


@dataclass(frozen=True)
class Task:
    """A batch of targets, and all that a method may know about them."""

    labels: Labels  # those of the store that it may see
    lang: str
    targets: Sequence[Target]
    training: Sequence[Example] = ()  # of the same inventory: the other folds, or the user's labels
    corpus: str | None = None  # where the targets are stored
    seed: int = 0
    explain: bool = False
    # The method notes here what it drew on, and the run records it.
    used: dict[str, Any] = field(default_factory=dict)

    @property
    def store(self) -> Store:
        """The text, patterns, lexicons and vectors. It refuses to read labels."""
        return self.labels.rest_of_store


@dataclass
class Answer:
    """A method's answer for one target."""

    senses: tuple[str, ...] = ()  # several are a tie, and share the credit; none is an abstention
    confidence: float | None = None
    probabilities: Mapping[str, float] | None = None
    fallback: str | None = None  # what answered, if not the method itself
    evidence: list[dict[str, str]] = field(default_factory=list)  # with `explain`: source, sense, detail


@dataclass(frozen=True)
class Fold:
    """The examples to learn from, and the targets to answer. Folds share their `Target` objects."""

    training: Sequence[Example]
    targets: Sequence[Target]


class Method:
    """A disambiguator. Subclasses are dataclasses, whose fields are the settings that a run records."""

    # Whether it looks at other sentences of a document, and so needs folds by document.
    reads_neighbours = False
    # Whether it learns from labels. The user's own senses are then candidates, and their labels are its answers.
    reads_labels = False
    # Whether it knows nothing but labels. It is then also asked about words that the lexicon lacks.
    supervised = False

    def prepare(self, store: Store, lang: str) -> object:
        """Build what `predict` needs, once, before a corpus is tagged. Unlike `predict`, it may write.

        Returns JSON data that changes whenever the answers would, corpora, lexicons and labels aside.
        """
        return None

    def predict(self, task: Task) -> list[Answer]:
        """An answer for each of the task's targets."""
        raise NotImplementedError

    def cross_validate(self, task: Task, folds: Sequence[Fold]) -> list[list[Answer]]:
        """`predict` for each fold. Override it to share label-free work between the folds."""
        return [self.predict(replace(task, training=fold.training, targets=fold.targets)) for fold in folds]
