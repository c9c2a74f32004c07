"""The vertical format of CWB and Sketch Engine: a token a line, and XML tags on lines of their own.

It is not XML: signs go unescaped and elements overlap or stay open, so no XML parser reads it.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, takewhile
from unicodedata import normalize

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.errors import InputError
from vsdb.languages import folded
from vsdb.languages.tagsets import FIT, UD_TAGS, is_tag
from vsdb.loaders.batch import LINK_COLUMNS, TYPE_COLUMNS, Batch, Ints
from vsdb.loaders.columns import assemble, batches, column_names, distinct, matches, split
from vsdb.loaders.records import Document, Options, Record, Rejected, Tagged
from vsdb.loaders.sources import SAMPLE_TEXT, Source

Tidy = Callable[[pa.Array], pa.Array]
_DOCUMENTS = "corpus|text|doc|document|article|file|chapter|div|post|speech|u"
_TAG = r"^\s*<[/!?]?[\p{L}_-][^\t]*>\s*$"
_TAG_LINE = re.compile(r"\s*<[/!?]?[\w-][^\t]*>\s*$")
_HEADER = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_OF_SENTENCE = {"name": r"""\s(?:xml:)?id=["']?(?P<name>[^"'>]*)""", "text": r'\stext="(?P<text>[^"]*)"'}
_TITLES = (*TYPE_COLUMNS, *LINK_COLUMNS, "id", "head")
_MAX_DEPTH = 256
_ENTITY = re.compile(r"&(?:\w+|#\d{1,7}|#x[\da-fA-F]{1,6});")


def sniff(source: Source) -> bool:
    if source.filename.suffix.lower() in (".vrt", ".vert") or _HEADER.search(source.sample):
        return True
    lines = [line for line in source.sample.split("\n") if line.strip()]
    rows = [line for line in lines if not _TAG_LINE.match(line)]
    tokens = sum("\t" in row.strip() or " " not in row.strip() for row in rows)
    return (
        0 < len(rows) < len(lines)
        and tokens > 0.9 * len(rows)
        and not any(row.lstrip().startswith("<w") for row in rows)
    )


def read(source: Source, options: Options) -> Iterator[Record]:
    return read_vertical(source, options)


def read_vertical(
    source: Source, options: Options, ends: Collection[str] = ("blank", "stop"), tidy: Tidy | None = None
) -> Iterator[Record]:
    """The records of a vertical file. `tidy` rewrites token lines as columns split by tabs.

    Where it has no <s>, `ends` says what ends a sentence: a "blank" line, a full "stop", or either.
    """
    header = _HEADER.search(source.sample)
    lines = source.sample.split("\n")
    lines = lines[:-1] if len(source.head) > SAMPLE_TEXT else lines
    content = {
        number: line.strip(" ")
        for number, line in enumerate(lines, 1)
        if line.strip() and not _TAG_LINE.match(line)
    }
    tidied = tidy(pa.array(content.values(), pa.string())).to_pylist() if tidy else content.values()
    rows = [[cell.strip(" ") for cell in line.split("\t")] for line in tidied]
    above, rows = rows[: (count := _title_rows(rows))], rows[count:]
    titles = above[-1] if above and _names_columns(above[-1]) else []
    skipped = dict(islice(content.items(), count))
    if given := options.columns or (header[1].split() if header else titles):
        names = column_names(given)
        if "upos" not in names and "xpos" in names:  # `pos` and `tag` may hold either kind
            index = names.index("xpos")
            tags = {row[index] for row in rows if len(row) > index}
            if tags and tags.issubset(UD_TAGS):
                names[index] = "upos"
    else:
        names = guess_columns(rows, source.name)
    if "form" not in names:
        raise InputError(source.name, None, "no column is named `word`; list the columns with --columns")
    marked = bool(re.search(r"^[ \t]*<(s|sentence)[\s>]", source.sample, re.MULTILINE))
    parsed = batches(source, _Parser(source.name, names, () if marked else ends, [*skipped.values()], tidy))
    notes = [
        Rejected(line, "a title above the words", text, malformed=False) for line, text in skipped.items()
    ]
    bare = not {"upos", "xpos", "feats", "head", "deprel", "deps"} & set(names)
    return chain(
        notes[: -1 if titles else None], chain.from_iterable(map(_untagged, parsed)) if bare else parsed
    )


def _names_columns(row: Sequence[str]) -> bool:
    return len(row) > 1 and set(column_names(row)) <= set(_TITLES)


def _title_rows(rows: Sequence[Sequence[str]]) -> int:
    """How many of the first rows are not words: lines of a heading, then the titles of the columns."""
    width = len(rows[-1]) if rows else 0
    count = len(
        list(takewhile(lambda row: width > 1 and (" " in row[0] or row[1:]) and not any(row[1:]), rows[:3]))
    )
    first, *below = rows[count : count + 200] or [[]]
    if _names_columns(first):
        return count + 1
    columns = enumerate(zip(*(row for row in below if len(row) == len(first)), strict=True))
    tags = [(first[i], column) for i, column in columns if sum(map(is_tag, column)) >= FIT * len(column)]
    named = any(name in _TITLES for name in column_names(first)[1:])  # a word may have a rare tag
    untagged = bool(tags) and not any(is_tag(cell) or cell in column for cell, column in tags)
    worded = (
        all(re.search(r"[^\W\d]", cell) for cell in first) and len({cell.isupper() for cell in first}) == 1
    )
    return count + (len(first) > 1 and untagged and (named or worded))


