"""CoNLL-U, CoNLL-U Plus and CoNLL-X. `columns` says why no library reads them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.errors import InputError
from vsdb.languages.tagsets import UD_TAGS
from vsdb.loaders.batch import Batch, Ints, positions
from vsdb.loaders.columns import assemble, batches, column_names, distinct, matches, numbers, spans, split
from vsdb.loaders.records import Document, Options, Record, Rejected
from vsdb.loaders.sources import Source

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_HEADER = re.compile(r"\s*#\s*global\.columns\s*=(.*)")
_FIRST_ROW = re.compile(r"\s*(?:#.*\n\s*)*+(?:1|1-\d+|0\.1)\t(.*)")
# Its usual comments, or a first row that is short or has lost its tabs: better refused than read as raw text.
_DAMAGED = re.compile(
    r"\s*+(# ?(sent_id ?=|text ?=|newdoc\b)|1[ \t]+\S+[ \t]+\S+[ \t]+(" + "|".join(sorted(UD_TAGS)) + r")\s)"
)
_COMMENT = re.compile(r"^#\s*(?:meta::|newdoc (?!id))?(.+?)\s*=\s*(.*?)\s*$", re.MULTILINE)
_OF_SENTENCE = re.compile(r"text(_\w+)?$|sent_id|newpar|global\.|translit")


def sniff(source: Source) -> bool:
    if source.filename.suffix.lower() in (".conllu", ".conllup") or _HEADER.match(source.sample):
        return True
    row = _FIRST_ROW.match(source.sample)
    return bool((row and row[1].count("\t") >= 6) or _DAMAGED.match(source.sample))


def read(source: Source, options: Options) -> Iterator[Record]:
    header, row = _HEADER.match(source.sample), _FIRST_ROW.match(source.sample)
    names: Sequence[str] = COLUMNS
    if options.columns or header:
        names = column_names(options.columns or (header[1].split() if header else ()))
    elif row and row[1].count("\t") == 6 and source.filename.suffix.lower() != ".conllu":
        names = COLUMNS[:8]  # CoNLL-X without its projective columns
    if "form" not in names:
        raise InputError(source.name, 1, "no column is named FORM; name the columns with --columns")
    line, rest = yield from batches(source, partial(_parse, tuple(names)))
    if rest:
        yield Rejected(line, "comments after the last sentence", rest, malformed=False)


def _parse(names: tuple[str, ...], data: memoryview, first_line: int, final: bool) -> tuple[Batch, int, int]:
    content = np.frombuffer(data, np.uint8)
    marks = np.flatnonzero(content - np.uint8(9) <= 1)  # tabs and line ends
    line_marks = np.flatnonzero(content[marks] == 10)
    ends = marks[line_marks]
    starts = np.concatenate([[0], ends[:-1] + 1])
    widths = np.diff(line_marks, prepend=-1)
    initials = content[starts]

    def text(first: int, last: int) -> str:
        return str(data[starts[first] : ends[last]], "utf-8")

    blank = starts == ends
    for line in np.flatnonzero((initials <= 32) & ~blank).tolist():
        blank[line] = text(line, line).isspace()
    comment = initials == ord("#")
    if names[0] != "id":
        comment &= widths != len(names)
    rows = np.flatnonzero(~blank & ~comment)
    rows = rows[rows < np.flatnonzero(blank).max(initial=0)]  # a blank line closes the last whole sentence
    opens = np.diff(np.cumsum(blank, dtype=np.int32)[rows], prepend=-1) > 0
    sentence_of = np.cumsum(opens, dtype=np.int32) - 1
    first_rows, last_rows = rows[opens], rows[np.roll(opens, -1)]
    used = int(last_rows[-1]) + 1 if len(rows) else 0

    faults: dict[int, tuple[int | None, str]] = {}
    for index in np.flatnonzero(widths[rows] != len(names)):
        cause = f"expected {len(names)} columns separated by tabs, found {widths[rows[index]]}"
        faults.setdefault(int(sentence_of[index]), (first_line + int(rows[index]), cause))
    if faults:
        whole = ~np.isin(sentence_of, list(faults))
        rows, sentence_of = rows[whole], sentence_of[whole]

    # The usual columns fall into three runs, each with few distinct values.
    columns: dict[str, tuple[pa.Array, Ints]] = {}
    before = line_marks[rows] - len(names)
    for first, last in [(0, 1), (1, 6), (6, len(names))] if names[:7] == COLUMNS[:7] else [(0, len(names))]:
        run = spans(data, marks[before + first] + 1 if first else starts[rows], marks[before + last])
        values, indexes = distinct(run)
        indexes = np.ascontiguousarray(indexes[::2])
        if last == len(names):
            values = pc.ascii_rtrim(values, " ")
        columns |= {name: (column, indexes) for name, column in split(values, names[first:last]).items()}

    others: list[tuple[int, int, int, str]] = []
    ids = None
    if "id" in columns:
        values, indexes = columns["id"]
        other = matches(values, r"^\d{1,9}[-.]\d{1,9}$")[indexes]
        if other.any():
            found = np.flatnonzero(other)
            names_of = values.take(indexes[found]).to_pylist()
            word_after = (found - np.arange(len(found))).tolist()
            others = list(
                zip(sentence_of[found].tolist(), rows[found].tolist(), word_after, names_of, strict=True)
            )
            rows, sentence_of = rows[~other], sentence_of[~other]
            columns = {name: (column, index[~other]) for name, (column, index) in columns.items()}
        ids = numbers(values, -1)[columns["id"][1]]

    lengths = np.bincount(sentence_of, minlength=len(first_rows))
    batch = assemble(columns, lengths, lambda token: first_line + int(rows[token]))
    batch.faults |= faults
    batch.raw = lambda sentence: text(first_rows[sentence], last_rows[sentence])
    if ids is not None:
        expected = positions(lengths)
        values, indexes = columns["id"]
        batch.fault(
            np.flatnonzero(ids != expected),
            lambda token: (
                f"expected id {expected[token]}, found '{values[indexes[token]]}'; "
                "ids count from 1, and a blank line ends each sentence"
            ),
        )
    sentence_starts = batch.starts
    for sentence, line, word, name in others:
        position = word - int(sentence_starts[sentence]) + 1
        low, high = map(int, re.split("[-.]", name))
        if "-" in name and not low == position <= high <= lengths[sentence]:
            cause = f"the range {name} does not fit the words that follow it in the sentence"
            batch.faults.setdefault(sentence, (first_line + line, cause))
        cells = dict(zip(names, text(line, line).split("\t"), strict=True))
        batch.nonwords.append(
            (sentence, position, high if "-" in name else None, "\t".join(cells.get(c, "_") for c in COLUMNS))
        )
    for sentence in np.flatnonzero(lengths == 0).tolist():
        batch.faults.setdefault(
            sentence, (first_line + int(first_rows[sentence]), "this sentence has no words")
        )

    _add_comments(batch, data, starts, ends, np.flatnonzero(comment[:used]), last_rows)
    return batch, int(ends[used - 1]) + 1 if used else 0, used


def _add_comments(
    batch: Batch, data: memoryview, starts: Ints, ends: Ints, lines: Ints, last_rows: Ints
) -> None:
    """Give each sentence the comment lines since the last one, and read its name, text and document there."""
    if not len(lines):
        return
    offsets = np.searchsorted(np.searchsorted(last_rows, lines), np.arange(len(last_rows) + 1))
    grouped = pa.ListArray.from_arrays(offsets, spans(data, starts[lines], ends[lines]).drop_null())
    comments = pc.if_else(np.diff(offsets) > 0, pc.binary_join(grouped, "\n"), None)

    def value(key: str) -> pa.Array:
        return pc.struct_field(pc.extract_regex(comments, rf"(?m)^# ?{key} ?= ?(?P<value>.*?) *$"), "value")

    batch.sentences = pa.table({"name": value("sent_id"), "text": value("text"), "comments": comments})
    for sentence in np.flatnonzero(matches(comments.fill_null(""), r"(?m)^#\p{Z}*newdoc\b")).tolist():
        pairs = dict(_COMMENT.findall(comments[sentence].as_py().replace("\xa0", " ")))
        name = pairs.pop("newdoc id", None) or pairs.pop("newdoc_id", "")
        metadata = {key: text for key, text in pairs.items() if not _OF_SENTENCE.match(key)}
        batch.documents.append((sentence, Document(name, metadata)))
