"""WN-LMF, the Global WordNet Association's XML."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from vsdb.errors import InputError
from vsdb.languages import headword
from vsdb.loaders import xml
from vsdb.loaders.lexicons.parts import Entry, Part, Synset, language_code
from vsdb.loaders.maps import TAGS
from vsdb.loaders.sources import Source

_OFFSET = re.compile(r"(?<!\d)\d{8}-[nvasr]\Z")
_WHOLES = {"holo": "holonym", "mero": "meronym"}
_OPPOSITES = {"hypernym": "hyponym", "hyponym": "hypernym", "holonym": "meronym", "meronym": "holonym"}


def sniff(source: Source) -> bool:
    return xml.root_name(source) == "LexicalResource"


def read(source: Source) -> Iterator[Part]:
    readers: dict[str, _Lexicon] = {}
    for element in xml.elements(source, "LexicalEntry", "Synset"):
        lexicon = element.getparent()
        if xml.name(lexicon) != "Lexicon":
            raise InputError(
                source.name, lexicon.sourceline, "vsdb reads a Lexicon, and not an extension of one"
            )
        name = _required(source, lexicon, "id")
        if name not in readers:
            lang = language_code(_required(source, lexicon, "language"))
            readers[name] = _Lexicon(source, Part("wordnet", lang, name=name))
        if xml.name(element) == "Synset":
            readers[name].add_synset(element)
        else:
            readers[name].add_entry(element)
    for reader in readers.values():
        yield reader.finish()


def _required(source: Source, element: xml.Element, attribute: str) -> str:
    if not (value := str(element.get(attribute, "")).strip()):
        raise InputError(source.name, element.sourceline, f"{xml.name(element)} has no {attribute}")
    return value


class _Lexicon:
    """Gathers one lexicon. Only nouns, verbs, adjectives and adverbs are kept."""

    def __init__(self, source: Source, part: Part) -> None:
        self.source, self.part = source, part
        self.defined: set[str] = set()
        self.synset_of: dict[str, str] = {}  # by sense id

    def add_entry(self, element: xml.Element) -> None:
        lemma = element.find("{*}Lemma")
        if lemma is None:
            raise InputError(self.source.name, element.sourceline, "LexicalEntry has no Lemma")
        word, pos = (
            headword(_required(self.source, lemma, "writtenForm")),
            TAGS.get(lemma.get("partOfSpeech")),
        )
        for sense in element.iterfind("{*}Sense") if pos else ():
            synset = self.synset_of[sense.get("id")] = _required(self.source, sense, "synset")
            count = sum(int(text) for text in map(xml.text, sense.iterfind("{*}Count")) if text.isdecimal())
            self.part.entries.append(
                Entry(word, pos, synset, (synset,), tag_count=count, line=sense.sourceline)
            )
            self.part.examples += [(synset, text, word) for text in _texts(sense, "Example")]
            self._add_relations(synset, sense, "SenseRelation")

    def add_synset(self, element: xml.Element) -> None:
        synset = _required(self.source, element, "id")
        ili = element.get("ili", "")
        link = ili if re.fullmatch(r"i\d+", ili) else None
        self.defined.add(synset)
        pos = TAGS.get(element.get("partOfSpeech"), "")
        self.part.synsets.append(Synset(synset, pos, lexname=element.get("lexfile"), link=link))
        self.part.glosses += [(synset, text) for text in _texts(element, "Definition")]
        self.part.examples += [(synset, text, None) for text in _texts(element, "Example")]
        self._add_relations(synset, element, "SynsetRelation")

    def _add_relations(self, synset: str, element: xml.Element, name: str) -> None:
        for child in element.iterfind(f"{{*}}{name}"):
            relation, target = (
                _required(self.source, child, "relType"),
                _required(self.source, child, "target"),
            )
            side, _, whole = relation.partition("_")
            relation = f"{whole}_{_WHOLES[side]}" if side in _WHOLES else relation
            self.part.relations.append((synset, relation, target))

    def finish(self) -> Part:
        part = self.part
        members = defaultdict(list)
        for entry in part.entries:
            if entry.sense not in self.defined:
                raise InputError(
                    self.source.name, entry.line, f"there is no Synset with the id {entry.sense}"
                )
            members[entry.sense].append(entry)
        # Offsets in ids are of any WordNet version, so they are a clue only where no synset has an ILI.
        by_offset = not any(synset.link for synset in part.synsets)
        synsets = []
        for synset in part.synsets:
            entries, offset = members[synset.synset], _OFFSET.search(synset.synset)
            if pos := synset.pos or (entries[0].pos if entries else None):
                link = offset[0] if by_offset and offset else synset.link
                synsets.append(synset._replace(pos=pos, words=[entry.lemma for entry in entries], link=link))
        part.synsets = synsets
        # The wordnets that were made by translating Princeton's list senses in no order of their own.
        part.ordered = part.lang == "en" or not any(synset.link for synset in synsets)
        relations = [
            (source, name, self.synset_of.get(target, target)) for source, name, target in part.relations
        ]
        part.relations = [*relations, *_inverses(relations)]
        return part


def _inverses(relations: list[tuple[str, str, str]]) -> Iterator[tuple[str, str, str]]:
    for source, relation, target in relations:
        prefix, joiner, direction = relation.rpartition("_")
        if direction in _OPPOSITES:
            yield target, prefix + joiner + _OPPOSITES[direction], source


def _texts(element: xml.Element, name: str) -> list[str]:
    return [text for text in map(xml.text, element.iterfind(f"{{*}}{name}")) if text]
