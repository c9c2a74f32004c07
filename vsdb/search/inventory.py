"""The tags and metadata of corpora, from which queries can be built."""

from __future__ import annotations

from collections.abc import Sequence

from vsdb.queries import sql
from vsdb.result import Result
from vsdb.search.attributes import query_name
from vsdb.search.scanner import quote
from vsdb.store import Store


def inventory(store: Store, corpora: Sequence[str]) -> Result:
    """A row for each value of each tag, feature, relation and metadata key, with its tokens and their query."""
    rows = store.cached(("inventory", *corpora), lambda: store.rows(sql("attribute_values"), [list(corpora)]))
    named = [(kind, ("text_" if kind == "metadata" else "") + query_name(key), *rest) for kind, key, *rest in rows]
    return Result(
        ["kind", "attribute", "value", "frequency", "query"],
        ((kind, name, value, n, f"[{name}={quote(value)}]") for kind, name, value, n in named),
    )
