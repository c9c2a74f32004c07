"""Comparisons with `pos` that cannot mean what they say. It is the universal tag; a file's own tags are `xpos`."""

from __future__ import annotations

import re

from vsdb.errors import VsdbError
from vsdb.languages.tagsets import UD_TAGS
from vsdb.queries import sql
from vsdb.search.attributes import Attributes
from vsdb.search.hints import suggestion
from vsdb.search.predicates import comparison
from vsdb.search.syntax import Value

UNIVERSAL = ("pos", "upos", "wordclass")


def check_tag(value: Value, attributes: Attributes) -> str | None:
    """Refuse a comparison that seems to be about the file's own tags, or that no tag can meet.

    Returns a warning for a universal tag that the file uses too, for other tokens.
    """
    name, strings = value.reference.attribute, value.operand if isinstance(value.operand, tuple) else ()
    listed = bool(strings) and {tag.upper() if "c" in value.flags else tag for tag in strings} <= {
        *UD_TAGS,
        "",
    }
    if name not in UNIVERSAL or (listed and not (name == "pos" and _own_tags(attributes))):
        return None
    (as_universal, parameters), (as_own, _) = (comparison(column, value) for column in ("universal", "xpos"))
    query = sql("tags_compared").format(
        in_corpora=attributes.in_corpora, as_universal=as_universal, as_own=as_own
    )
    rows = attributes.store.rows(query, parameters * 2)
    initial = value.operator == "LIKE" and re.fullmatch(
        r"[^\W_]{1,2}[_%]+", str(value.operand)
    )  # as in "N.*"
    for corpus, universal, own, differing, renamed in rows:
        if name == "pos" and renamed and differing and (own or (initial and universal)):
            counts = f"{value.text} fits {own:,} tokens as xpos and {universal:,} as upos"
            cause = f"In {corpus}, pos is the universal tag (NOUN, VERB) and the file's own tags are xpos. {counts}."
            if listed:
                return cause
            raise VsdbError(f"{cause} Write xpos for the file's tags, or upos for the universal ones.")
    if listed or any(universal for _, universal, *_ in rows) or _fits_a_universal_tag(value, attributes):
        return None
    if any(own for _, _, own, *_ in rows):
        raise VsdbError(
            f"{name} is the universal tag (NOUN, VERB), and {value.text} fits only the file's own tags. "
            f"Write xpos instead of {name}."
        )
    aside = " The file's own tags are xpos." if _own_tags(attributes) else ""
    raise VsdbError(f"{name} is never {value.text}. {suggestion(value, attributes)}{aside}")


def check_agreement(name: str, attributes: Attributes) -> str | None:
    """A warning for a comparison of two tokens' `pos`, where the file may have used that name for other tags."""
    if name == "pos" and _own_tags(attributes):
        return "pos is the universal tag (NOUN, VERB). Write xpos to compare the file's own tags."
    return None


def _own_tags(attributes: Attributes) -> bool:
    """Whether some corpus has xpos from a format that may have called it pos."""
    store, corpora = attributes.store, attributes.in_corpora
    others = f"SELECT corpus FROM sources WHERE format != 'conllu' AND {corpora}"
    tagged = f"FROM _types WHERE xpos IS NOT NULL AND corpus IN ({others}) LIMIT 1"
    return store.cached(tagged, lambda: bool(store.rows(others) and store.rows(tagged)))


def _fits_a_universal_tag(value: Value, attributes: Attributes) -> bool:
    where, parameters = comparison("tag", value)
    query = f"FROM unnest(?) tags(tag) WHERE {where}"
    return bool(attributes.store.rows(query, [[*UD_TAGS, ""], *parameters]))
