"""Parquet: a row a token, as `vsdb export` writes it, or a row a text or label, as in CSV."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.errors import InputError
from vsdb.loaders import labels, table, texts
from vsdb.loaders.batch import LINK_COLUMNS, MAX_SENTENCE, NO_HEAD, TYPE_COLUMNS, Batch, Ints, positions
from vsdb.loaders.columns import distinct
from vsdb.loaders.records import Document, Label, Options, Record
from vsdb.loaders.sources import Source

_TEXTS = pa.list_(pa.string())
_INSTANCE = dict.fromkeys(("name", "item", "lemma", "pos", "split"), pa.string()) | {
    "senses": _TEXTS,
    "synsets": _TEXTS,
}
_SCHEMA = {
    **dict.fromkeys((*TYPE_COLUMNS, *LINK_COLUMNS, "sentence_id", "document_id"), pa.string()),
    **dict.fromkeys(("document", "sentence", "text", "comments"), pa.string()),
    **dict.fromkeys(("position", "head"), pa.int32()),
    "metadata": pa.map_(pa.string(), pa.string()),
    "nonwords": pa.list_(pa.struct({"position": pa.int32(), "last": pa.int32(), "line": pa.string()})),
    "instances": pa.list_(pa.struct({"position": pa.int32(), "length": pa.int32()} | _INSTANCE)),
}


def sniff(source: Source) -> bool:
    return source.head.startswith(b"PAR1\x15")


def read(source: Source, options: Options) -> Iterator[Record]:
    import pyarrow.parquet as pq

    with tempfile.TemporaryFile() as spool:  # Parquet is read from its end, and a source is a stream
        spool.writelines(source.blocks())
        try:
            file = pq.ParquetFile(spool)
            names = table.distinct_names(map(table.column_name, file.schema_arrow.names))
            tokens = {"form", "sentence_id"} <= set(names) and not labels.has_labels(names)
            parts = _validated(file.iter_batches(200_000 if tokens else 1000), names)
            if tokens and not options.text_column:
                yield from _batches(parts, source)
            else:
                rows = enumerate((row for part in parts for row in part.to_pylist()), 1)
                reader = labels if labels.has_labels(names) else texts
                yield from reader.records((table.Row(*row) for row in rows), source, options)
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(source.name, None, f"cannot read this Parquet file: {error}") from None


def _validated(parts: Iterator[pa.RecordBatch], names: list[str]) -> Iterator[pa.Table]:
    for part in parts:
        part.validate(full=True)
        yield pa.table(part.columns, names=names)


def _batches(parts: Iterator[pa.Table], source: Source) -> Iterator[Batch]:
    """Batches of whole sentences. A row's number stands for its line."""
    rest, first_row, document = pa.schema(_SCHEMA).empty_table(), 1, None
    for part in chain(parts, [None]):
        rows = rest if part is None else pa.concat_tables([rest, _conformed(part)]).combine_chunks()
        if not len(rows):
            continue
        keys = _indexes(rows, ["document_id", "document", "sentence_id"])
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        end = len(rows) if part is None else int(starts[-1])
        if end:
            batch = _batch(rows.slice(0, end), starts[starts < end], first_row)
            openers = rows.take(batch.starts)
            for index in np.flatnonzero(np.diff(_indexes(openers, ["document_id", "document"]), prepend=-1)):
                key = [openers[name][index].as_py() for name in ("document_id", "document")]
                if key != document:
                    metadata = {name: value or "" for name, value in openers["metadata"][index].as_py() or ()}
                    batch.documents.append((int(index), Document(key[1] or key[0] or "", metadata)))
                document = key
            yield batch
        rest, first_row = rows.slice(end), first_row + end
        if len(rest) > MAX_SENTENCE:
            raise InputError(
                source.name, first_row, f"this sentence has over the limit of {MAX_SENTENCE:,} tokens"
            )


def _conformed(rows: pa.Table) -> pa.Table:
    given = set(rows.column_names)
    return pa.table(
        {
            name: rows[name].cast(kind) if name in given else pa.nulls(len(rows), kind)
            for name, kind in _SCHEMA.items()
        }
    )


def _indexes(rows: pa.Table, names: Sequence[str]) -> Ints:
    """For each row, a number that is the same where these columns are."""
    columns = [rows[name].combine_chunks() for name in names]
    return distinct(
        pc.binary_join_element_wise(*columns, "\x1f", null_handling="replace", null_replacement="\x1e")
    )[1]


def _interned(rows: pa.Table, names: Sequence[str]) -> tuple[pa.Table, Ints]:
    indexes = _indexes(rows, names)
    return rows.select(names).take(np.unique(indexes, return_index=True)[1]), indexes


def _batch(rows: pa.Table, starts: Ints, first_row: int) -> Batch:
    lengths, openers = np.diff(starts, append=len(rows)), rows.take(starts)
    batch = Batch(
        *_interned(rows, TYPE_COLUMNS),
        lengths,
        rows["head"].fill_null(NO_HEAD).to_numpy(),
        *_interned(rows, LINK_COLUMNS),
        openers.select(["sentence", "text", "comments"]).rename_columns(["name", "text", "comments"]),
        line_of=lambda token: first_row + token,
    )
    batch.fault(np.flatnonzero(pc.equal(rows["form"].fill_null(""), "")), lambda _: "this token has no form")
    misplaced = pc.not_equal(rows["position"], pa.array(positions(lengths))).fill_null(False)
    batch.fault(
        np.flatnonzero(misplaced), lambda _: "the rows must be sorted by sentence_id and position, from 1"
    )
    for sentence, nonwords in enumerate(openers["nonwords"].to_pylist()):
        for each in filter(None, nonwords or ()):
            last = each["last"] or 0
            if (
                not each["line"]
                or not 0 < (each["position"] or 0) <= lengths[sentence] + 1
                or not 0 <= last <= lengths[sentence]
            ):
                batch.fault(starts[[sentence]], lambda _: "a multiword token is outside its sentence")
            batch.nonwords.append((sentence, each["position"], each["last"], each["line"]))
    for sentence, instances in enumerate(openers["instances"].to_pylist()):
        for each in filter(None, instances or ()):
            start, length = (each.pop("position") or 0) - 1, each.pop("length") or 1
            if not 0 <= start < start + length <= lengths[sentence]:
                batch.fault(starts[[sentence]], lambda _: "an instance is outside its sentence")
            lists = {name: list(filter(None, each[name] or ())) for name in ("senses", "synsets")}
            batch.labels.append((sentence, Label(start, start + length, **each | lists)))
    return batch
