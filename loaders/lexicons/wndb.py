"""Princeton's WordNet 3.0 database files, as NLTK distributes them.

The lines are split here because NLTK's reader builds an object for each lemma, which is slow.
"""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from vsdb.errors import InputError
from vsdb.loaders.lexicons.parts import Entry, Part, Synset
from vsdb.loaders.maps import FILES, TAGS, sense_index
from vsdb.loaders.sources import sources

NAME, ORIGIN = "wordnet", "WordNet 3.0"
_POINTERS = {
    "@": "hypernym", "~": "hyponym", "@i": "instance_hypernym", "~i": "instance_hyponym",
    "#m": "member_holonym", "#s": "substance_holonym", "#p": "part_holonym",
    "%m": "member_meronym", "%s": "substance_meronym", "%p": "part_meronym",
    ";c": "domain_topic", ";r": "domain_region", ";u": "domain_usage",
    "-c": "has_domain_topic", "-r": "has_domain_region", "-u": "has_domain_usage",
    "!": "antonym", "=": "attribute", "+": "derivation", "*": "entails", ">": "causes", "^": "also",
    "$": "verb_group", "&": "similar", "<": "participle", "\\": "pertainym",
}  # fmt: skip
_EXAMPLES = re.compile(r'(?:[;:]|, e\.g\.,?)\s*(?=")')
_QUOTED = re.compile(r'"([^"]+)(?:"|$)')


def is_database(path: Path) -> bool:
    return (path / "data.noun").is_file()


def read(folder: Path) -> Part:
    part = Part("wordnet", "en", ordered=True, name=NAME, source=ORIGIN, digest=ORIGIN)
    counts: Counter[str] = Counter()
    for key, synset, _, count in sorted(sense_index(folder), key=lambda sense: sense[2]):
        lemma = key.partition("%")[0]
        part.entries.append(Entry(lemma, TAGS[synset[-1]], synset, (synset,), None, (), (), count, key))
        counts[synset] += count
    lexnames = {
        fields[0]: fields[1]
        for source in sources([folder / "lexnames"] if (folder / "lexnames").exists() else [], "utf-8")
        for fields in map(str.split, source.lines())
        if len(fields) > 1
    }
    for name, letter in FILES.items():
        for source in sources([folder / f"data.{name}"], "utf-8"):
            version = re.search(r"WordNet (\d[\d.]*) Copyright", source.sample)
            if version and version[1] != "3.0":
                cause = (
                    f"this is WordNet {version[1]}, and vsdb's graph is 3.0; run `vsdb lexicon load wordnet`"
                )
                raise InputError(source.name, None, cause)
            for number, line in enumerate(source.lines(), 1):
                if not line[0].isspace():
                    try:
                        _add_synset(part, line, letter, lexnames, counts)
                    except (ValueError, IndexError, KeyError):
                        raise InputError(
                            source.name, number, "this is not a line of a WordNet data file"
                        ) from None
    return part


def _add_synset(part: Part, line: str, letter: str, lexnames: dict[str, str], counts: Counter[str]) -> None:
    head, _, text = line.partition("|")
    fields = head.split()
    synset, end = f"{fields[0]}-{letter}", 4 + 2 * int(fields[3], 16)
    words = [word.partition("(")[0] for word in fields[4:end:2]]
    gloss, *rest = _EXAMPLES.split(text.strip(), 1)
    examples = [example.strip() for example in _QUOTED.findall(rest[0])] if rest else ()
    part.synsets.append(
        Synset(
            synset, TAGS[letter], gloss.rstrip("; "), examples, lexnames.get(fields[1]), words, counts[synset]
        )
    )
    # A pointer between two words becomes a relation between their synsets.
    part.relations += [
        (synset, _POINTERS[fields[at]], f"{fields[at + 1]}-{fields[at + 2].replace('s', 'a')}")
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    ]
