"""Steps 2 and 3 of Nica et al.: gather the sets of a batch, and apply the two algorithms to them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from vsdb.lexicon.discriminators import commutative_test, discriminators
from vsdb.lexicon.inventory import Word
from vsdb.lexicon.sense import Sense
from vsdb.patterns.sets import Pattern, cooccurrent_sets, substitute_sets
from vsdb.store import Store
from vsdb.wsd.methods.explanation import Vote
from vsdb.wsd.methods.marks.specificity import Hierarchy, SpecificityMarks
from vsdb.wsd.methods.voter.combination import HEURISTICS
from vsdb.wsd.methods.voter.settings import VoterSettings


@dataclass
class Ballot:
    """The sets of one pattern or sentence, and each heuristic's vote on them."""

    word: Word
    sets: dict[str, Sequence[str]] = field(default_factory=dict)
    votes: dict[str, Vote] = field(default_factory=dict)
    pattern: Pattern | None = None
    frequency: int = 0
    substitutes: int = 0
    rejected: str | None = None  # the filter that the pattern failed

    @property
    def supported(self) -> dict[str, Vote]:
        """The votes that some word caused, and so not the marks' tie of all senses."""
        return {name: vote for name, vote in self.votes.items() if any(vote.values())}


def pattern_ballots(
    store: Store, corpora: Sequence[str], wanted: Iterable[tuple[Word, Pattern]], settings: VoterSettings
) -> dict[tuple[Word, Pattern], Ballot]:
    """A ballot for each word in a pattern, with S1 and S2 if the pattern passes the filters."""
    ballots = {(word, pattern): Ballot(word, pattern=pattern) for word, pattern in dict.fromkeys(wanted)}
    logdice = settings.ranking == "logdice"
    found = substitute_sets(store, corpora, (pattern for _, pattern in ballots), settings.s1_size, logdice)
    passed = []
    for (_, pattern), ballot in ballots.items():
        ballot.frequency, ballot.substitutes, words = found[pattern]
        if ballot.frequency < settings.min_frequency:
            ballot.rejected = f"frequency under {settings.min_frequency}"
        elif not logdice and 0 < settings.max_substitutes < ballot.substitutes:
            ballot.rejected = f"over {settings.max_substitutes} substitutes"
        else:
            ballot.sets["S1"] = words
            passed.append((pattern, ballot))
    if any(HEURISTICS[name][0] == "S2" for name in settings.voters):
        cooccurrents = cooccurrent_sets(store, corpora, (pattern for pattern, _ in passed), settings.s2_size)
        for pattern, ballot in passed:
            ballot.sets["S2"] = cooccurrents[pattern]
    return ballots


def cast_votes(
    store: Store,
    lang: str,
    senses: Mapping[Word, Sequence[Sense]],
    ballots: Iterable[Ballot],
    settings: VoterSettings,
) -> None:
    """Fill in the votes of the ballots."""
    by_word: dict[Word, list[Ballot]] = {}
    for ballot in ballots:
        if ballot.sets:
            by_word.setdefault(ballot.word, []).append(ballot)
    candidates = [sense for word in by_word for sense in senses[word]]
    related = discriminators(store, lang, candidates, settings.depth)
    sets = (words for own in by_word.values() for ballot in own for words in ballot.sets.values())
    hierarchy = Hierarchy.read(store, lang, candidates, chain.from_iterable(sets))
    voters = [(name, *HEURISTICS[name]) for name in settings.voters]
    for word, own in by_word.items():
        marks = SpecificityMarks(senses[word], hierarchy)
        sense_of = {
            discriminator: sense.sense
            for sense in senses[word]
            for discriminator in related.get((sense.lemma, sense.pos, sense.sense), ())
        }
        for ballot in own:
            itself = word[0], ballot.pattern and ballot.pattern.word
            others = {name: [w for w in words if w not in itself] for name, words in ballot.sets.items()}
            for name, source, algorithm in voters:
                if source not in others:
                    continue
                if algorithm == "Specificity Marks":
                    ballot.votes[name] = marks.choose(others[source])
                else:
                    vote = commutative_test(sense_of, others[source])
                    ballot.votes[name] = _most_shared(vote) if settings.overlap == "most" else vote


def _most_shared(vote: Vote) -> Vote:
    most = max(map(len, vote.values()), default=0)
    return {sense: words for sense, words in vote.items() if len(words) == most}
