"""A candidate sense of a word."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sense:
    """One sense in a lexicon: a wordnet's synset, or a dictionary entry that stands for any number."""

    sense: str  # what answers and labels call it; unique among the senses of its word
    lemma: str
    pos: str  # NOUN, VERB, ADJ or ADV
    rank: int  # from 1, in the lexicon's order
    synsets: tuple[str, ...] = ()  # WordNet 3.0, as 08420278-n; satellites end in -a
    gloss: str | None = (
        None  # the best one to show: the lexicon's own, else one in its language, else English
    )
    definition: str | None = None  # the lexicon's own
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    count: int = 0  # the lexicon's own tag count
