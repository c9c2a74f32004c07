"""The features of occurrences: read from the store where they are up to date, and extracted where not."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from vsdb.progress import progress
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.text import Sentence, read_sentences
from vsdb.wsd.task import Target

DEFINITION = hashlib.sha256(sql("extract_features").encode()).hexdigest()[:16]
_BATCH = 10_000
_BATCH_TOKENS = 1_000_000
_WORDS = pa.list_(pa.string())


def read_features(store: Store, targets: Sequence[Target], lang: str) -> pa.Table:
    """The columns `features` and `words`, a row a target. Never writes."""
    with store.hold():
        stored = store.arrow(sql("read_features"), [DEFINITION], places=_places(targets))
        found = stored["target"].to_numpy()
        missing = np.setdiff1d(np.arange(len(targets)), found)
        parts = [stored.drop_columns("target")]
        if rest := [targets[index] for index in missing]:
            parts.append(_extract(store, _parsed(store, rest, lang), _places(rest)))
    return pa.concat_tables(parts).combine_chunks().take(np.argsort(np.concatenate([found, missing])))


def store_features(store: Store, targets: Sequence[Target]) -> None:
    """Store the features that these targets lack or have stale, first parsing any corpus without a parse."""
    store_places(store, _places(targets))


def store_places(store: Store, places: pa.Table) -> None:
    """`store_features` for rows of `sentence_id`, `position` and `length`."""
    for (corpus,) in store.rows(sql("unparsed_corpora"), places=places):
        from vsdb.ingest.parsing import ensure_parsed

        ensure_parsed(store, corpus)
    missing = store.arrow(sql("missing_features"), [DEFINITION], places=places)
    with progress("Extracting features", len(missing)) as advance:
        for start in range(0, len(missing), _BATCH):
            batch = missing.slice(start, _BATCH)
            ids = batch["sentence_id"].to_pylist()
            with store.write():
                if start == 0:
                    store.execute(sql("delete_stale_features"), [DEFINITION])
                sentences = read_sentences(store, ids)
                extracted = _extract(store, [sentences[sentence_id] for sentence_id in ids], batch)
                store.execute(sql("add_features"), batch=batch, extracted=extracted)
            advance(len(batch))


def hashed(store: Store, features: pa.ChunkedArray, buckets: int) -> pa.ChunkedArray:
    """Each feature replaced by its bucket: the hashing trick."""
    return store.arrow(
        "SELECT list_transform(features, lambda f: 'bucket=' || feature_bucket(f, ?)) FROM given",
        [buckets],
        given=pa.table({"features": features}),
    ).column(0)


def count_matrix(
    features: pa.ChunkedArray, names: pa.Array | None = None
) -> tuple[sparse.csr_matrix, pa.Array]:
    """Counts with a row a list of features, and the columns' names: `names`, else all that occur, sorted."""
    lists = features.combine_chunks()
    flat = lists.flatten()
    if names is None:
        names = flat.unique().sort()
    columns = pc.index_in(flat, names).fill_null(-1).to_numpy()
    rows = pc.list_parent_indices(lists).to_numpy()
    known = columns >= 0
    counts = np.ones(known.sum(), np.float32)
    return sparse.csr_matrix((counts, (rows[known], columns[known])), (len(lists), len(names))), names


def handcrafted_matrix(
    store: Store, targets: Sequence[Target], lang: str
) -> tuple[sparse.csr_matrix, list[str]]:
    """The counts of the handcrafted features, a row a target, and the features' names. Never writes."""
    counts, names = count_matrix(read_features(store, targets, lang)["features"])
    return counts, names.to_pylist()


def _places(targets: Sequence[Target]) -> pa.Table:
    return pa.table(
        {
            "target": np.arange(len(targets)),
            "sentence_id": pa.array([target.sentence.sentence_id for target in targets], pa.int32()),
            "position": pa.array([target.position for target in targets], pa.int16()),
            "length": pa.array([target.length for target in targets], pa.int16()),
        }
    )


def _parsed(store: Store, targets: Sequence[Target], lang: str) -> list[Sentence]:
    """Each target's sentence with a parse: its own, else one stored since it was read, else a new one."""
    bare = list(dict.fromkeys(target.sentence for target in targets if -1 in target.sentence.heads))
    parsed: dict[Sentence, Sentence] = {}
    if bare:
        from vsdb.ingest.parsing import parse_sentences

        stored = read_sentences(store, (s.sentence_id for s in bare if s.sentence_id is not None))
        parsed = {sentence: stored.get(sentence.sentence_id or 0, sentence) for sentence in bare}
        bare = [sentence for sentence in bare if -1 in parsed[sentence].heads]
        parsed.update(zip(bare, parse_sentences(bare, lang) if bare else [], strict=True))
    return [parsed.get(target.sentence, target.sentence) for target in targets]


def _extract(store: Store, sentences: Sequence[Sentence], places: pa.Table) -> pa.Table:
    """The features at each place in its sentence. A row carries its whole sentence, so they go a few at a time."""
    step = max(1, _BATCH_TOKENS // max(map(len, sentences)))
    return pa.concat_tables(
        store.arrow(sql("extract_features"), targets=_rows(sentences[at : at + step], places.slice(at, step)))
        for at in range(0, len(sentences), step)
    )


def _rows(sentences: Sequence[Sentence], places: pa.Table) -> pa.Table:
    own = list(zip(sentences, places["position"].to_pylist(), strict=True))
    targets = {
        "position": places["position"].cast(pa.int32()),
        "length": places["length"].cast(pa.int32()),
        "feats": pa.array([sentence.feats[position - 1] for sentence, position in own], pa.string()),
        "xpos": pa.array([sentence.xpos[position - 1] for sentence, position in own], pa.string()),
        "forms": pa.array([sentence.forms for sentence in sentences], _WORDS),
        "headwords": pa.array([sentence.headwords for sentence in sentences], _WORDS),
        "tags": pa.array([sentence.pos for sentence in sentences], _WORDS),
        "deprels": pa.array([sentence.deprels for sentence in sentences], _WORDS),
        "heads": pa.array([sentence.heads for sentence in sentences], pa.list_(pa.int32())),
    }
    return pa.table(targets)
