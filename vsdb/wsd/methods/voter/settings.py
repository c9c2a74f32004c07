"""The voter's settings. The defaults are those of Nica et al."""

from dataclasses import dataclass
from typing import Literal

from vsdb.corpora import find
from vsdb.errors import VsdbError, unknown
from vsdb.lexicon.discriminators import DEPTH, checked_depth
from vsdb.patterns.kinds import stored_kinds
from vsdb.patterns.sets import search_corpora
from vsdb.store import Store
from vsdb.wsd.methods.voter.combination import heuristics_named

MAX_SET = 1000


@dataclass
class VoterSettings:
    """What `--set NAME=VALUE` can change in the voter."""

    heuristics: tuple[str, ...] = ("I", "II")  # groups, or any of H1k, H2k, H3k, H4k, H1, H2
    min_frequency: int = 2  # a pattern must occur this often in the search corpus
    max_substitutes: int = 1000  # and have no more substitutes than this; 0 is no limit
    s1_size: int = 20
    s2_size: int = 10
    depth: int = DEPTH  # of the Sense Discriminators
    fallback: bool = True  # a pattern with no majority takes the vote of its most precise heuristic
    order: tuple[str, ...] = ()  # of precision; the stored one if empty
    search: str | None = None  # the search corpus; else all those of the language
    patterns: tuple[str, ...] = ()  # families or kinds; if empty, "basic", and "verb" too for a verb
    ranking: Literal["frequency", "logdice"] = "frequency"  # of S1; logDice lifts max_substitutes
    overlap: Literal["any", "most"] = "any"  # how many words a sense must share, in the Commutative Test
    tagged: bool = False  # whether sense-tagged patterns come first

    def __post_init__(self) -> None:
        checked_depth(self.depth)
        heuristics_named(self.order)
        if not self.voters:
            raise VsdbError("Name at least one heuristic, as in heuristics=H3k or heuristics=I,II.")
        for name in "min_frequency", "max_substitutes":
            if getattr(self, name) < 0:
                raise VsdbError(f"{name} cannot be negative.")
        for name in "s1_size", "s2_size":
            if not 1 <= getattr(self, name) <= MAX_SET:
                raise VsdbError(f"{name} must be from 1 to {MAX_SET}.")

    @property
    def voters(self) -> list[str]:
        """The heuristics that vote."""
        return heuristics_named(self.heuristics)

    def kinds(self, store: Store, pos: str) -> tuple[str, ...]:
        """The families and kinds of pattern that count for a part of speech."""
        if not self.patterns:
            return ("basic", "verb") if pos == "VERB" else ("basic",)
        stored = stored_kinds(store)
        valid = dict.fromkeys([*(kind.family for kind in stored), *(kind.kind for kind in stored)])
        for name in self.patterns:
            if name not in valid:
                raise unknown("family or kind of pattern", name, valid)
        return self.patterns

    def corpora(self, store: Store, lang: str) -> list[str]:
        """The search corpora."""
        if self.search and (own := find(store, self.search).lang) != lang:
            raise VsdbError(f"The corpus {self.search!r} is in {own!r}, and cannot be searched for {lang!r}.")
        return search_corpora(store, lang, self.search)
