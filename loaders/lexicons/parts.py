"""What a lexicon loader yields, and what the loaders share."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from vsdb.errors import InputError
from vsdb.loaders.sources import Source

# The two-letter codes of the languages that the Open Multilingual Wordnet and the MCR name with three.
LANGUAGES = {
    "als": "sq", "arb": "ar", "bul": "bg", "cat": "ca", "cmn": "zh", "dan": "da", "deu": "de", "ell": "el",
    "eng": "en", "eus": "eu", "fas": "fa", "fin": "fi", "fra": "fr", "glg": "gl", "heb": "he", "hrv": "hr",
    "ind": "id", "isl": "is", "ita": "it", "jpn": "ja", "lit": "lt", "nld": "nl", "nno": "nn", "nob": "nb",
    "pol": "pl", "por": "pt", "ron": "ro", "slk": "sk", "slv": "sl", "spa": "es", "swe": "sv", "tha": "th",
    "zsm": "ms",
}  # fmt: skip


class Entry(NamedTuple):
    """A sense of a word. `links` name synsets as the file does; a wordnet's `sense` is its one link."""

    lemma: str
    pos: str | None
    sense: str
    links: Sequence[str] = ()
    definition: str | None = None
    examples: Sequence[str] = ()
    synonyms: Sequence[str] = ()
    tag_count: int = 0
    sense_key: str | None = None
    used: bool = True
    line: int | None = None


class Synset(NamedTuple):
    """A synset that the file defines. `link` names the one of WordNet 3.0 that it is, if it says."""

    synset: str
    pos: str
    gloss: str | None = None
    examples: Sequence[str] = ()
    lexname: str | None = None
    words: Sequence[str] = ()
    tag_count: int = 0
    link: str | None = None


@dataclass
class Part:
    """What one file gives to a lexicon."""

    kind: str  # wordnet, dictionary, inventory or glosses
    lang: str | None = None  # if the file says
    ordered: bool = False  # whether a word's senses come in a meaningful order
    strict: bool = False  # whether a link that leads nowhere is a mistake, and not a known gap
    name: str = ""
    source: str = ""
    digest: str = ""
    entries: list[Entry] = field(default_factory=list)
    synsets: list[Synset] = field(default_factory=list)
    relations: list[tuple[str, str, str]] = field(default_factory=list)  # source, relation, target
    glosses: list[tuple[str, str]] = field(default_factory=list)  # link, gloss
    examples: list[tuple[str, str, str | None]] = field(default_factory=list)  # link, text, lemma

    def tidy(self) -> None:
        """Put definitions, glosses and examples in NFC, with each run of white space as one space."""
        self.glosses = [(link, _tidy(gloss)) for link, gloss in self.glosses]
        self.examples = [(link, _tidy(text), lemma) for link, text, lemma in self.examples]
        for at, entry in enumerate(self.entries):
            if entry.definition or entry.examples:
                definition = _tidy(entry.definition or "") or None
                self.entries[at] = entry._replace(
                    definition=definition, examples=list(map(_tidy, entry.examples))
                )


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def language_code(code: str) -> str:
    """The two-letter code for one such as spa or es-ES, where there is one."""
    code = re.split("[-_]", code.strip().lower())[0]
    return LANGUAGES.get(code, code)


def starts_like(source: Source, shape: re.Pattern[str]) -> bool:
    """Whether one of the first lines, comments aside, has this shape."""
    return any(shape.fullmatch(line) for _, line in islice(_content(iter(source.sample.split("\n"))), 3))


def matches(source: Source, shape: re.Pattern[str], expected: str) -> Iterator[tuple[int, re.Match[str]]]:
    """The number and the match of each line, comments aside. Any other line is an error.

    These formats have no quoting and no library: a pattern for the whole line also checks it.
    """
    for number, line in _content(source.lines()):
        if not (found := shape.fullmatch(line)):
            raise InputError(source.name, number, f"expected {expected}")
        yield number, found


def _content(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if line and not line.startswith("#"):
            yield number, line
