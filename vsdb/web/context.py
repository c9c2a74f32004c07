"""What every page works with: the database, the chosen corpus, and the request's arguments."""

from __future__ import annotations

import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Response, g, request, send_file, url_for

from vsdb import Database, Result, StoreError, VsdbError
from vsdb.errors import unknown
from vsdb.lexicon import inventory
from vsdb.tabular import write_rows

EXPORTS = ("csv", "tsv", "json", "jsonl")


def db() -> Database:
    database: Database = g.db
    return database


def corpus() -> str | None:
    """The corpus that the address names; else None for the search corpora, or the largest if there are none."""
    if named := request.values.get("corpus"):
        return named
    return None if not g.corpora or g.corpora[0]["role"] == "search" else str(g.corpora[0]["corpus"])


def language() -> str:
    """The language of that corpus, or of the largest search corpus."""
    return next(
        (row["lang"] for row in g.corpora if corpus() in (None, row["corpus"])), inventory.DEFAULT_LANG
    )


def lexicons() -> list[str]:
    """The names of the lexicons of that language, its default first."""
    store = db().store
    return [name for name, _, _ in inventory.lexicons(store, language())] if store.path.exists() else []


def text(name: str) -> str | None:
    """An argument, trimmed; None if it is empty."""
    return request.values.get(name, "").strip() or None


def number(name: str, default: int | None = None) -> int | None:
    """An argument that is a whole number."""
    value = text(name)
    return default if value is None else whole(name, value)


def whole(name: str, value: str) -> int:
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise VsdbError(f"{name} must be a whole number of at most nine digits, not {value!r}.")
    return int(value)


def here(endpoint: str | None = None, **changes: Any) -> str:
    """The address of this page, or of another with the same arguments, with some changed; None removes one."""
    kept: dict[str, Any] = {name: values for name, values in request.args.lists() if not name.startswith("_")}
    kept.pop("endpoint", None)
    return url_for(endpoint or str(request.endpoint), **(kept | changes))


@contextmanager
def shown() -> Iterator[None]:
    """Show a user's mistake on the page, beside the form that they can mend it in."""
    try:
        yield
    except StoreError:
        raise
    except VsdbError as error:
        g.error = str(error)


def download(result: Result, name: str) -> Response:
    """The rows as a file. They are written out first, so that a slow download does not hold the database."""
    style = text("format") or EXPORTS[0]
    if style not in EXPORTS:
        raise unknown("format", style, EXPORTS)
    file = io.TextIOWrapper(tempfile.TemporaryFile(), encoding="utf-8", newline="")  # noqa: SIM115
    with result.stream() as (columns, rows):
        write_rows(file, style, columns, rows)
    file.seek(0)
    return send_file(file.detach(), as_attachment=True, download_name=f"{name}.{style}")
