"""People's own labels: a table with a text, a target word in it, and that word's sense."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator

from vsdb.languages import folded
from vsdb.languages.tagsets import UD_TAGS
from vsdb.loaders import table, texts
from vsdb.loaders.records import Label, Options, Passage, Record, Rejected
from vsdb.loaders.senseval import POS
from vsdb.loaders.sources import Source
from vsdb.loaders.words import head_of, marked

SENSE = ("sense", "senses", "sense_id", "sentido", "acepción", "acepcion")
LIKE_SENSE = ("label", "labels", "etiqueta", "significado", "meaning", "synset")  # beside a target
TARGET = ("target", "target_word", "word", "form", "palabra", "objetivo")
LEMMA = ("lemma", "lema")
START = ("start", "offset")
_USED = (*TARGET, *LEMMA, *START, "end", "pos", "split")
_MARK = re.compile(r"<head>([^<]+)</head>|\[\[([^\[\]]+)\]\]")
_GUARD = re.compile(r"^'(?=[-+=@])")  # which an export puts before text that a spreadsheet would run
_SPLITS = ("train", "test")


def has_labels(columns: Collection[str]) -> bool:
    """Whether these are the columns of a table of labels."""
    names = set(columns)
    targeted = names & {*TARGET, *LEMMA} and names & {*LIKE_SENSE} and not {"form", "sentence_id"} <= names
    return bool(targeted or names & {*SENSE})


def sniff(source: Source) -> bool:
    return texts.sniff(source) and has_labels(table.columns(source, (*texts.TEXT, *SENSE, *TARGET)))


def read(source: Source, options: Options) -> Iterator[Record]:
    return records(table.rows(source, (*texts.text_columns(options), *SENSE, *TARGET)), source, options)


def records(rows: Iterable[table.Row | Rejected], source: Source, options: Options) -> Iterator[Record]:
    """The labelled passages of a table's rows."""
    return texts.each_row(rows, source, options, _labelled, _used)


def _used(row: table.Row) -> Collection[str]:
    return (*_USED, *_sense_columns(row))


def _sense_columns(row: table.Row) -> tuple[str, ...]:
    return (*SENSE, "label") if {*SENSE} & row.values.keys() else LIKE_SENSE


def _labelled(row: table.Row, column: str) -> list[Passage] | Rejected:
    if not {*SENSE, *LIKE_SENSE} & row.values.keys():
        return row.rejected("the record has no column sense")
    try:
        return [_passage(row, column)]
    except ValueError as error:
        other = (
            "" if {*SENSE} & row.values.keys() else " (for texts with no senses, pass --input-format table)"
        )
        return row.rejected(f"{error}{other}")


def _passage(row: table.Row, column: str) -> Passage:
    text, spans = marked(_pieces(row, column))
    if len(spans) != 1:
        raise ValueError("the text must have one target; give each its own row")
    given = next((row.values[name] for name in _sense_columns(row) if row.get(name)), "")
    senses = map(table.as_text, given if isinstance(given, list) else table.as_text(given).split("|"))
    pos, split = row.get("pos"), row.get("split").lower()
    if pos and pos.lower() not in POS and pos.upper() not in UD_TAGS:
        raise ValueError(f"pos is {pos!r}, and must be NOUN, VERB, ADJ, ADV or another UD tag")
    if split and split not in _SPLITS:
        raise ValueError(f"split is {split!r}, and must be train or test")
    label = Label(*spans[0], row.get(*texts.NAME) or None, list(dict.fromkeys(filter(None, senses))))
    label.lemma, label.split = row.get(*LEMMA) or None, split or None
    label.pos = POS.get(pos.lower(), pos.upper()) or None
    label.own = True
    return Passage(text, [label], row.line)


def _pieces(row: table.Row, column: str) -> list[tuple[str, bool]]:
    """The text, cut around its target: by a mark, else by offset, else where the target is its only match."""
    text, target = row.get(column), row.get(*TARGET, *LEMMA)
    if _MARK.search(text):
        text = _GUARD.sub("", text)
        return [(piece, index % 3 > 0) for index, piece in enumerate(_MARK.split(text)) if piece]
    if row.get(*START):
        text = str(row.values.get(column) or "")  # offsets count the text as it was written
        start, end = (head_of(cell.removesuffix(".0")) for cell in (row.get(*START), row.get("end")))
        word = re.match(r"\w*", text[start or 0 :])
        end = end or (start or 0) + max(len(row.get(*TARGET)), word.end() if word else 0)
        if start is None or not folded(text[start:end]).startswith(folded(row.get(*TARGET))):
            raise ValueError(f"the target {target!r} is not at that start, which counts characters from 0")
    elif not target:
        raise ValueError("the row has no target; add a column target, or mark the word as [[word]]")
    else:
        start, end = _find(text, target)
    return [(text[:start], False), (text[start:end], True), (text[end:], False)]


def _find(text: str, target: str) -> tuple[int, int]:
    """The target as a whole word in any case; failing that, without accents; failing that, as a plural."""
    plain = "".join(unicodedata.normalize("NFD", character)[0] for character in text)
    for within, word, ending in (
        (text, target, ""),
        (plain, folded(target), ""),
        (plain, folded(target), "e?s"),
    ):
        pattern = r"[\s_]+".join(map(re.escape, word.replace("_", " ").split()))
        found = list(re.finditer(rf"(?<!\w){pattern}{ending}(?!\w)", within, re.IGNORECASE))
        if len(found) > 1:
            raise ValueError(
                f"the target {target!r} occurs more than once; mark one as [[word]], or add a column start"
            )
        if found:
            return found[0].span()
    raise ValueError(
        f"the target {target!r} is not in the text; write it as it is there, and its lemma in a column lemma"
    )
