"""The files that evaluations are written to: a report, its figures and an answer file."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from vsdb.evaluation.stored_runs import check_runs
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.suffixes import checked_output, writing


class Outputs(NamedTuple):
    """Where to write. `report` and `answers` are drafts until the end of `outputs`."""

    report: Path | None
    figures: Path | None
    answers: Path | None

    def write_report(self, store: Store, run_ids: Sequence[int]) -> str:
        """The HTML page on these runs. It and its figures are written where they have a path."""
        from vsdb.evaluation.report import build_report

        check_runs(store, run_ids)
        page = build_report(store, run_ids, self.figures)
        if self.report:
            self.report.write_text(page, encoding="utf-8")
        return page

    def write_answers(self, store: Store, run_id: int) -> None:
        """Write a run's answers in Senseval's official format, if they have a path."""
        if self.answers:
            check_runs(store, [run_id])
            lines = store.rows(sql("senseval_answers"), [run_id])
            self.answers.write_text("".join(f"{line}\n" for (line,) in lines), encoding="utf-8")


@contextmanager
def outputs(
    report: str | Path | None = None, figures: str | Path | None = None, answers: str | Path | None = None
) -> Iterator[Outputs]:
    """Check the paths before the work is done. The files appear only if all of it goes well."""
    with ExitStack() as files:
        yield Outputs(
            files.enter_context(writing(report, "html")) if report else None,
            checked_output(figures, "figures") if figures else None,
            files.enter_context(writing(answers, "answers")) if answers else None,
        )
