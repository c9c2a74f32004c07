"""Recording runs and their answers."""

from __future__ import annotations

import json
import platform
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from typing import Any

import pyarrow as pa

from vsdb.store import Store
from vsdb.wsd.registry import Choice, settings_of
from vsdb.wsd.task import Answer, Target

_LIBRARIES = ("vsdb", "duckdb", "numpy", "scikit-learn", "spacy", "gensim", "ctranslate2")
_WORDS = pa.list_(pa.string())
PREDICTION = pa.schema(
    {
        "sentence_id": pa.int32(),
        "position": pa.int16(),
        "length": pa.int16(),
        "instance_id": pa.int32(),
        "lemma": pa.string(),
        "pos": pa.string(),
        "sense": pa.string(),
        "senses": _WORDS,
        "synsets": _WORDS,
        "gloss": pa.string(),
        "confidence": pa.float64(),
        "fallback": pa.string(),
    }
)
SCORED_PREDICTION = pa.schema(
    [
        *PREDICTION,
        ("probabilities", pa.map_(pa.string(), pa.float32())),
        ("fold", pa.int16()),
        ("gold", _WORDS),
        ("credit", pa.float64()),
    ]
)


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def as_json(value: object) -> str:
    """Settings and the like as JSON, the same text for the same value."""

    def plain(other: Any) -> object:
        if isinstance(other, set | frozenset):
            return sorted(other)
        return other.tolist() if hasattr(other, "tolist") else str(other)

    return json.dumps(value, default=plain, ensure_ascii=False, sort_keys=True)


@cache
def versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


def confident(answer: Answer, min_confidence: float) -> Answer:
    """The answer, or an abstention if it is not known to be as confident as that."""
    if (answer.confidence or 0.0) >= min_confidence:
        return answer
    return Answer((), answer.confidence, answer.probabilities, answer.fallback, answer.evidence)


def prediction(target: Target, answer: Answer) -> dict[str, Any]:
    """An answer, under the names of the columns of `predictions`."""
    name = answer.senses[0] if answer.senses else None
    sense = next((sense for sense in target.candidates if sense.sense == name), None)
    return {
        "sentence_id": target.sentence.sentence_id,
        "position": target.position,
        "length": target.length,
        "instance_id": target.instance_id,
        "lemma": target.lemma,
        "pos": target.pos,
        "sense": name,
        "senses": list(answer.senses),
        "synsets": list(sense.synsets) if sense else [],
        "gloss": sense.gloss if sense else None,
        "confidence": None if answer.confidence is None else float(answer.confidence),
        "fallback": answer.fallback,
    }


def add_run(
    store: Store, choice: Choice, protocol: Mapping[str, Any], used: Mapping[str, Any], **columns: Any
) -> int:
    """Add a row to `runs`, inside `write`, and return its id."""
    run_id = store.next_id("runs", "run_id")
    described = {
        "settings": settings_of(choice.build()),
        "protocol": protocol,
        "used": used,
        "versions": versions(),
    }
    row = {"run_id": run_id, "method": choice.name, "variant": choice.variant, **columns}
    store.insert(
        "runs", pa.Table.from_pylist([row | {name: as_json(value) for name, value in described.items()}])
    )
    return run_id


def add_rows(store: Store, table: str, run_id: int, corpus: str, rows: pa.Table) -> None:
    """Add a run's rows to one of the tables that have `run_id` and `corpus`."""
    store.execute(
        f"INSERT INTO {table} BY NAME SELECT ? AS run_id, ? AS corpus, * FROM new_rows",
        [run_id, corpus],
        new_rows=rows,
    )
