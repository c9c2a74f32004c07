"""A method with its lexicon and the user's labels, ready to answer for any sentences."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from vsdb.errors import VsdbError
from vsdb.languages import folded, headword
from vsdb.lexicon import default_store, has_lexicon
from vsdb.lexicon.sense import Sense
from vsdb.progress import log
from vsdb.store import Store
from vsdb.text import Sentence
from vsdb.wsd.inventory import Inventory, fits, matching
from vsdb.wsd.labels import Labels
from vsdb.wsd.own_senses import extended, unlisted_senses
from vsdb.wsd.registry import Choice
from vsdb.wsd.runs import confident, prediction
from vsdb.wsd.targets import find_targets
from vsdb.wsd.task import Answer, Method, Target, Task

COLUMNS = (
    "word",
    "lemma",
    "pos",
    "sense",
    "gloss",
    "confidence",
    "fallback",
    "start",
    "end",
    "senses",
    "synsets",
)
EXPLANATION = ("candidates", "evidence")
UNKNOWN_WORD = "not in the lexicon"


@dataclass
class Disambiguator:
    store: Store
    lang: str
    choice: Choice
    lexicon: str | None = None
    min_confidence: float = 0.0
    seed: int = 0
    used: dict[str, Any] = field(default_factory=dict)  # what the method has drawn on so far

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise VsdbError("--min-confidence must lie between 0 and 1.")
        self.method: Method = self.choice.build()

    @cached_property
    def inventory(self) -> Inventory | None:
        """None for a supervised method in a store with no lexicon: its models name their own senses."""
        if self.method.supervised and not self.lexicon and not has_lexicon(self.store, self.lang):
            return None
        return Inventory.named(self.store, self.lang, self.lexicon)

    def use_default_lexicon_if_needed(self) -> None:
        """Turn to the ready-made database of the language, where the user's has no senses to choose from."""
        if self.lexicon or self.method.supervised or has_lexicon(self.store, self.lang):
            return
        if self.store.path.exists():
            log.warning(
                "%s has no lexicon for %r, so the default wordnet answers, without your corpora and labels. "
                "To use them, run `vsdb lexicon load omw --lang %s`, "
                "or name a labelled corpus with --lexicon.",
                self.store.path.name,
                self.lang,
                self.lang,
            )
        self.store = default_store(self.lang)

    def targets(self, sentences: Sequence[Sentence], words: Collection[str] = ()) -> list[Target]:
        """The content words of the sentences, or only those with these lemmas."""
        with self.store.hold():
            found = find_targets(sentences, self.inventory)
            if self.method.reads_labels and self.store.path.exists():
                unlisted = unlisted_senses(self.store, self.lang)
                found = [_with_unlisted(target, unlisted.get(target.lemma, ())) for target in found]
        wanted = set(map(headword, words))
        return [target for target in found if not wanted or is_one_of(target, wanted)]

    def predictions(
        self, targets: Sequence[Target], corpus: str | None = None, explain: bool = False
    ) -> list[dict[str, Any]]:
        """A row like those of `predictions` for each target; with `explain`, its `EXPLANATION` too."""
        answers = self._answers(targets, corpus, explain)
        return [
            prediction(target, answer) | (_explanation(target, answer) if explain else {})
            for target, answer in zip(self._with_answered_senses(targets, answers), answers, strict=True)
        ]

    def _with_answered_senses(self, targets: Sequence[Target], answers: Sequence[Answer]) -> list[Target]:
        """A stored model answers in the lexicon that it was trained on: take its glosses from there."""
        pending = {
            target: set(answer.senses)
            for target, answer in zip(targets, answers, strict=True)
            if not set(answer.senses) <= {sense.sense for sense in target.candidates}
        }
        found = {}
        for name in sorted({fit.lexicon for fit in fits(self.store, self.lang).values()}) if pending else ():
            entries = Inventory.named(self.store, self.lang, name).senses((t.lemma, t.pos) for t in pending)
            for target, answered in pending.items():
                senses = entries.get((target.lemma, target.pos), ())
                if answered <= {sense.sense for sense in senses}:
                    found[target] = replace(target, candidates=senses)
        return [found.get(target, target) for target in targets]

    def _answers(self, targets: Sequence[Target], corpus: str | None, explain: bool) -> list[Answer]:
        asked = [target for target in targets if target.candidates or self.method.supervised]
        labels = Labels(self.store)
        training = labels.examples(self.lang, asked, self.inventory.name if self.inventory else None)
        task = Task(labels, self.lang, asked, training, corpus, self.seed, explain, self.used)
        answers = dict(zip(asked, self.method.predict(task), strict=True)) if asked else {}
        if not corpus and not self.lexicon and not self.method.supervised:
            for name in sorted(training.foreign - training.corpora.keys()):
                log.info(
                    "%s labels some of these words in senses of its own: --lexicon %s uses them.", name, name
                )
        if training.unused and not self.used.get("unused_labels"):
            self.used["unused_labels"] = True
            log.warning(
                "Of your labels of these words, %s name senses of another lexicon, and nothing is learned from them. "
                "Name that lexicon with --lexicon.",
                f"{training.unused:,}",
            )
        if corpus and self.method.reads_labels:
            answers |= self._labelled(asked)
        if training.corpora:
            self.used.setdefault("labels", sorted(training.corpora))
        return [
            confident(answers.get(target) or Answer(fallback=UNKNOWN_WORD), self.min_confidence)
            for target in targets
        ]

    def _labelled(self, targets: Sequence[Target]) -> dict[Target, Answer]:
        """The user's own labels of those stored targets that have one."""
        labels = {
            (sentence_id, position): (senses, synsets)
            for sentence_id, position, senses, synsets in self.store.rows(
                "SELECT sentence_id, position, senses, synsets FROM _own_labels "
                "WHERE sentence_id IN (SELECT unnest(?::INTEGER[])) ORDER BY instance_id",
                [list({target.sentence.sentence_id for target in targets})],
            )
        }
        return {
            target: Answer(matching(target.candidates, *label) or tuple(label[0]), 1.0, fallback="label")
            for target in targets
            if (label := labels.get((target.sentence.sentence_id, target.position)))
        }

    def label(
        self, text: str, sentences: Sequence[Sentence], words: Collection[str] = (), explain: bool = False
    ) -> list[dict[str, Any]]:
        """A row of `COLUMNS` for each content word of a tagged text; with `explain`, `EXPLANATION` too."""
        places = dict(zip(sentences, _places(text, sentences), strict=True))
        targets = self.targets(sentences, words)
        rows = []
        for target, row in zip(targets, self.predictions(targets, explain=explain), strict=True):
            own = places[target.sentence][target.position - 1 :][: target.length]
            start, end = own[0][0], own[-1][1]
            row |= {"word": text[start:end], "start": start, "end": end}
            rows.append({name: row[name] for name in COLUMNS + EXPLANATION * explain})
        return rows


