"""The heuristic voter of Nica et al. (section 3.4)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from vsdb.patterns.sets import Pattern
from vsdb.progress import log
from vsdb.store import Store
from vsdb.wsd.labels import Labels, StoredExamples
from vsdb.wsd.methods.context import patterns_of, sentence_set
from vsdb.wsd.methods.explanation import Evidence, evidence, settled, vote_evidence
from vsdb.wsd.methods.voter.combination import (
    GROUPS,
    HEURISTICS,
    Senses,
    combine,
    decide_pattern,
    group_one,
    group_two,
)
from vsdb.wsd.methods.voter.heuristics import Ballot, cast_votes, pattern_ballots
from vsdb.wsd.methods.voter.order import precision_order
from vsdb.wsd.methods.voter.settings import VoterSettings
from vsdb.wsd.methods.voter.tagged_patterns import Tags, tags_of
from vsdb.wsd.task import Answer, Method, Target, Task


class Poll(NamedTuple):
    """All the ballots of one occurrence."""

    patterns: list[Ballot]
    sentence: Ballot

    def decide(self, order: Sequence[str], fallback: bool) -> Senses:
        return combine([ballot.supported for ballot in self.patterns], self.sentence.votes, order, fallback)


@dataclass
class Voter(VoterSettings, Method):
    """Six heuristics vote: Specificity Marks and the Commutative Test, each on the sets S1, S2 and S3."""

    def predict(self, task: Task) -> list[Answer]:
        with task.store.hold():
            order = task.used["order"] = precision_order(task.labels, self.order)
            targets = [target for target in task.targets if len(target.candidates) > 1]
            patterns = self.find_patterns(task, targets)
            tags: dict[Target, Tags] = {}
            if self.tagged:
                # The labels of other corpora count once `vsdb voter tag` has stored their patterns.
                examples = () if isinstance(task.training, StoredExamples) else task.training
                taught = self.find_patterns(task, [example.target for example in examples])
                tags = tags_of(task, patterns, [(example, taught[example.target]) for example in examples])
            decided = {target for target, found in tags.items() if len(found.senses) == 1}
            polls = self.poll(
                task, {target: own for target, own in patterns.items() if target not in decided}
            )
        return [
            self._answer(target, tags.get(target), polls.get(target), order, task.explain)
            if target in patterns
            else settled(target, task.explain)
            for target in task.targets
        ]

    def prepare(self, store: Store, lang: str) -> Any:
        tags = "SELECT bit_xor(hash(t))::VARCHAR FROM tagged_patterns t"
        return [precision_order(Labels(store), self.order), self.tagged and store.scalar(tags)]

    def find_patterns(self, task: Task, targets: Sequence[Target]) -> dict[Target, list[Pattern]]:
        """Step 1: the syntactic patterns of each target."""
        found: dict[Target, list[Pattern]] = {}
        for verbs in False, True:
            own = [target for target in targets if (target.pos == "VERB") == verbs]
            kinds = self.kinds(task.store, "VERB" if verbs else "NOUN")
            found.update(zip(own, patterns_of(task.store, task.lang, own, kinds), strict=True))
        return found

    def poll(self, task: Task, patterns: dict[Target, list[Pattern]]) -> dict[Target, Poll]:
        """Steps 2 and 3: the sets of each target, and the votes on them. A pattern is voted on once."""
        senses = {(target.lemma, target.pos): target.candidates for target in patterns}
        if set(self.voters).isdisjoint(GROUPS["I"]):
            patterns = {target: [] for target in patterns}
        wanted = {
            target: [((target.lemma, target.pos), pattern) for pattern in own]
            for target, own in patterns.items()
        }
        keys = [key for own in wanted.values() for key in own]
        corpora = task.used["search_corpora"] = self.corpora(task.store, task.lang)
        if keys and not corpora:
            log.warning("No search corpus is loaded for %r, so only the sentence heuristics vote.", task.lang)
        ballots = pattern_ballots(task.store, corpora, keys, self)
        polls = {
            target: Poll(
                [ballots[key] for key in own],
                Ballot((target.lemma, target.pos), {"S3": sentence_set(target)}),
            )
            for target, own in wanted.items()
        }
        sentences = [poll.sentence for poll in polls.values()]
        cast_votes(task.store, task.lang, senses, [*ballots.values(), *sentences], self)
        return polls

    def _answer(
        self, target: Target, tags: Tags | None, poll: Poll | None, order: Sequence[str], explain: bool
    ) -> Answer:
        """Step 4: the final decision."""
        senses = poll.decide(order, self.fallback) if poll else frozenset()
        if tags:
            senses = tags.senses & senses or tags.senses
        answer = Answer(tuple(sense.sense for sense in target.candidates if sense.sense in senses))
        if explain:
            answer.evidence = [
                *(tags.evidence if tags else ()),
                *(self._explain(poll, order) if poll else ()),
            ]
        return answer

    def _explain(self, poll: Poll, order: Sequence[str]) -> Iterator[Evidence]:
        decisions = [decide_pattern(ballot.supported, order, self.fallback) for ballot in poll.patterns]
        for k, (ballot, decision) in enumerate(zip(poll.patterns, decisions, strict=True), 1):
            assert ballot.pattern
            counts = f"{ballot.pattern.kind}; frequency {ballot.frequency}, {ballot.substitutes} substitutes"
            filtered = f"; filtered out: {ballot.rejected}" if ballot.rejected else ""
            yield evidence(f"pattern P{k}", decision, f"{ballot.pattern} ({counts}{filtered})")
            yield from _explain_ballot(ballot, f" of P{k}")
        yield from _explain_ballot(poll.sentence, "")
        yield evidence("group I", group_one(decisions), "common to the patterns that propose a sense")
        yield evidence("group II", group_two(poll.sentence.votes), "common to H1 and H2, else H1, else H2")
        rule = f"group I, then group II; parity goes by precision: {' '.join(order)}"
        yield evidence("decision", poll.decide(order, self.fallback), rule)


def _explain_ballot(ballot: Ballot, suffix: str) -> Iterator[Evidence]:
    for name, words in ballot.sets.items():
        yield evidence(name + suffix, (), ", ".join(words) or "empty")
    for name, vote in ballot.votes.items():
        source, algorithm = HEURISTICS[name]
        yield from vote_evidence(name + suffix, vote, f"{algorithm} on {source}")
