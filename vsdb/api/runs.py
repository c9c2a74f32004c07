"""Reading stored runs: their scores, comparisons, reports and answer files."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from vsdb.api.base import Api
from vsdb.errors import VsdbError
from vsdb.evaluation import METRICS
from vsdb.files import replacing
from vsdb.languages import headword
from vsdb.queries import sql
from vsdb.result import Result


class RunsApi(Api):
    def runs(self, corpus: str | None = None) -> Result:
        """The stored runs, of one corpus or all, with the 95% interval of each evaluation's recall."""
        return self.store.query(sql("list_runs"), [corpus])

    def describe_run(self, run_id: int) -> Result:
        """Each column of `runs` and `run_scores` for one run, with its value as text."""
        self._check_runs([run_id], scored=False)
        return self.store.query(
            "WITH run AS (SELECT COLUMNS(*)::VARCHAR FROM runs NATURAL LEFT JOIN run_scores WHERE run_id = ?)"
            " FROM run UNPIVOT (value FOR name IN (COLUMNS(*)))",
            [run_id],
        )

    def scores(self, run_ids: Sequence[int]) -> Result:
        """What `evaluate` returned for these runs."""
        with self.store.hold():
            self._check_runs(run_ids)
            split, varied = self.store.rows(
                "SELECT bool_or((protocol ->> 'design') <> 'none'), bool_or(variant <> '')"
                " FROM runs WHERE run_id IN (SELECT unnest(?::INTEGER[]))",
                [list(run_ids)],
            )[0]
            columns = ["method", "instances", "precision", "recall", "coverage", "f1"]
            columns += (
                [f"lemma_{name}" for name in METRICS if split] + ["variant"] * bool(varied) + ["run_id"]
            )
            query = f"SELECT {', '.join(columns)} FROM run_scores WHERE run_id = ?"
            return Result(columns, [row for run_id in run_ids for row in self.store.rows(query, [run_id])])

    def lemma_scores(self, run_id: int) -> Result:
        """The five metrics for each lemma of an evaluation."""
        return self._of_run(run_id, "lemma_scores", "lemma, pos")

    def confusions(self, run_id: int, word: str | None = None) -> Result:
        """How often each correct sense got each answer, for one lemma or all."""
        return self._of_run(run_id, "confusions", "lemma, pos, gold, instances DESC, answer", word)

    def calibration(self, run_id: int) -> Result:
        """Mean confidence beside accuracy, for each tenth of the confidence scale."""
        return self._of_run(run_id, "calibration", "bin")

    def learning_curve(self, run_id: int) -> Result:
        """Training and test cross-entropy as the corpus grows, if the evaluation measured it."""
        return self._of_run(run_id, "learning_curves", "side DESC, share")

    def predictions(self, run_id: int, word: str | None = None) -> Result:
        """A run's answers, for one lemma or all, in corpus order."""
        return self._of_run(run_id, "predictions", "sentence_id, position", word, scored=False)

    def tagging_summary(self, run_id: int) -> Result:
        """One row: how many occurrences a run holds, and how many of them have a sense."""
        return self.store.query(
            "SELECT run_id, r.corpus, method, count(sentence_id) AS predictions, count(sense) AS answered"
            " FROM runs r LEFT JOIN predictions USING (run_id) WHERE run_id = ? GROUP BY ALL",
            [run_id],
        )

    def compare_runs(self, against: int, run_ids: Sequence[int]) -> Result:
        """Paired tests of each run against another: differences, their 95% intervals, and p-values."""
        from vsdb.evaluation.significance import compare

        with self.store.hold():
            self._check_runs([against, *run_ids])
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
        from vsdb.evaluation.report import build_report

        self._check_runs(run_ids)
        page = build_report(self.store, run_ids, Path(figures) if figures else None)
        if path:
            with replacing(path) as draft:
                draft.write_text(page, encoding="utf-8")
        return page

    def write_answers(self, run_id: int, path: str | Path) -> None:
        """Write an evaluation's answers in Senseval's official format."""
        self._check_runs([run_id])
        lines = self.store.query(sql("senseval_answers"), [run_id]).column("line")
        with replacing(path) as draft:
            draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def delete_runs(self, run_ids: Sequence[int]) -> None:
        """Delete runs with their predictions."""
        with self.store.write():
            self._check_runs(run_ids, scored=False)
            for table in ("predictions", "curve_losses", "_tagged", "_tagged_words", "runs"):
                self.store.execute(
                    f"DELETE FROM {table} WHERE run_id IN (SELECT unnest(?::INTEGER[]))", [list(run_ids)]
                )

    def _of_run(
        self, run_id: int, view: str, order: str, word: str | None = None, scored: bool = True
    ) -> Result:
        self._check_runs([run_id], scored)
        condition = "run_id = ?" + " AND lemma = ?" * bool(word)
        parameters = [run_id, headword(word)] if word else [run_id]
        return self.store.query(
            f"SELECT * EXCLUDE (run_id, corpus) FROM {view} WHERE {condition} ORDER BY {order}", parameters
        )

    def _check_runs(self, run_ids: Sequence[int], scored: bool = True) -> None:
        kinds: dict[int, str] = dict(self.store.rows("SELECT run_id, kind FROM runs"))
        if not run_ids:
            raise VsdbError("Name one run at least. `vsdb runs` lists them.")
        for run_id in run_ids:
            if run_id not in kinds:
                raise VsdbError(f"There is no run {run_id}. `vsdb runs` lists them.")
            if scored and kinds[run_id] != "evaluation":
                raise VsdbError(
                    f"Run {run_id} tagged a corpus, and has no scores. See `vsdb runs predictions {run_id}`."
                )
