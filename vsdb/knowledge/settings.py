"""The voter's settings. The defaults are those of Nica et al."""

from dataclasses import dataclass

from vsdb.errors import VsdbError, unknown
from vsdb.knowledge.combination import heuristics_named
from vsdb.knowledge.discriminators import DEPTH, checked_depth

MAX_SET = 1000


@dataclass
class VoterSettings:
    """What `--set NAME=VALUE` can change in the voter. Lists are separated by commas."""

    heuristics: str = "I,II"  # groups, or any of H1k, H2k, H3k, H4k, H1, H2
    min_frequency: int = 2  # a pattern must occur this often in the search corpus
    max_substitutes: int = 1000  # and have no more substitutes than this; 0 is no limit
    s1_size: int = 20
    s2_size: int = 10
    depth: int = DEPTH  # of the Sense Discriminators
    fallback: bool = True  # a pattern with no majority takes the vote of its most precise heuristic
    order: str = ""  # of precision; the stored one if empty
    search: str = ""  # the search corpus; all those of the language if empty
    patterns: str = ""  # families or kinds; if empty, "basic", and "verb" too for a verb
    ranking: str = "frequency"  # of S1; "logdice" takes the place of max_substitutes
    overlap: str = "any"  # the Commutative Test keeps senses with any shared word, or those with the "most"
    tagged: bool = False  # whether sense-tagged patterns come first

    def __post_init__(self) -> None:
        checked_depth(self.depth)
        heuristics_named(listed(self.order))
        if not self.voters:
            raise VsdbError("Name at least one heuristic, as in heuristics=H3k or heuristics=I,II.")
        for name in "min_frequency", "max_substitutes":
            if getattr(self, name) < 0:
                raise VsdbError(f"{name} cannot be negative.")
        for name in "s1_size", "s2_size":
            if not 1 <= getattr(self, name) <= MAX_SET:
                raise VsdbError(f"{name} must be from 1 to {MAX_SET}.")
        for name, valid in ("ranking", ("frequency", "logdice")), ("overlap", ("any", "most")):
            if getattr(self, name) not in valid:
                raise unknown(name, getattr(self, name), valid)

    @property
    def voters(self) -> list[str]:
        """The heuristics that vote."""
        return heuristics_named(listed(self.heuristics))

    def kinds(self, pos: str) -> list[str]:
        """The families and kinds of pattern that count for a part of speech."""
        return listed(self.patterns) or (["basic", "verb"] if pos == "VERB" else ["basic"])


def listed(text: str) -> list[str]:
    """The items of a setting that lists several."""
    return [item.strip() for item in text.replace("+", ",").split(",") if item.strip()]
