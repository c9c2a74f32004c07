"""What a corpus loader yields. Tagged text in columns comes as a `Batch`; the rest as plain objects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from vsdb.loaders.batch import Batch
from vsdb.loaders.keys import Keys


@dataclass(frozen=True)
class Options:
    """What the user said about the files."""

    lang: str = "es"
    key: Path | None = None
    columns: tuple[str, ...] | None = None  # the names of a columnar file's columns, in order
    text_column: str | None = None
    lang_given: bool = True  # by the user, and not by default
    retag: bool = False  # whether the tagger's parts of speech replace the files'

    @cached_property
    def keys(self) -> Keys:
        """The answer keys, which all the files of a load share."""
        return Keys(self.key)

    @cached_property
    def hinted(self) -> set[str]:
        """The files that the user has had a hint about; a load can read a file twice."""
        return set()


@dataclass
class Document:
    """Starts a document. Text that comes before any belongs to a document named after the file."""

    name: str
    metadata: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.name = normalize("NFC", self.name)
        self.metadata = {normalize("NFC", k): normalize("NFC", v) for k, v in self.metadata.items()}


@dataclass
class Label:
    """An occurrence to be disambiguated.

    `start` and `end` are a slice: of the words in a `Tagged`, of the characters in a `Passage`.
    `lemma` and `pos` (a UD tag) default to those of its first token.
    """

    start: int
    end: int
    name: str | None = None
    senses: Sequence[str] = ()
    synsets: Sequence[str] = ()  # WordNet 3.0, as 08420278-n, where the file itself gives them
    lemma: str | None = None
    pos: str | None = None
    item: str | None = None
    split: str | None = None
    own: bool = False  # the user's, and not a published corpus's


@dataclass
class Tagged:
    """A tokenised sentence. A column, or a value in one, is None where the file has none.

    A word with `xpos` alone gets its `upos` from it. Where a word has neither, the tagger fills in
    whatever the sentence lacks, and keeps the tokens and all that was given.
    """

    forms: Sequence[str]
    lemmas: Sequence[str | None] | None = None
    upos: Sequence[str | None] | None = None
    xpos: Sequence[str | None] | None = None
    feats: Sequence[str | None] | None = None
    heads: Sequence[int] | None = None  # positions from 1; 0 is the root
    deprels: Sequence[str | None] | None = None
    deps: Sequence[str | None] | None = None
    misc: Sequence[str | None] | None = None
    name: str | None = None
    text: str | None = None
    labels: Sequence[Label] = ()
    line: int | None = None


@dataclass
class Passage:
    """Raw text of any length, such as a paragraph, for the tagger. No sentence crosses its ends."""

    text: str
    labels: Sequence[Label] = ()
    line: int | None = None


@dataclass
class Rejected:
    """A record that is not loaded, and is kept in the table `rejected`.

    A malformed one stops the load, unless the user passed --skip-bad. The rest are only counted, by reason.
    """

    line: int | None
    reason: str
    record: str | None = None
    malformed: bool = True


Record = Document | Batch | Tagged | Passage | Rejected