def _untagged(batch: Batch) -> Iterator[Record]:
    """A batch of words with no tags as sentences, which is what the tagger takes."""
    forms = batch.types["form"].take(batch.type_of).to_pylist()
    lemmas = (
        batch.types["lemma"].take(batch.type_of).to_pylist() if "lemma" in batch.types.column_names else []
    )
    misc = batch.links["misc"].take(batch.link_of).to_pylist() if batch.links else [None] * len(forms)
    known = batch.sentences.to_pylist() if batch.sentences else [{}] * len(batch.lengths)
    documents = dict(batch.documents)
    for index, (start, end) in enumerate(pairwise([*batch.starts.tolist(), len(forms)])):
        yield from filter(None, [documents.pop(index, None)])
        if index in batch.faults:
            yield Rejected(*batch.faults[index], batch.record(index))
        else:
            yield Tagged(
                forms[start:end],
                lemmas[start:end] or None,
                misc=misc[start:end],
                line=batch.line_of(start),
                **known[index],
            )
    yield from documents.values()


def holds_tags(column: Sequence[str]) -> bool:
    """Whether a column is of tags: in upper case (UD, Penn, TreeTagger, FreeLing), or EAGLES in lower."""
    lettered = [value for value in column if re.search(r"[^\W\d_]", value)]
    return sum(bool(_XPOS.match(value)) for value in lettered) > 0.7 * len(lettered)


def guess_columns(rows: Sequence[Sequence[str]], name: str) -> list[str]:
    """Tell the word, lemma, tag and feature columns apart by what they hold."""
    widths = [len(row) for row in rows] or [1]
    width = max(set(widths), key=lambda width: (widths.count(width), width))
    if width == 1:
        return ["form"]
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    names: dict[int, str] = {}
    for index, column in enumerate(columns):
        values = [value for value in column if value not in ("_", "")]
        if not values or (index and set(values) == {"-"}):
            names[index] = "-"
        elif sum(value in UD_TAGS for value in values) > 0.9 * len(values):
            names[index] = "upos"
        elif all(re.match(r"[\w\[\]]+=\w", value) for value in values):
            names[index] = "misc" if "SpaceAfter=No" in values else "feats"
        elif index and holds_tags(values):
            names[index] = "xpos"
    words = [index for index in range(width) if index not in names]
    if len(words) == 2:  # the form comes first, unless the other plainly has more capitals and inflections
        first, second = (len(set(columns[i])) + sum(v[:1].isupper() for v in set(columns[i])) for i in words)
        words = words[::-1] if second > first else words
    named = [column for column in names.values() if column != "-"]
    numeric = any(all(value.isdigit() for value in columns[index]) for index in words) and len(rows) > 1
    alike = sum(len({folded(row[i])[:1] for i in words}) == 1 for row in zip(*columns, strict=True))
    unlike = not named and len(columns[0]) > 2 and alike < len(columns[0]) / 3  # as no word is to its lemma
    if len(words) not in (1, 2) or len(set(named)) < len(named) or numeric or unlike:
        raise InputError(
            name, None, f"cannot tell what its {width} columns are; name them, as in --columns word,pos,lemma"
        )
    names |= dict(zip(words, ("form", "lemma"), strict=False))
    return [names[index] for index in range(width)]


_XPOS = re.compile(r"[A-Z]{2}|F[a-z]{1,2}$|[A-Z]$|[a-z]{2}[a-z\d]*0[a-z\d]*$|(?:cc|cs|rg|rn|f[a-z]{1,2})$")


