"""Named sets of word vectors in the store."""

from __future__ import annotations

import json
import unicodedata
import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from vsdb.errors import InputError, VsdbError, unknown
from vsdb.loaders.records import Rejected
from vsdb.loaders.sources import sources
from vsdb.loaders.vectors import VectorBatch, VectorFile
from vsdb.progress import log, progress
from vsdb.queries import sql
from vsdb.resources import spacy_model
from vsdb.store import Store

_MEMORY = "700MB"
_TABLES = ("embedding_sets", "_vectors", "_vector_words", "rejected_vectors")


@dataclass(frozen=True)
class EmbeddingSet:
    name: str
    dimensions: int
    revision: str


def embedding_set(store: Store, name: str | None, lang: str | None = None) -> EmbeddingSet:
    """The set with this name; with none, the only set of the language."""
    rows = store.rows("SELECT name, dimensions, revision, lang FROM embedding_sets ORDER BY name")
    fitting = [row for row in rows if (row[0] == name if name else lang in (None, row[3]))]
    if len(fitting) == 1:
        return EmbeddingSet(*fitting[0][:3])
    if name:
        raise unknown("set of embeddings", name, (row[0] for row in rows))
    if fitting:
        names = ", ".join(row[0] for row in fitting)
        raise VsdbError(
            f"There are several sets of embeddings: {names}. "
            "Choose one with --embeddings NAME, or in evaluate and disambiguate with --set embeddings=NAME."
        )
    raise VsdbError(
        f"There are no embeddings{f' for {lang!r}' if lang else ''}. "
        "Run `vsdb embeddings load spacy`, `vsdb embeddings load FILE` or `vsdb embeddings train CORPUS`."
    )


def look_up(store: Store, name: str, forms: pa.Array) -> NDArray[np.float32]:
    """A row for each form: its vector as it is, else in lower case, else capitalised, else zeros."""
    with store.hold():
        dimensions = embedding_set(store, name).dimensions
        found = store.arrow(
            sql("vectors_of_forms"),
            [name],
            forms=pa.table({"form": forms, "row": np.arange(len(forms))}),
        )
    vectors = np.zeros((len(forms), dimensions), np.float32)
    vectors[found["row"].to_numpy()] = (
        found["vector"].combine_chunks().flatten().to_numpy().reshape(-1, dimensions)
    )
    return vectors


def check_name(store: Store, name: str, replace: bool) -> None:
    """Refuse a name that is taken, unless the user said to replace that set."""
    if not name.strip():
        raise VsdbError("A set of embeddings needs a --name that is not empty.")
    if not replace and store.path.exists() and store.rows("FROM embedding_sets WHERE name = ?", [name]):
        raise VsdbError(f"There are embeddings called {name!r} already. Give another --name, or --replace.")


def delete(store: Store, name: str) -> None:
    with store.write():
        for table in _TABLES:
            store.execute(f"DELETE FROM {table} WHERE name = ?", [name])


def save(
    store: Store,
    name: str,
    lang: str,
    source: str,
    batches: Iterable[VectorBatch],
    settings: Mapping[str, Any] | None = None,
    aliases: Mapping[str, int] | None = None,
) -> None:
    """Store a set in one transaction, replacing any of that name. `aliases` are more words for its rows."""
    with store.write(create=True), progress("Storing vectors") as advance:
        # Left alone, DuckDB keeps all that it writes in memory, and "compresses" vectors to more than their size.
        store.execute("SET write_buffer_row_group_count = 1; SET disabled_compression_methods = 'alp,alprd'")
        store.execute("SET memory_limit = ?", [store.memory_limit or _MEMORY])
        delete(store, name)
        count = dimensions = 0
        for batch in batches:
            dimensions = batch.values.shape[1]
            rows = {
                "vector_id": np.arange(count, count + len(batch.words)),
                "word": pa.array([unicodedata.normalize("NFC", word) for word in batch.words], pa.string()),
                "vector": pa.FixedSizeListArray.from_arrays(batch.values.ravel(), dimensions),
            }
            store.insert("_vectors", pa.table({"name": pa.repeat(name, len(batch.words)), **rows}))
            count += len(batch.words)
            advance(len(batch.words))
        if not count:
            raise InputError(source, None, "there are no vectors in it")
        repeated = store.scalar(sql("reject_repeated_vectors"), [name])
        if repeated:
            log.warning("Set aside %d vectors of words that came earlier; see rejected_vectors.", repeated)
            store.execute(sql("delete_repeated_vectors"), [name])
        aliases = aliases or {}
        words = store.scalar(
            sql("store_vector_words"),
            [name],
            aliases=pa.table(
                {
                    "word": pa.array(list(aliases), pa.string()),
                    "vector_id": pa.array(aliases.values(), pa.int32()),
                }
            ),
        )
        store.execute(
            "INSERT INTO embedding_sets VALUES (?, ?, ?, ?, ?, ?, ?)",
            [name, lang, words, dimensions, source, json.dumps(settings or {}), uuid.uuid4().hex],
        )


