"""CSV, TSV, JSON and JSON Lines with a text column. A row is a document; other columns are metadata."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from vsdb.errors import InputError
from vsdb.loaders import table
from vsdb.loaders.records import Document, Options, Passage, Record, Rejected
from vsdb.loaders.sources import Source
from vsdb.progress import log

TEXT = ("text", "texto")
LIKE_TEXT = (
    *("sentence", "context", "content", "body", "full_text", "tweet", "comment", "message", "review"),
    *("frase", "oración", "oracion", "contexto", "contenido", "cuerpo", "tuit", "comentario", "mensaje"),
)
NAME = ("id", "doc_id", "document_id", "identificador")
_TARGET = {"target", "target_word", "palabra", "objetivo"}
_COLUMN = re.compile(r"[\w.:()/#]{1,30}(?<!\.)")


def sniff(source: Source) -> bool:
    if table.is_json(source) or source.filename.suffix.lower() in table.SUFFIXES:
        return True
    found = table.header(source, (*TEXT, *LIKE_TEXT))
    if not found or not found.regular or len(found.columns) < 2:
        return False
    if not all(map(_COLUMN.fullmatch, found.columns)):
        return False
    if {*TEXT, *LIKE_TEXT, *NAME} & set(found.columns):
        return True
    return found.line == 1 and " " not in source.sample.partition("\n")[0].strip()  # prose has spaces


def read(source: Source, options: Options) -> Iterator[Record]:
    return records(table.rows(source, text_columns(options)), source, options)


def text_columns(options: Options) -> tuple[str, ...]:
    """The names that the text column can have."""
    return (table.column_name(options.text_column),) if options.text_column else (*TEXT, *LIKE_TEXT)


def text_column(columns: Collection[str], source: Source, options: Options) -> str:
    """Which of the columns holds the text."""
    found = [name for name in text_columns(options) if name in columns]
    if len(found) == 1 or (found and found[0] in TEXT):
        return found[0]
    problem = (
        f"it has no column {options.text_column!r}"
        if options.text_column
        else "cannot tell which column is the text"
    )
    raise InputError(source.name, None, f"{problem}; name one with --text-column: {', '.join(columns)[:500]}")


def each_row(
    rows: Iterable[table.Row | Rejected],
    source: Source,
    options: Options,
    content: Callable[[table.Row, str], list[Passage] | Rejected],
    used: Callable[[table.Row], Collection[str]] = lambda row: (),
) -> Iterator[Record]:
    """A document for each row, with the `content` of its text column. Columns not `used` become metadata."""
    column = ""
    for number, row in enumerate(rows, 1):
        if isinstance(row, Rejected):
            yield row
            continue
        column = column or text_column(row.values, source, options)
        if column not in row.values or isinstance(row.values[column], list | dict | bytes):
            yield row.rejected(f"the record has no text in {column!r}")
        elif not row.get(column):
            yield row.rejected("a row with no text", malformed=False)
        elif isinstance(passages := content(row, column), Rejected):
            yield passages
        else:
            taken = {column, *used(row)}
            others = (name for name in row.values if name not in taken)
            metadata = {name: value for name in others if (value := row.get(name))}
            yield Document(row.get(*NAME) or f"{source.filename.stem}.{number}", metadata)
            yield from passages


def records(rows: Iterable[table.Row | Rejected], source: Source, options: Options) -> Iterator[Record]:
    """The documents of a table's rows."""
    for record in each_row(rows, source, options, _paragraphs):
        if (
            isinstance(record, Document)
            and _TARGET & record.metadata.keys()
            and source.name not in options.hinted
        ):
            options.hinted.add(source.name)
            log.warning(
                "%s is loaded as texts. To load it as labels, name the column of senses `sense`.", source.name
            )
        yield record


def _paragraphs(row: table.Row, column: str) -> list[Passage]:
    return [Passage(part, line=row.line) for part in re.split(r"\n[^\S\n]*\n", row.get(column))]
