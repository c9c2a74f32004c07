"""The sentences that make the best dictionary examples."""

import re

from vsdb.result import Result
from vsdb.sketches.tables import WORD
from vsdb.sketches.words import Headword
from vsdb.store import Store

_RANKED = 50_000  # matches; a query with more is sampled


def is_query(text: str) -> bool:
    """Whether the text is CQL, and not a headword."""
    return bool(re.search(r'[\["]', text))


def of_word(store: Store, word: Headword, limit: int | None) -> Result:
    """The best sentences that have the word."""
    return store.query(f"FROM good_examples({WORD}) LIMIT $limit", word._asdict() | {"limit": limit})


def of_query(store: Store, query: str, corpus: str | None, lang: str | None, limit: int | None) -> Result:
    """The best sentences that match the query."""
    from vsdb.search.concordance import concordance
    from vsdb.search.running import searching

    with searching(store, query, corpus, lang) as search:
        lines = concordance(search, context=0, show=(), sort=(), sample=_RANKED, seed=0, limit=None, offset=0)
    ids = ",".join(map(str, lines.sentence_ids))
    return store.query("FROM example_scores(string_split(nullif(?, ''), ',')) LIMIT ?", [ids, limit])
