"""Writing lexicons to the store, and removing them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from vsdb.errors import VsdbError, unknown
from vsdb.lexicon.discriminators import store_discriminators
from vsdb.lexicon.graph import store_closure
from vsdb.loaders.lexicons import wndb
from vsdb.loaders.lexicons.parts import Part
from vsdb.queries import sql
from vsdb.store import Store

_TABLES = ("senses", "synsets", "relations", "glosses", "synset_examples", "_lexicon_files")
_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
_ENTRY = {
    "lemma": _TEXT, "pos": _TEXT, "sense": _TEXT, "synsets": _TEXTS, "definition": _TEXT, "examples": _TEXTS,
    "synonyms": _TEXTS, "count": pa.int64(), "sense_key": _TEXT, "used": pa.bool_(),
}  # fmt: skip
_SYNSET = {
    "synset": _TEXT, "pos": _TEXT, "gloss": _TEXT, "examples": _TEXTS, "lexname": _TEXT, "words": _TEXTS,
    "count": pa.int64(),
}  # fmt: skip


def wordnet_synsets(store: Store) -> set[str]:
    """The synsets of WordNet 3.0 that the store has."""
    query = "SELECT synset FROM synsets WHERE regexp_full_match(synset, '[0-9]{8}-[nvar]')"
    return {synset for (synset,) in store.rows(query)} if store.path.exists() else set()


def store_parts(store: Store, parts: Sequence[Part], named: bool) -> None:
    """Write linked parts, inside a write.

    A part replaces what the same file gave to its lexicon. Other files join it only if it was `named`.
    """
    nodes = _graph_size(store)
    for part in parts:
        _make_room(store, part, named, parts)
    changed = nodes != _graph_size(store) or any(part.synsets for part in parts)
    for part in sorted(parts, key=lambda part: not part.synsets):
        _store_synsets(store, part)
    for lexicon in dict.fromkeys(part.name for part in parts):
        _store_senses(store, [part for part in parts if part.name == lexicon and part.entries])
    _derive(store, {part.name: str(part.lang) for part in parts}, changed)


def drop_lexicon(store: Store, name: str) -> None:
    """Remove a lexicon, inside a write."""
    langs: dict[str, str] = dict(store.rows("SELECT lexicon, lang FROM lexicons ORDER BY lexicon"))
    if name not in langs:
        raise unknown("lexicon", name, langs)
    linked = store.rows(sql("linked_lexicons"), [name])
    if linked:
        others = ", ".join(other for (other,) in linked)
        raise VsdbError(f"Other lexicons are linked to the synsets of {name}. Drop them first: {others}.")
    nodes = _graph_size(store)
    for table in (*_TABLES, "lexicons"):
        store.execute(f"DELETE FROM {table} WHERE lexicon = ?", [name])
    _derive(store, {name: langs[name]}, nodes != _graph_size(store))


def copy_lexicons(source: Store, store: Store) -> None:
    """Copy all lexicons into a store that has none, inside a write."""
    with source.hold():
        for table in (*_TABLES, "lexicons", "ancestors", "synset_words", "sense_discriminators"):
            store.insert(table, source.arrow(f"FROM {table}"))
    store.cache.clear()


def _graph_size(store: Store) -> int:
    return int(store.scalar("SELECT count(*) FROM synsets"))


def _origin(part: Part) -> str:
    return part.source if part.source in (wndb.ORIGIN, "stdin") else str(Path(part.source).resolve())


def _make_room(store: Store, part: Part, named: bool, load: Sequence[Part]) -> None:
    """See that the part's lexicon exists and can take it, and delete what its file gave before."""
    files = store.rows("SELECT origin, digest FROM _lexicon_files WHERE lexicon = ?", [part.name])
    same = [origin for origin, digest in files if origin == _origin(part) or digest == part.digest]
    reloaded = any(origin == _origin(new) or digest == new.digest for origin, digest in files for new in load)
    if files and not named and not reloaded:
        raise VsdbError(
            f"There is already a lexicon {part.name!r}, from {files[0][0]}. Load {part.source} under another "
            f"--name, add it with --name {part.name}, or first run `vsdb lexicon drop {part.name}`."
        )
    for table in _TABLES if same else ():
        store.execute(
            f"DELETE FROM {table} WHERE lexicon = ? AND list_contains(?, origin)", [part.name, same]
        )
    kind = part.kind
    for lang, old in store.rows("DELETE FROM lexicons WHERE lexicon = ? RETURNING lang, kind", [part.name]):
        clash = lang != part.lang or ("glosses" not in (kind, old) and kind != old)
        if clash and len(same) < len(files):
            raise VsdbError(
                f"The lexicon {part.name!r} ({old}, {lang}) cannot take {part.source} ({kind}, {part.lang}). "
                "Load that under another --name."
            )
        if not clash and kind == "glosses":
            kind = old
    store.execute("INSERT INTO lexicons VALUES (?, ?, ?)", [part.name, part.lang, kind])


