"""What a query may have meant by a value that its attribute never has."""

from __future__ import annotations

import re

from vsdb.languages.tagsets import UD_TAGS
from vsdb.queries import sql
from vsdb.search.attributes import DOCUMENT, TYPE, WRITTEN, Attributes, folded_sql
from vsdb.search.predicates import predicate
from vsdb.search.syntax import Value

WORDS = ("word", "lemma", "headword", "form", "lc", "lemma_lc", "participle")  # any corpus lacks most words
_TAGS = ("pos", "xpos", "deprel")
_LISTED = 20  # values of an attribute
_MISSING = 3  # strings of a list


def hints(value: Value, fitting: bool, attributes: Attributes) -> list[str]:
    """A sentence or two for what the comparison names in vain. `fitting` says that something does meet it."""
    name, operand = value.reference.attribute, value.operand
    if value.operator not in ("in", "LIKE", "regex") or (fitting and name in WORDS):
        return []
    missing = [] if fitting else [value]
    if isinstance(operand, tuple):
        strings = [text for text in dict.fromkeys(operand) if text]
        if name in ("pos", "upos", "wordclass"):
            strings = [
                text for text in strings if (text.upper() if "c" in value.flags else text) not in UD_TAGS
            ]
        if fitting:
            strings = _absent(value, strings, attributes) if strings and len(operand) > 1 else []
        missing = [value._replace(operand=(text,), text=quoted(text)) for text in strings[:_MISSING]]
    owner = "document" if attributes.resolve(name).level == DOCUMENT else "token"
    return [
        f"No {owner} has {name} {each.text}. {suggested}"
        for each in missing
        if (suggested := suggestion(each, attributes))
    ]


def quoted(text: str) -> str:
    """Text as a CQL string that matches only itself."""
    return '"' + re.sub(r'[\\.^$|?*+()\[\]{}"]', r"\\\g<0>", text) + '"'


def suggestion(value: Value, attributes: Attributes) -> str:
    """Similar values, or another attribute that has this one; else the attribute's values, unless they are words."""
    name = value.reference.attribute
    level, column = attributes.resolve(name)
    table, weight = attributes.table(level), "sum(frequency)" if level == TYPE else "count(*)"
    single = value.operand[0] if isinstance(value.operand, tuple) and len(value.operand) == 1 else None
    others = [
        f"{other}={value.text}" for other in _relatives(name, attributes) if _fits(value, other, attributes)
    ]
    options = others[:1]
    if name == "feats" and single and _has_member(single, attributes):
        options = [f"feats contains {value.text}"]
    elif single:
        query = sql("similar_values").format(column=column, weight=weight, table=table)
        rows = attributes.store.rows(query, {"value": single, "closed": name not in WORDS})
        options += [f"{name}={text}" for (text,) in rows]
    elif not value.flags and not options and _fits(value._replace(flags="cd"), name, attributes):
        options = [f"{name}={value.text}%cd"]
    if options:
        return f"Did you mean {' or '.join(options)}?"
    if name in WORDS:
        return ""
    query = (
        f"SELECT {column} AS value FROM {table} AND {column} != '' GROUP BY ALL ORDER BY {weight} DESC, value"
    )
    known = [text for (text,) in attributes.store.rows(f"{query} LIMIT {_LISTED + 1}")]
    if not known:
        return f"{name} is empty in {', '.join(attributes.corpora)}."
    return f"Its {'commonest ' * (len(known) > _LISTED)}values are: {', '.join(sorted(known[:_LISTED]))}."


def _relatives(name: str, attributes: Attributes) -> list[str]:
    """The attributes that are easily taken for this one."""
    if name in WORDS:
        names = ["word", "lemma", "headword"]
    elif name.startswith("text_") or name in ("corpus", "document"):
        names = ["corpus", "document", *(f"text_{key}" for key in attributes.metadata)]
    else:
        names = [*(tag for tag in _TAGS if tag != "deprel" or attributes.parsed), *attributes.features]
    return [other for other in names if other != name]


def _fits(value: Value, name: str, attributes: Attributes) -> bool:
    return occurs(value._replace(reference=value.reference._replace(attribute=name)), attributes)


def occurs(value: Value, attributes: Attributes) -> bool:
    """Whether anything meets the comparison."""
    written = (
        value.reference.attribute in WRITTEN
        and attributes.longest_multiword
        and predicate(value, attributes, True).fits.any()
    )
    return bool(written or predicate(value, attributes).fits.any())


def _has_member(feature: str, attributes: Attributes) -> bool:
    where = "list_contains(string_split(feats, '|'), ?) LIMIT 1"
    return bool(len(attributes.select(TYPE, TYPE, where, [feature])[0]))


def _absent(value: Value, strings: list[str], attributes: Attributes) -> list[str]:
    level, column = attributes.resolve(value.reference.attribute)
    known = f"SELECT {folded_sql(column, value.flags)} FROM {attributes.table(level)}"
    query = (
        f"SELECT s FROM unnest(?) strings(s) WHERE {folded_sql('s', value.flags)} NOT IN ({known}) ORDER BY s"
    )
    return [text for (text,) in attributes.store.rows(query, [strings])]
