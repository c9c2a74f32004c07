"""Frequency lists: matches counted by keys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from vsdb.errors import VsdbError
from vsdb.result import Result, Row
from vsdb.search.attributes import DOCUMENT
from vsdb.search.keys import Key
from vsdb.search.matches import Search


def frequencies(search: Search, by: Sequence[str], min_frequency: int, limit: int | None) -> Result:
    """A row for each combination of the keys' values, most frequent first."""
    if not by:
        raise VsdbError("Give a key to group by, such as lemma.")
    keys = [search.key(key) for key in dict.fromkeys(by)]
    counts: Counter[Row] = Counter()
    for hits in search.hits():
        counts.update(zip(*(key.values(hits).tolist() for key in keys), strict=True))
    total = counts.total()
    places = [i for i, key in enumerate(keys) if key.attribute.level == DOCUMENT]
    sizes = _sizes(search, [keys[i] for i in places])
    ranked = sorted(
        (item for item in counts.items() if item[1] >= min_frequency), key=lambda item: (-item[1], item[0])
    )
    predicted = (
        {"predicted_by": ", ".join(search.attributes.predicted_by)} if search.attributes.predicted_by else {}
    )
    return Result(
        [*(key.text for key in keys), "frequency", "share", "per_million", *predicted],
        (
            (*values, n, n / total, n * 1e6 / sizes[tuple(values[i] for i in places)], *predicted.values())
            for values, n in ranked[:limit]
        ),
    )


def _sizes(search: Search, keys: list[Key]) -> dict[Row, int]:
    """The tokens of the documents that share each combination of metadata."""
    sizes = "SELECT document_id, sum(length) AS tokens FROM _sentences GROUP BY ALL"
    table = f"documents JOIN ({sizes}) USING (document_id)" if keys else "corpora"
    columns = "".join(f"{key.attribute.sql}, " for key in keys)
    rows = search.store.rows(
        f"SELECT {columns}sum(tokens) FROM {table} WHERE {search.attributes.in_corpora} GROUP BY ALL"
    )
    return {row[:-1]: row[-1] for row in rows}
