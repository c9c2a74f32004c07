"""Reading and deleting stored runs."""

from collections.abc import Sequence

from vsdb.errors import VsdbError
from vsdb.evaluation import METRICS
from vsdb.languages import headword
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.store import Store


def check_runs(store: Store, run_ids: Sequence[int], scored: bool = True) -> None:
    """Refuse a run that is not stored, or with `scored`, one that is no evaluation."""
    kinds: dict[int, str] = dict(store.rows("SELECT run_id, kind FROM runs"))
    if not run_ids:
        raise VsdbError("Name one run at least. `vsdb runs` lists them.")
    for run_id in run_ids:
        if run_id not in kinds:
            raise VsdbError(f"There is no run {run_id}. `vsdb runs` lists them.")
        if scored and kinds[run_id] != "evaluation":
            raise VsdbError(
                f"Run {run_id} tagged a corpus, and has no scores. See `vsdb runs predictions {run_id}`."
            )


def scores(store: Store, run_ids: Sequence[int]) -> Result:
    """A row for each evaluation, without the columns that none of them uses."""
    with store.hold():
        check_runs(store, run_ids)
        split, varied = store.rows(sql("run_designs"), [list(run_ids)])[0]
        columns = ["method", "instances", "precision", "recall", "coverage", "f1"]
        columns += [f"lemma_{name}" for name in METRICS] if split else []
        columns += ["variant", "run_id"] if varied else ["run_id"]
        query = f"SELECT {', '.join(columns)} FROM run_scores WHERE run_id = ?"
        return Result(columns, [row for run_id in run_ids for row in store.rows(query, [run_id])])


def rows_of(
    store: Store, run_id: int, view: str, order: str, word: str | None = None, scored: bool = True
) -> Result:
    """A run's rows in one of the public views, for one lemma or all."""
    check_runs(store, [run_id], scored)
    condition = "run_id = ? AND lemma = ?" if word else "run_id = ?"
    parameters = [run_id, headword(word)] if word else [run_id]
    return store.query(
        f"SELECT * EXCLUDE (run_id, corpus) FROM {view} WHERE {condition} ORDER BY {order}", parameters
    )


def delete(store: Store, run_ids: Sequence[int]) -> None:
    """Delete runs with their predictions."""
    with store.write():
        check_runs(store, run_ids, scored=False)
        for table in ("predictions", "curve_losses", "_tagged", "_tagged_words", "runs"):
            store.execute(
                f"DELETE FROM {table} WHERE run_id IN (SELECT unnest(?::INTEGER[]))", [list(run_ids)]
            )
