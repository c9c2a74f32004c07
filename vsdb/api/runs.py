"""Reading stored runs: their scores, comparisons, reports and answer files."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from vsdb.api.base import Api
from vsdb.errors import VsdbError
from vsdb.evaluation import stored_runs
from vsdb.evaluation.outputs import outputs
from vsdb.queries import sql
from vsdb.result import Result


class RunsApi(Api):
    def runs(self, corpus: str | None = None) -> Result:
        """The stored runs, of one corpus or all, with the 95% interval of each evaluation's recall."""
        return self.store.query(sql("list_runs"), [corpus])

    def describe_run(self, run_id: int) -> Result:
        """Each column of `runs` and `run_scores` for one run, with its value as text."""
        stored_runs.check_runs(self.store, [run_id], scored=False)
        return self.store.query(sql("describe_run"), [run_id])

    def scores(self, run_ids: Sequence[int]) -> Result:
        """What `evaluate` returned for these runs."""
        return stored_runs.scores(self.store, run_ids)

    def lemma_scores(self, run_id: int) -> Result:
        """The five metrics for each lemma of an evaluation."""
        return stored_runs.rows_of(self.store, run_id, "lemma_scores", "lemma, pos")

    def confusions(self, run_id: int, word: str | None = None) -> Result:
        """How often each correct sense got each answer, for one lemma or all."""
        return stored_runs.rows_of(
            self.store, run_id, "confusions", "lemma, pos, gold, instances DESC, answer", word
        )

    def calibration(self, run_id: int) -> Result:
        """Mean confidence beside accuracy, for each tenth of the confidence scale."""
        return stored_runs.rows_of(self.store, run_id, "calibration", "bin")

    def learning_curve(self, run_id: int) -> Result:
        """Training and test cross-entropy as the corpus grows, if the evaluation measured it."""
        return stored_runs.rows_of(self.store, run_id, "learning_curves", "side DESC, share")

    def predictions(self, run_id: int, word: str | None = None) -> Result:
        """A run's answers, for one lemma or all, in corpus order."""
        return stored_runs.rows_of(
            self.store, run_id, "predictions", "sentence_id, position", word, scored=False
        )

    def tagging_summary(self, run_id: int) -> Result:
        """One row: how many occurrences a run holds, and how many of them have a sense."""
        return self.store.query(sql("tagging_summary"), [run_id])

    def compare_runs(self, against: int, run_ids: Sequence[int]) -> Result:
        """Paired tests of each run against another: differences, their 95% intervals, and p-values."""
        from vsdb.evaluation.significance import compare

        with self.store.hold():
            stored_runs.check_runs(self.store, [against, *run_ids])
            tests = {run_id: compare(self.store, run_id, against) for run_id in run_ids}
        for run_id, rows in tests.items():
            if not rows:
                raise VsdbError(f"Runs {run_id} and {against} share no instance, so they cannot be paired.")
        return Result.from_dicts(row for rows in tests.values() for row in rows)

    def report(
        self, run_ids: Sequence[int], path: str | Path | None = None, figures: str | Path | None = None
    ) -> str:
        """One self-contained HTML page on these evaluations, also written to `path` if that is given.

        `figures` is a folder for its figures as PNG and SVG.
        """
        with outputs(report=path, figures=figures) as files:
            return files.write_report(self.store, run_ids)

    def write_answers(self, run_id: int, path: str | Path) -> None:
        """Write an evaluation's answers in Senseval's official format."""
        with outputs(answers=Path(path)) as files:
            files.write_answers(self.store, run_id)

    def delete_runs(self, run_ids: Sequence[int]) -> None:
        """Delete runs with their predictions."""
        stored_runs.delete(self.store, run_ids)
