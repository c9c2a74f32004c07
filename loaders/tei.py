"""TEI. Each <TEI> is a document; the header, editorial notes and incidents stay out of its text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from vsdb.loaders import xml
from vsdb.loaders.records import Document, Options, Passage, Record
from vsdb.loaders.sources import Source
from vsdb.loaders.words import WordColumns, squeezed, tagged

_ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")
_EDITORIAL = frozenset(
    [
        "note",
        "gap",
        "vocal",
        "kinesic",
        "incident",
        "pause",
        "shift",
        "desc",
        "figDesc",
        "fw",
        "del",
        "surplus",
        "rdg",
        "speaker",
        "teiHeader",
        "standOff",
        "facsimile",
        "sourceDoc",
    ]
)
_SUPERSEDED = ("sic", "abbr", "orig")  # in a <choice>, by <corr>, <expan> and <reg>
_BLOCKS = frozenset(
    [
        "text",
        "front",
        "body",
        "back",
        "div",
        "div1",
        "div2",
        "div3",
        "div4",
        "p",
        "ab",
        "u",
        "s",
        "sp",
        "stage",
        "lg",
        "head",
        "item",
        "cell",
        "opener",
        "closer",
        "dateline",
        "signed",
        "salute",
        "trailer",
        "byline",
        "titlePart",
        "epigraph",
    ]
)
_BREAKS = frozenset(["l", "lb", "pb", "cb", "gap", "vocal", "kinesic", "incident", "pause", "space", "w"])
_WORDS = ("w", "pc")
_METADATA = {
    "title": [".//{*}titleStmt/{*}title"],
    "author": [".//{*}titleStmt/{*}author"],
    "date": [".//{*}setting//{*}date", ".//{*}creation//{*}date", ".//{*}sourceDesc//{*}date"],
}


def sniff(source: Source) -> bool:
    return xml.root_name(source) in _ROOTS


@dataclass
class _Block:
    """The text between two block boundaries, and its words where it has tagged ones."""

    line: int | None = None
    pieces: list[str] = field(default_factory=list)
    words: list[WordColumns] = field(default_factory=list)
    positions: dict[str, int] = field(default_factory=dict)  # by the words' ids
    links: list[tuple[str, list[str]]] = field(default_factory=list)
    untagged: bool = False  # whether there is text outside the words
    glued: bool = False  # whether the next text continues a word that a line break cut

    def add(self, text: str | None, in_word: bool) -> None:
        if text and (text := text.lstrip() if self.glued else text):
            self.pieces.append(text)
            self.untagged |= not in_word and bool(text.strip())
            self.glued = False

    def glue(self) -> None:
        if self.pieces:
            self.pieces[-1] = self.pieces[-1].rstrip().removesuffix("-")
        self.glued = True

    def records(self) -> Iterator[Record]:
        if not self.untagged and any(word.lemma or word.upos or word.xpos for word in self.words):
            for relation, ends in self.links:
                if len(ends) == 2 and (at := self.positions.get(ends[1])):
                    head = self.positions.get(ends[0], 0)  # the root's head is the sentence
                    self.words[at - 1] = self.words[at - 1]._replace(head=head, deprel=relation)
            yield tagged(self.words, self.line)
        elif text := squeezed("".join(self.pieces)).strip():
            yield Passage(text, line=self.line)


def read(source: Source, options: Options) -> Iterator[Record]:
    block, skipped, open_words = _Block(), None, 0
    for event, element in xml.events(source):
        name, parent = xml.name(element), element.getparent()
        if skipped is not None:
            if element is skipped:
                skipped = None
                if name == "teiHeader" and xml.name(parent).startswith("TEI"):
                    yield Document(parent.get(xml.ID) or source.filename.stem, _metadata(element))
            continue
        if parent is None:
            continue
        block.add(_text_before(event, element), bool(open_words))
        if element.get("break") == "no":
            block.glue()
        elif name in _BREAKS:
            block.add(" ", True)
        if name in _BLOCKS or (name == "seg" and xml.name(parent) == "u"):
            yield from block.records()
            block = _Block(element.sourceline)
        if event == "start":
            if name in _EDITORIAL or (name in _SUPERSEDED and xml.name(parent) == "choice"):
                skipped = element
            open_words += name in _WORDS
            continue
        if name in _WORDS:
            open_words -= 1
            if element.find("{*}w") is None and (word := _word(element)).form:  # not a contraction's shell
                block.words.append(word)
                block.positions[f"#{element.get(xml.ID)}"] = len(block.words)
        elif name == "link" and element.get("ana", "").startswith("ud-syn:"):
            relation = element.get("ana").removeprefix("ud-syn:").replace("_", ":")
            block.links.append((relation, element.get("target", "").split()))
        if not open_words:
            xml.discard(element)
    yield from block.records()


def _text_before(event: str, element: xml.Element) -> str | None:
    """The text between the previous tag and this one."""
    container, previous = element.getparent(), element.getprevious()
    if event == "end":
        container, previous = element, next(reversed(element), None)
    text: str | None = container.text if previous is None else previous.tail
    return text


def _word(element: xml.Element) -> WordColumns:
    form, features = xml.text(element) or element.get("norm", ""), element.get("msd", "").split("|")
    upos = features.pop(0).removeprefix("UPosTag=") if features[0].startswith("UPosTag=") else None
    if xml.name(element) == "pc":
        upos = upos or "PUNCT"
    misc = "SpaceAfter=No" if element.get("join") in ("right", "both") else None
    return WordColumns(
        form, element.get("lemma"), upos, element.get("pos"), "|".join(features) or None, misc=misc
    )


def _metadata(header: xml.Element) -> dict[str, str]:
    metadata = {}
    for name, paths in _METADATA.items():
        values = (found.get("when") or xml.text(found) for path in paths for found in header.iterfind(path))
        if value := next(filter(None, values), None):
            metadata[name] = value
    return metadata