def _table(rows: Iterable[Sequence[Any]], columns: dict[str, pa.DataType]) -> pa.Table:
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    return pa.table({name: pa.array(values[at], kind) for at, (name, kind) in enumerate(columns.items())})


def _store_synsets(store: Store, part: Part) -> None:
    """Store all that a part says of synsets."""
    owner = {"lexicon": part.name, "origin": _origin(part)}
    owned = "$lexicon AS lexicon, $origin AS origin"
    store.execute("INSERT INTO _lexicon_files VALUES (?, ?, ?)", [*owner.values(), part.digest])
    if part.synsets:
        new = _table(part.synsets, _SYNSET)
        if holder := store.scalar("SELECT min(lexicon) FROM synsets SEMI JOIN new USING (synset)", new=new):
            raise VsdbError(f"The synsets of {part.source} are already loaded, in the lexicon {holder!r}.")
        store.execute(
            f"INSERT INTO synsets BY NAME SELECT *, {owned} FROM new ORDER BY synset",
            owner,
            new=new,
        )
        edges = _table(part.relations, dict.fromkeys(("source", "relation", "target"), _TEXT))
        store.execute(sql("store_relations"), owner, edges=edges)
    for table, rows, columns in (
        ("glosses", part.glosses, ("synset", "gloss")),
        ("synset_examples", part.examples, ("synset", "text", "lemma")),
    ):
        store.execute(
            f"INSERT INTO {table} BY NAME SELECT *, $lang AS lang, {owned} FROM new",
            owner | {"lang": part.lang},
            new=_table(dict.fromkeys(rows), dict.fromkeys(columns, _TEXT)),
        )


def _store_senses(store: Store, parts: Sequence[Part]) -> None:
    """Merge the entries of a lexicon's new parts with those that it keeps, and rank them all."""
    if not parts:
        return
    tables = [
        _table(part.entries, _ENTRY).append_column("origin", pa.repeat(_origin(part), len(part.entries)))
        for part in parts
    ]
    entries = pa.concat_tables(tables)
    entries = entries.append_column("position", pa.array(range(len(entries)), pa.int64()))
    name = parts[0].name
    parameters = {
        "lexicon": name,
        "lang": parts[0].lang,
        "ordered": all(part.ordered for part in parts),
        "wordnet": parts[0].kind == "wordnet",
    }
    ranked = store.arrow(sql("ranked_senses"), parameters, entries=entries)
    store.execute("DELETE FROM senses WHERE lexicon = ?", [name])
    store.insert("senses", ranked)


def _derive(store: Store, changed: Mapping[str, str], graph_changed: bool) -> None:
    """Bring what is derived from the lexicons up to date. `changed` has the language of each one that changed."""
    langs = set(changed.values())
    if graph_changed:
        store_closure(store)
        langs |= {lang for (lang,) in store.rows("SELECT lang FROM lexicons")}
    for lang in sorted(langs):
        words = _synset_words(store, lang)
        store.execute("DELETE FROM synset_words WHERE lang = ?", [lang])
        store.execute(sql("store_synset_words"), [lang])
        store.execute(sql("store_sense_glosses"), [lang])
        affects_all = graph_changed or not words.equals(_synset_words(store, lang))
        store_discriminators(store, lang, None if affects_all else list(changed))
    store.cache.clear()


def _synset_words(store: Store, lang: str) -> pa.Table:
    return store.arrow("FROM synset_words WHERE lang = ? ORDER BY ALL", [lang])
