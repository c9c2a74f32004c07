"""Maps from the sense ids of other inventories to WordNet 3.0 synsets."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from vsdb.errors import InputError, VsdbError
from vsdb.loaders.sources import Source, sources

TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
LETTERS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
DIGITS = dict(zip("12345", "nvara", strict=True))  # as in sense keys, where 5 is a satellite
FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}

_SYNSET = re.compile(r"(?:wn:|[a-z]{3}-30-|30:)?(\d{8})-?([nvasr])")
_OFFSET = re.compile(r"(?:(\d{2,3}):)?(\d{8})(-?)([nvasr])?")
_SENSE_KEY = re.compile(r"[^%\s]+%[1-5]:\d\d:\d\d(:.*)?")
_OFFSET_MAP = re.compile(r"wn(\d+)-(\d+)\.(noun|verb|adj|adv)")


def synset_id(text: str) -> str | None:
    """A WordNet 3.0 id in any of its usual spellings, as 08420278-n."""
    found = _SYNSET.fullmatch(text)
    return f"{found[1]}-{found[2].replace('s', 'a')}" if found else None


def sense_index(folder: Path) -> Iterator[tuple[str, str, int, int]]:
    """Each sense in a WordNet folder: its key, synset, number and tag count."""
    for source in sources([folder / "index.sense"], "utf-8"):
        for number, line in enumerate(source.lines(), 1):
            try:
                key, offset, rank, count = line.split()
                yield key, f"{offset}-{DIGITS[key[key.index('%') + 1]]}", int(rank), int(count)
            except (ValueError, KeyError, IndexError):
                raise InputError(source.name, number, "expected a key, an offset and two numbers") from None


class SenseMap:
    """The maps in a file or folder, if any, and the ids that need none.

    A map is either TALP's, named as wn16-30.noun, or a list of `id synset...` lines such as BabelNet's.
    `wordnet` gives the folder of WordNet 3.0, for sense keys.
    """

    def __init__(self, path: str | Path | None = None, wordnet: Callable[[], Path] | None = None) -> None:
        self._wordnet = wordnet
        self._offsets: dict[str, dict[str, tuple[str, ...]]] = {}  # by version, then by old synset
        self._ids: dict[str, tuple[str, ...]] = {}
        for source in sources([path] if path else []):
            name = _OFFSET_MAP.fullmatch(source.filename.name)
            if name and name[2] == "30":
                self._offsets.setdefault(name[1], {}).update(_read_offsets(source, FILES[name[3]]))
            elif not name and _is_id_list(source):
                for sense, synsets in _read_ids(source):
                    self._ids[sense] = tuple(dict.fromkeys(self._ids.get(sense, ()) + synsets))
        if path and not self:
            raise VsdbError(
                f"{path} holds no map to WordNet 3.0. --map takes files named as wn16-30.noun, "
                "or lines of a sense id and its synset, such as `bn:00008364n wn:08420278n`."
            )

    def __bool__(self) -> bool:
        """Whether there is any map."""
        return bool(self._offsets or self._ids)

    def synsets(self, sense_id: str, pos: str | None = None) -> tuple[str, ...]:
        """The synsets of a sense id, or none if it is unknown. `pos` is for an offset with no letter.

        16:01234567 names its WordNet version, and 08420278-n is of 3.0. An offset such as 03400073n is of the
        version that the maps start from, or of 3.0 if there is no such map. `+` joins several offsets.
        """
        if sense_id in self._ids:
            return self._ids[sense_id]
        if _SENSE_KEY.fullmatch(sense_id):
            return self.named(sense_id)
        if "+" in sense_id:
            version = sense_id[: sense_id.split("+")[0].find(":") + 1]
            parts = (part if ":" in part else version + part for part in sense_id.split("+"))
            return tuple(dict.fromkeys(synset for part in parts for synset in self.synsets(part, pos)))
        if found := _OFFSET.fullmatch(sense_id):
            version, offset, dash, letter = found.groups()
            letter = (letter or LETTERS.get(pos or "", "")).replace("s", "a")
            if not letter or not (version or found[4] or self._offsets):  # a bare number may be anything
                return ()
            version = version or ("30" if dash else self.version(sense_id))
            old = f"{offset}-{letter}"
            return (old,) if version == "30" else self._offsets.get(version, {}).get(old, ())
        synset = synset_id(sense_id)
        return (synset,) if synset else ()

    def version(self, example: str) -> str:
        """The WordNet version of offsets that do not name theirs, such as `example`."""
        if len(self._offsets) > 1:
            raise VsdbError(
                f"The offset {example} does not say which WordNet it is from, and --map has maps from "
                f"{' and '.join(sorted(self._offsets))}. Give --map the folder of the right one alone."
            )
        return next(iter(self._offsets), "30")

    def named(self, name: str) -> tuple[str, ...]:
        """The synset of a sense key (bank%1:14:00::) or of a name as NLTK's (bank.n.02)."""
        synset = self._names.get(_plain_key(name.lower()))
        return (synset,) if synset else ()

    @cached_property
    def _names(self) -> dict[str, str]:
        names = {}
        for key, synset, number, _ in sense_index(self._wordnet()) if self._wordnet else ():
            names[_plain_key(key)] = names[f"{key.partition('%')[0]}.{synset[-1]}.{number:02}"] = synset
        return names


def _plain_key(key: str) -> str:
    """A key or name without what varies between corpora: adjective markers, satellite marks, empty fields."""
    if "(" in key:
        key = re.sub(r"\((a|p|ip)\)", "", key)
    return key.replace("%5", "%3").replace(".s.", ".a.").rstrip(":")


def _read_offsets(source: Source, letter: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each old synset with its heaviest targets."""
    for number, line in enumerate(source.lines(), 1):
        fields = line.rstrip("mp \t\n").split()
        if not fields:
            continue
        try:
            weights = dict(zip(fields[1::2], map(float, fields[2::2]), strict=True))
            best = max(weights.values())
        except ValueError:
            raise InputError(
                source.name, number, "expected `source target weight [target weight...]`"
            ) from None
        yield f"{fields[0]}-{letter}", tuple(f"{new}-{letter}" for new in weights if weights[new] == best)


def _fields(line: str) -> list[str]:
    return [] if line.startswith("#") else line.replace(",", " ").replace(";", " ").replace('"', " ").split()


def _is_id_list(source: Source) -> bool:
    rows = [fields for fields in map(_fields, source.sample.splitlines()[:20]) if fields]
    return any(len(fields) > 1 and synset_id(fields[1]) for fields in rows[:2])


def _read_ids(source: Source) -> Iterator[tuple[str, tuple[str, ...]]]:
    rows = ((number, fields) for number, fields in enumerate(map(_fields, source.lines()), 1) if fields)
    for index, (number, (sense, *targets)) in enumerate(rows):
        synsets = tuple(filter(None, map(synset_id, targets)))
        if synsets and len(synsets) == len(targets):
            yield sense, synsets
        elif index or re.search(r"\d{8}", "".join(targets)):  # the first row may be a header
            raise InputError(
                source.name, number, "expected a sense id and WordNet 3.0 ids such as 08420278-n"
            )