@dataclass
class _Parser:
    name: str
    names: list[str]
    ends: Collection[str]
    titles: list[str]  # the lines above the words
    tidy: Tidy | None
    open: list[tuple[str, dict[str, str]]] = field(default_factory=list)  # elements, with all their metadata

    def __call__(self, data: memoryview, first_line: int, final: bool) -> tuple[Batch, int, int]:
        offsets = np.concatenate(
            [[0], np.flatnonzero(np.frombuffer(data, np.uint8) == 10) + 1], dtype=np.int32
        )
        values, value_of = distinct(
            pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data))
        )
        values = pc.utf8_trim(values, " \n")
        tag = matches(values, _TAG)
        blank = ~matches(values, r"\S") | np.asarray(pc.is_in(values, pa.array(self.titles, pa.string())))
        if self.tidy:
            values = pc.if_else(tag, values, self.tidy(values))

        def tags(pattern: str) -> np.typing.NDArray[np.bool_]:
            found = np.zeros(len(values), bool)
            found[tag] = matches(values.filter(tag), rf"^\s*{pattern}")
            return found

        if any(pc.any(pc.match_substring(values, padding)).as_py() for padding in (" \t", "\t ")):
            values = pc.replace_substring_regex(values, " *\t *", "\t")
        columns = split(values, self.names)
        structure = tags(rf"</?({_DOCUMENTS})[\s>]")
        stop = structure | tags(r"</?(s|sentence|p)[\s/>]") | (blank & ("blank" in self.ends))
        if "stop" in self.ends:
            stop |= matches(columns["form"], r"^([.!?…]|\.\.\.)$")
        stops = np.flatnonzero(stop[value_of])
        if final:
            stops = np.append(stops, len(value_of) - 1)
        used = int(stops[-1]) + 1 if len(stops) else 0
        is_token = (~tag & ~blank)[value_of[:used]]
        rows = np.flatnonzero(is_token)
        type_of = value_of[rows]
        ends = np.searchsorted(rows, stops, "right")
        ends = ends[np.diff(ends, prepend=0) > 0]
        lengths = np.diff(ends, prepend=0)

        if matches(values, "&").any():
            columns = {name: _unescaped(column) for name, column in columns.items()}
        batch = assemble(
            {name: (column, type_of) for name, column in columns.items()},
            lengths,
            lambda t: first_line + int(rows[t]),
        )
        firsts, lasts = rows[ends - lengths], rows[ends - 1]
        batch.raw = lambda sentence: str(
            data[offsets[firsts[sentence]] : offsets[lasts[sentence] + 1]], "utf-8"
        )
        widths = pc.count_substring(pc.utf8_rtrim(values, "\t"), "\t").to_numpy() + 1
        short = pc.count_substring(values, "\t").to_numpy() + 1 < len(self.names)
        wrong = (short | (widths > len(self.names))) & ~tag & ~blank
        if wrong.any():
            batch.fault(
                np.flatnonzero(wrong[type_of]),
                lambda token: f"expected {len(self.names)} columns, found {widths[type_of[token]]}",
            )

        others = np.flatnonzero(~is_token)
        for line in others[structure[value_of[others]]].tolist():
            batch.documents.append(
                (int(np.searchsorted(firsts, line)), self._document(values[value_of[line]].as_py()))
            )
            if len(self.open) > _MAX_DEPTH:
                cause = f"elements are nested more than {_MAX_DEPTH} deep, which is the limit; close each one"
                raise InputError(self.name, first_line + line, cause)
        named = tags(r"<(s|sentence)\s")
        if named.any():
            opener = value_of[stops[np.searchsorted(stops, firsts) - 1]]
            openers = values.take(pa.array(opener, mask=~named[opener]))
            found = {name: pc.extract_regex(openers, pattern) for name, pattern in _OF_SENTENCE.items()}
            batch.sentences = pa.table(
                {name: _unescaped(pc.struct_field(found[name], name)) for name in found}
            )
        glued = np.searchsorted(rows, others[tags(r"<g\s*/>")[value_of[others]]]) - 1
        if len(glued):
            _glue(batch, glued[glued >= 0])
        # The closing line is read again with the next piece, where it may open a sentence and name it.
        again = int(bool(used) and not final and bool(named[value_of[used - 1]]))
        return batch, int(offsets[used - again]), used - again

    def _document(self, line: str) -> Document:
        """The document that starts after this tag: the element it opens, or the one that it returns to."""
        element = re.split(r"[\s>]", line.strip().lstrip("</"))[0]
        if line.lstrip().startswith("</"):
            depths = [depth for depth, (name, _) in enumerate(self.open) if name == element]
            del self.open[depths[-1] if depths else len(self.open) :]
        elif not line.rstrip().endswith("/>"):
            own = {
                key: _unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(normalize("NFC", line))
            }
            self.open.append((element, (self.open[-1][1] if self.open and element != "corpus" else {}) | own))
        metadata = self.open[-1][1] if self.open else {}
        return Document(metadata.get("id") or metadata.get("title", ""), metadata)


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _unescaped(column: pa.Array) -> pa.Array:
    escaped = pc.match_substring(column, "&").fill_null(False)
    plain = pa.array([_unescape(text) for text in column.filter(escaped).to_pylist()], pa.string())
    return pc.replace_with_mask(column, escaped, plain)


def _glue(batch: Batch, tokens: Ints) -> None:
    """Record that no space follows these tokens."""
    links = batch.links or pa.table({"misc": pa.nulls(1, pa.string())})
    link_of = np.zeros(len(batch.type_of), np.int32) if batch.link_of is None else batch.link_of.copy()
    if "misc" not in links.column_names:
        links = links.append_column("misc", pa.nulls(len(links), pa.string()))
    misc = pc.binary_join_element_wise(links["misc"], "SpaceAfter=No", "|").fill_null("SpaceAfter=No")
    link_of[tokens] += len(links)
    batch.links = pa.concat_tables([links, links.set_column(links.column_names.index("misc"), "misc", misc)])
    batch.link_of = link_of
