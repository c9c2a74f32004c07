"""The commands that read stored runs."""

from pathlib import Path

import click

from vsdb.api import Database
from vsdb.cli import views
from vsdb.cli.options import OUTPUT_FILE, OUTPUT_FOLDER, prints_rows, with_database
from vsdb.result import Result

_run = click.argument("run", type=int)
_several_runs = click.argument("run_ids", metavar="RUN...", type=int, nargs=-1, required=True)
_word = click.option("--word", help="Only this lemma.")


@click.group(invoke_without_command=True)
@click.option("--corpus", help="List only the runs on this corpus.")
@prints_rows
@with_database
def runs(db: Database, corpus: str | None) -> Result | None:
    """List the stored runs, or look into some."""
    if click.get_current_context().invoked_subcommand:
        return None
    return views.runs(db.runs(corpus))


@runs.command()
@_run
@prints_rows
@with_database
def show(db: Database, run: int) -> Result:
    """A run's settings, sources and versions, and all its scores, with intervals and calibration error."""
    return db.describe_run(run)


@runs.command()
@_several_runs
@prints_rows
@with_database
def scores(db: Database, run_ids: tuple[int, ...]) -> Result:
    """Print again what `evaluate` printed."""
    return views.scores(db.scores(run_ids))


@runs.command()
@_run
@prints_rows
@with_database
def lemmas(db: Database, run: int) -> Result:
    """The five metrics for each lemma."""
    return db.lemma_scores(run)


@runs.command()
@_run
@_word
@prints_rows
@with_database
def confusions(db: Database, run: int, word: str | None) -> Result:
    """How often each correct sense got each answer."""
    return db.confusions(run, word)


@runs.command()
@_run
@prints_rows
@with_database
def calibration(db: Database, run: int) -> Result:
    """Confidence beside accuracy, by tenths."""
    return db.calibration(run)


@runs.command()
@_run
@prints_rows
@with_database
def curve(db: Database, run: int) -> Result:
    """The learning curve of a run made with --curve or --report."""
    return db.learning_curve(run)


@runs.command()
@_run
@_word
@prints_rows
@with_database
def predictions(db: Database, run: int, word: str | None) -> Result:
    """A run's answers."""
    return db.predictions(run, word)


@runs.command()
@click.argument("against", type=int)
@_several_runs
@prints_rows
@with_database
def compare(db: Database, against: int, run_ids: tuple[int, ...]) -> Result:
    """Test each RUN against the run AGAINST: differences, 95% intervals and p-values, all paired."""
    return db.compare_runs(against, run_ids)


@runs.command()
@_several_runs
@click.option("--output", "-o", type=OUTPUT_FILE, default="report.html", help="The page to write.")
@click.option("--figures", type=OUTPUT_FOLDER, help="Also write the figures to this folder, as PNG and SVG.")
@with_database
def report(db: Database, run_ids: tuple[int, ...], output: Path, figures: Path | None) -> None:
    """Write one HTML page with the tables and figures of these evaluations."""
    db.report(run_ids, output, figures)


@runs.command()
@_run
@click.argument("file", type=OUTPUT_FILE)
@with_database
def answers(db: Database, run: int, file: Path) -> None:
    """Write an evaluation's answers to FILE in Senseval's official format."""
    db.write_answers(run, file)


@runs.command()
@_several_runs
@with_database
def delete(db: Database, run_ids: tuple[int, ...]) -> None:
    """Delete runs with their predictions."""
    db.delete_runs(run_ids)
