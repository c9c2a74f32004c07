"""The user's own dictionary, as CSV, TSV, JSON or JSON Lines: word, sense, definition, examples."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from vsdb.errors import InputError
from vsdb.languages import headword
from vsdb.loaders import table
from vsdb.loaders.lexicons.parts import Entry, Part
from vsdb.loaders.sources import Source

_WORD = ("word", "lemma", "headword", "term", "palabra", "lema", "término", "termino", "paraula")
_SENSE = ("sense", "sense_id", "senseid", "sentido", "acepción", "acepcion", "sentit", "id")
_DEFINITION = ("definition", "gloss", "meaning", "definición", "definicion", "glosa", "definició")
_POS = ("pos", "upos", "part_of_speech", "categoría", "categoria")
_EXAMPLES = re.compile(r"(example|ejemplo|exemple)s?(_?\d+)?")
_SYNONYMS = re.compile(r"(synonym|sin[oó]nimo|sinònim)s?")
_LINKS = re.compile(r"(synset|offset|sense_key)s?|synset_ids?|wordnet(_ids?|_synsets?)?|wn(30)?|ili")
_KNOWN = (*_WORD, *_SENSE, *_DEFINITION, *_POS, "examples")
_TAGS = {
    name: tag
    for tag, names in {
        "NOUN": "n noun propn nombre nom sustantivo sust substantiu m f",
        "VERB": "v verb verbo tr intr",
        "ADJ": "a adj adjective adjetivo adjectiu",
        "ADV": "r adv adverb adverbio adverbi",
    }.items()
    for name in names.split()
}


def sniff(source: Source) -> bool:
    columns = set(table.columns(source, _KNOWN))
    if columns.isdisjoint(_WORD):
        return _is_keyed(source)
    return not columns.isdisjoint({*_SENSE, *_DEFINITION} - {"id"}) or any(map(_LINKS.fullmatch, columns))


def read(source: Source) -> Iterator[Part]:
    entries: dict[tuple[str, str | None, str], Entry] = {}
    numbers: dict[str, dict[object, int]] = defaultdict(dict)  # for senses with no id
    for row in _keyed_rows(source) if _is_keyed(source) else _rows(source):
        entry = _entry(source, row)
        if not (entry.sense or entry.definition or entry.links):
            raise InputError(source.name, entry.line, f"{entry.lemma!r} has no sense, definition or synset")
        if not entry.sense:
            known = numbers[entry.lemma]
            number = known.setdefault((entry.pos, entry.definition or tuple(entry.links)), len(known) + 1)
            entry = entry._replace(sense=f"{entry.lemma}.{number}")
        earlier = entries.setdefault(entry[:3], entry)
        if earlier is not entry and (
            entry.definition in (None, earlier.definition) or not earlier.definition
        ):
            entries[entry[:3]] = _merged(earlier, entry)
        elif earlier is not entry:
            cause = f"sense {entry.sense} of {entry.lemma} has another definition above; give each its own id"
            raise InputError(source.name, entry.line, cause)
    yield Part("dictionary", ordered=True, strict=True, entries=list(entries.values()))


def _is_keyed(source: Source) -> bool:
    """Whether this is a JSON object with a member for each word."""
    columns = set(table.columns(source)) if table.is_json(source) else set()
    return (
        source.sample.lstrip().startswith("{")
        and columns.isdisjoint(_WORD)
        and bool(columns & {*_DEFINITION})
    )


def _rows(source: Source) -> Iterator[table.Row]:
    for row in table.strict_rows(source, _KNOWN):
        senses = row.values.get("senses")
        yield from _nested(row, senses) if isinstance(senses, list | dict) else [row]


def _keyed_rows(source: Source) -> Iterator[table.Row]:
    try:
        words = json.load(source.lines())
    except (ValueError, RecursionError) as error:
        raise InputError(
            source.name, getattr(error, "lineno", None), f"this is not valid JSON: {error}"
        ) from None
    for word, senses in words.items():
        if not isinstance(senses, list | dict):
            raise InputError(
                source.name, None, f"expected a member `word`, or {word!r} to hold a list of senses"
            )
        outer = table.Row(0, {"word": word})
        if isinstance(senses, dict) and "senses" in senses:
            outer, senses = table.Row(0, senses | outer.values), senses["senses"]
        elif isinstance(senses, dict) and not senses.keys().isdisjoint(_DEFINITION):
            senses = [senses]
        yield from _nested(outer, senses)


def _nested(word: table.Row, senses: Any) -> Iterator[table.Row]:
    """A row for each of a word's senses, which are listed, or keyed by id. A bare text is a definition."""
    shared = {name: value for name, value in word.values.items() if name not in _SENSE}
    for name, sense in (
        senses.items() if isinstance(senses, dict) else ((None, each) for each in senses or ())
    ):
        own = sense if isinstance(sense, dict) else {"definition": sense}
        yield table.Row(
            word.line, shared | {"sense": name} | {table.column_name(k): v for k, v in own.items()}
        )


def _entry(source: Source, row: table.Row) -> Entry:
    word, tag, count = row.get(*_WORD), row.get(*_POS).lower().rstrip("."), row.get("count") or "0"
    count = count.removesuffix(".0")  # as pandas writes a column with gaps
    if not word:
        raise InputError(source.name, row.line, "the word is missing; every sense needs one")
    if tag not in (*_TAGS, "", "s"):  # s is a noun in Spanish dictionaries, and an adjective in WordNet
        raise InputError(source.name, row.line, f"the part of speech {tag!r} is not NOUN, VERB, ADJ or ADV")
    if not re.fullmatch(r"[0-9]{1,9}", count):
        raise InputError(
            source.name, row.line, f"the count {count!r} is not a whole number of up to nine digits"
        )
    return Entry(
        headword(word),
        _TAGS.get(tag),
        row.get(*_SENSE),
        _items(row, _LINKS, r"[\s|;,/]"),
        row.get(*_DEFINITION) or None,
        _items(row, _EXAMPLES, r"[|\n]", ";"),
        [headword(synonym) for synonym in _items(row, _SYNONYMS, r"[|\n;,]")],
        int(count),
        line=row.line,
    )


def _items(row: table.Row, columns: re.Pattern[str], *separators: str) -> list[str]:
    """The items in these columns. Each holds a list, or text cut at the first of `separators` in it."""
    items: list[Any] = []
    for value in (value for name, value in row.values.items() if columns.fullmatch(name)):
        if isinstance(value, str) and value.lstrip().startswith("["):
            with suppress(ValueError, RecursionError):
                value = json.loads(value)
        if not isinstance(value, list):
            text = table.as_text(value)
            value = next((re.split(cut, text) for cut in separators if re.search(cut, text)), [text])
        items += value
    texts = (table.as_text(item.get("text", item) if isinstance(item, dict) else item) for item in items)
    return list(dict.fromkeys(filter(None, texts)))


def _merged(first: Entry, second: Entry) -> Entry:
    """One sense from two rows, as when each example has a row."""
    return first._replace(
        definition=first.definition or second.definition,
        links=list(dict.fromkeys([*first.links, *second.links])),
        examples=list(dict.fromkeys([*first.examples, *second.examples])),
        synonyms=list(dict.fromkeys([*first.synonyms, *second.synonyms])),
    )
