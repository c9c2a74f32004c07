"""Turning the links of a lexicon's file into synsets of the graph."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property

from vsdb.errors import InputError
from vsdb.loaders.lexicons.parts import Entry, Part
from vsdb.loaders.maps import TAGS, SenseMap
from vsdb.progress import log

Links = dict[str, tuple[str, ...]]
_ILI = re.compile(r"i([1-9]\d{0,8})")
_NLTK_NAME = re.compile(r".+\.[nvasr]\.\d\d")


class Linker:
    """Links parts through `--map`. `wordnet` gives WordNet 3.0's synsets, if they come to be needed."""

    def __init__(self, sense_map: SenseMap, wordnet: Callable[[], Collection[str]]) -> None:
        self.map = sense_map
        self._wordnet = wordnet

    @cached_property
    def known(self) -> Collection[str]:
        return self._wordnet()

    @cached_property
    def _by_ili(self) -> list[str]:
        """The Collaborative Interlingual Index numbers WordNet 3.0 from 1, in this order."""
        return sorted(self.known, key=lambda synset: ("arvn".index(synset[-1]), synset))

    def link(self, part: Part) -> None:
        """Rewrite every link of a part as synsets. Those that lead nowhere are dropped, and counted."""
        if part.kind in ("dictionary", "inventory"):
            self._link_senses(part)
            return
        links = self._defined_links(part) if part.synsets else self._offset_links(part)
        part.entries = [
            entry._replace(sense=synset, links=(synset,) if links[entry.sense] else ())
            for entry in part.entries
            for synset in links[entry.sense] or (entry.sense,)
        ]
        part.glosses = [
            (synset, gloss) for link, gloss in part.glosses for synset in links.get(link) or (link,)
        ]
        part.examples = [
            (synset, text, lemma)
            for link, text, lemma in part.examples
            for synset in links.get(link) or (link,)
        ]

    def _synsets(self, link: str, pos: str | None = None) -> tuple[str, ...]:
        if ili := _ILI.fullmatch(link):
            return tuple(self._by_ili[int(ili[1]) - 1 : int(ili[1])])
        found = self.map.synsets(link, pos) or (self.map.named(link) if _NLTK_NAME.fullmatch(link) else ())
        return tuple(synset for synset in found if synset in self.known)

    def _offset_links(self, part: Part) -> Links:
        """The links of a file of offsets, which are taken for WordNet 3.0's only if most of them are."""
        offsets = {entry.sense for entry in part.entries} | {link for link, _ in part.glosses}
        offsets |= {link for link, _, _ in part.examples}
        links: Links = {offset: (offset,) if offset in self.known else () for offset in offsets}
        if not _mostly(links):
            links = {offset: self._synsets(offset.replace("-", "")) for offset in offsets}
        if not _mostly(links):
            cause = "most of its offsets are not WordNet 3.0's; give --map the map from its WordNet version"
            raise InputError(part.source, None, cause)
        if part.entries and (extra := sum(not synsets for synsets in links.values())):
            log.info(
                "%s: %s of its synsets are not in WordNet 3.0, and have no relations.", part.source, extra
            )
        return links

    def _defined_links(self, part: Part) -> Links:
        """The links of a file that defines its synsets. Only those that WordNet 3.0 lacks join the graph."""
        found = {
            synset.synset: tuple(name for name in self._synsets(synset.link) if TAGS[name[-1]] == synset.pos)
            for synset in part.synsets
            if synset.link
        }
        if not _mostly(found):
            found = {}
        links = {synset.synset: found.get(synset.synset) or (synset.synset,) for synset in part.synsets}
        part.synsets = [synset for synset in part.synsets if not found.get(synset.synset)]
        part.relations = [
            (links[source][0], relation, links[target][0])
            for source, relation, target in part.relations
            if source in links and target in links and not (found.get(source) and found.get(target))
        ]
        return links

    def _link_senses(self, part: Part) -> None:
        lost = [link for entry in part.entries for link in entry.links if not self._synsets(link, entry.pos)]
        if lost and part.strict and not self.map:
            line = next(entry.line for entry in part.entries if lost[0] in entry.links)
            cause = f"{lost[0]!r} is not a WordNet 3.0 synset such as 08420278-n; correct it, or give a --map"
            raise InputError(part.source, line, cause)
        if lost:
            remedy = "" if self.map else " Give --map to link them."
            log.warning(
                "%s: %s links, such as %s, lead to no synset.%s", part.source, len(lost), lost[0], remedy
            )
        part.entries = _with_tags([entry._replace(links=self._sense_links(entry)) for entry in part.entries])

    def _sense_links(self, entry: Entry) -> list[str]:
        if entry.links:
            synsets = [synset for link in entry.links for synset in self._synsets(link, entry.pos)]
        else:  # its id may be a synset's, or one that the map lists; a bare number is neither
            synsets = [] if entry.sense.isdecimal() else list(self.map.synsets(entry.sense, entry.pos))
        return [synset for synset in dict.fromkeys(synsets) if synset in self.known]


def _mostly(links: Links) -> bool:
    return 2 * sum(map(bool, links.values())) >= len(links)


def _with_tags(entries: list[Entry]) -> list[Entry]:
    """Give a sense with no part of speech that of its synsets, else the only one that its word has."""
    entries = [
        entry._replace(pos=TAGS[entry.links[0][-1]]) if entry.links and not entry.pos else entry
        for entry in entries
    ]
    tags = defaultdict(set)
    for entry in entries:
        if entry.pos:
            tags[entry.lemma].add(entry.pos)
    return [
        entry._replace(pos=min(tags[entry.lemma])) if not entry.pos and len(tags[entry.lemma]) == 1 else entry
        for entry in entries
    ]