def _with_unlisted(target: Target, own: Sequence[Sense]) -> Target:
    senses = extended(target.candidates, (sense for sense in own if sense.pos == target.pos))
    return target if senses is target.candidates else replace(target, candidates=senses)


def is_one_of(target: Target, lemmas: Collection[str]) -> bool:
    """Whether the target is one of these words, accents aside, or a multiword that holds one."""
    own = target.sentence.headwords[target.position - 1 :][: target.length]
    return any(lemma in lemmas or folded(lemma) in lemmas for lemma in (target.lemma, *own))


def _explanation(target: Target, answer: Answer) -> dict[str, Any]:
    chances = answer.probabilities or {}
    glosses = {sense.sense: sense.gloss for sense in target.candidates}
    if chances and chances.keys().isdisjoint(glosses):  # a stored model with senses of its own
        glosses = {}
    candidates = [
        {
            "sense": name,
            "gloss": glosses.get(name),
            "probability": float(chances[name]) if name in chances else None,
        }
        for name in dict.fromkeys([*glosses, *chances])
    ]
    return {"candidates": candidates, "evidence": answer.evidence}


def _places(text: str, sentences: Sequence[Sentence]) -> Iterator[list[tuple[int, int]]]:
    """For each sentence, where its words start and end in the text, which unlike them may not be in NFC."""
    end = 0
    for sentence in sentences:
        places = []
        for form in sentence.forms:
            start = end
            while start < len(text) and not _starts_like(text[start], form):
                start += 1
            if text.startswith(form, start):
                end = start + len(form)
            else:
                end = start + 1
                while end < len(text) and len(folded(text[start:end])) < len(folded(form)):
                    end += 1
            while end < len(text) and unicodedata.combining(text[end]):
                end += 1
            places.append((start, end))
        yield places


def _starts_like(character: str, form: str) -> bool:
    return character == form[0] or folded(character) == folded(form[0])