def load_file(
    store: Store, path: str | Path, name: str, lang: str, encoding: str | None, skip_bad: bool
) -> None:
    """Store the vectors of a word2vec or fastText file."""
    if Path(path).is_dir():
        raise InputError(str(path), None, "this is a folder; name one file of vectors, or a spaCy model")

    def batches() -> Iterator[VectorBatch]:
        for index, source in enumerate(sources([path], encoding)):
            if index:
                raise InputError(
                    str(path), None, "this archive has several files; unpack the one with the vectors"
                )
            file, read, cut, rejected = VectorFile(source, encoding), 0, 0, []
            for record in file:
                if isinstance(record, Rejected):
                    if not skip_bad:
                        raise InputError(
                            source.name, record.line, f"{record.reason} (--skip-bad goes on without it)"
                        )
                    rejected.append(
                        {"name": name, "line": record.line, "reason": record.reason, "record": record.record}
                    )
                else:
                    read += len(record.words)
                    cut += sum(word.endswith("\ufffd") for word in record.words)
                    yield record
            if rejected:
                store.insert("rejected_vectors", pa.Table.from_pylist(rejected))
                log.warning("Set aside %d malformed records; see rejected_vectors.", len(rejected))
            if cut:
                log.warning("%d words are cut in the middle of a character, and end in U+FFFD.", cut)
            if file.declared not in (None, read + len(rejected)):
                log.warning(
                    "%s: the header says %d vectors, but the file has %d. All were read.",
                    *(source.name, file.declared, read + len(rejected)),
                )

    save(store, name, lang, str(path), batches())


def spacy_source(source: str, lang: str) -> str | None:
    """What spaCy should load for `source`, or None if that is no spaCy model."""
    if Path(source).exists():
        return source if Path(source, "config.cfg").is_file() else None
    if source == "spacy":
        return spacy_model(lang)
    return source if any(model.name == source for model in entry_points(group="spacy_models")) else None


def load_spacy(store: Store, model: str, name: str) -> None:
    """Store the vectors of a spaCy model, given by its name or folder."""
    import spacy

    nlp = spacy.load(
        model, exclude=["tok2vec", "tagger", "morphologizer", "parser", "senter", "lemmatizer", "ner"]
    )
    vectors, source = nlp.vocab.vectors, f"{nlp.lang}_{nlp.meta['name']} {nlp.meta['version']}"
    if not vectors.key2row:
        raise VsdbError(f"The spaCy model {source} has no table of word vectors. Its _md and _lg sizes do.")
    rows = {nlp.vocab.strings[key]: row for key, row in vectors.key2row.items()}
    owners = {row: word for word, row in reversed(rows.items())}  # a row's own word comes before its aliases
    ids = {row: vector_id for vector_id, row in enumerate(sorted(owners))}
    table = VectorBatch([owners[row] for row in ids], np.asarray(vectors.data, np.float32)[list(ids)])
    save(store, name, str(nlp.lang), source, [table], aliases={word: ids[row] for word, row in rows.items()})
