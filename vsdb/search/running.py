"""Running a query on an open file, and telling the user what it may have got wrong."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from vsdb.progress import log
from vsdb.search.matches import Search
from vsdb.search.parser import parse
from vsdb.store import Store


@contextmanager
def searching(
    store: Store, query: str, corpus: str | None, lang: str | None, only: Mapping[str, str] | None = None
) -> Iterator[Search]:
    """The search for a CQL query. Its hints and its note are logged at the end."""
    parsed = parse(query)
    with store.hold():
        search = Search(store, parsed, corpus, lang, only)
        yield search
        if search.attributes.predicted_by and not parsed.runs:
            from vsdb.search.untagged import check_current

            check_current(search)
        for hint in search.hints if log.isEnabledFor(logging.INFO) else search.warnings:
            log.log(logging.WARNING if hint in search.warnings else logging.INFO, "%s", hint)
    if search.note:
        log.info("%s", search.note)
