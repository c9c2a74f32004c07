"""The commands that run a method: disambiguate and evaluate."""

import sys
from typing import Any

import click

from vsdb.api import Database
from vsdb.cli import views
from vsdb.cli.options import (
    OUTPUT_FILE,
    OUTPUT_FOLDER,
    prints_rows,
    settings_option,
    stacked,
    with_database,
    worker_options,
)
from vsdb.progress import log
from vsdb.result import Result
from vsdb.wsd.registry import METHODS
from vsdb.wsd.sizes import BATCH_SIZE, MAX_TEXT

_INSTANCE_CHOICES = (
    "corpus",
    "pos",
    "lexicon",
    "words",
    "split",
    "min_examples",
    "max_examples",
    "keep_rare",
    "lemma_part",
    "seed",
)
_CORPUS_ONLY = ("sample", "processes", "scheduler", "shards")


_word_options = stacked(
    click.option(
        "--lexicon", help="The candidate senses: a lexicon, or a labelled corpus for its own senses."
    ),
    click.option("--word", "words", multiple=True, help="Only this lemma; repeatable."),
    click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="Fixes every random choice."),
)
_min_confidence = click.option(
    "--min-confidence", type=click.FloatRange(0, 1), default=0.0, help="Abstain below this confidence."
)
_instance_options = stacked(
    click.option(
        "--pos",
        type=click.Choice(["NOUN", "VERB", "ADJ", "ADV"], case_sensitive=False),
        metavar="POS",
        help="Only NOUN, VERB, ADJ or ADV.",
    ),
    _word_options,
    click.option("--min-examples", type=int, help="Only lemmas with two senses and this many examples."),
    click.option("--max-examples", type=int, help="Sample each lemma down to this many examples."),
    click.option(
        "--keep-rare",
        is_flag=True,
        help="Keep senses with one example and lemmas with one sense, in folds and splits.",
    ),
    click.option(
        "--lemma-part", metavar="K/N", help="A fixed part of the lemmas: 1/3, or 2,3/3 for the rest."
    ),
)


@click.command()
@click.argument("text", required=False)
@click.option("--method", "-m", type=click.Choice(list(METHODS)), default="auto", help="The method.")
@settings_option("A setting of it.")
@click.option("--features", help="For a classifier: handcrafted, embeddings or combined.")
@click.option("--lang", help="The language of TEXT; else the database's only one, else es.")
@click.option("--encoding", help="Of standard input; otherwise UTF-8, UTF-16 or Windows-1252, as it shows.")
@_word_options
@_min_confidence
@click.option("--explain", is_flag=True, help="Show each word's candidates and the evidence for the answer.")
@click.option("--corpus", help="Tag this stored corpus into the table `predictions`, instead of TEXT.")
@click.option("--sample", type=int, metavar="N", help="With --corpus: N random sentences, for each --word.")
@click.option("--batch-size", default=BATCH_SIZE, help="With --corpus: sentences stored at a time.")
@worker_options
@prints_rows
@with_database
def disambiguate(
    db: Database,
    text: str | None,
    corpus: str | None,
    features: str | None,
    lang: str | None,
    encoding: str | None,
    explain: bool,
    batch_size: int,
    **options: Any,
) -> Result | None:
    """Give the sense of each content word of TEXT, or of standard input, or of a stored corpus.

    With TEXT nothing is written, and no database is needed. With --corpus, run it again to resume.
    """
    if features:
        options["settings"]["features"] = features
    if corpus is not None:
        if text is not None or explain or lang:
            raise click.UsageError("--corpus goes without TEXT, --lang and --explain.")
        run_id = db.tag_senses(corpus, batch_size=batch_size, **options)
        log.info("To see the answers: vsdb runs predictions %d", run_id)
        return db.tagging_summary(run_id)
    for name in _CORPUS_ONLY:
        if options.pop(name) is not None:
            raise click.UsageError(f"--{name} needs --corpus.")
    given = _standard_input(encoding) if text in (None, "-") else str(text)
    return views.disambiguation(db.disambiguate(given, lang=lang, explain=explain, **options), explain)


def _standard_input(encoding: str | None) -> str:
    from vsdb.loaders.sources import Source

    if sys.stdin.isatty():
        raise click.UsageError("Give TEXT, or pipe it in, or name a --corpus.")
    return Source("Standard input", sys.stdin.buffer, encoding).lines().read(MAX_TEXT + 1)


@click.command()
@click.argument("corpus")
@click.option(
    "--method",
    "-m",
    "methods",
    type=click.Choice(list(METHODS)),
    multiple=True,
    default=["auto"],
    help="Repeatable.",
)
@click.option(
    "--features", multiple=True, help="For classifiers: handcrafted, embeddings or combined; repeatable."
)
@settings_option(
    "A setting of the methods that have it. Repeat a NAME for a run with each value.", alternatives=True
)
@_instance_options
@click.option("--folds", type=int, help="Cross-validate, with folds stratified by sense.")
@click.option(
    "--split",
    type=click.Choice(["auto", "stratified", "file", "none"]),
    is_flag=False,
    flag_value="auto",
    help="Train on one part and test on the other. Alone: the corpus's own parts, else a stratified 80/20.",
)
@click.option("--withhold-examples", is_flag=True, help="Keep all the lexicons' examples from the methods.")
@_min_confidence
@click.option(
    "--curve/--no-curve", default=None, help="Measure learning curves; a report has the classifiers' anyway."
)
@click.option(
    "--curve-shape", type=(int, int), metavar="PARTS FOLDS", help="Learning curves of another shape than 3 3."
)
@click.option("--report", type=OUTPUT_FILE, help="Write one HTML page with tables and figures.")
@click.option(
    "--figures", type=OUTPUT_FOLDER, help="Write the report's figures to this folder, as PNG and SVG."
)
@click.option(
    "--answers",
    type=OUTPUT_FILE,
    help="Write a Senseval answer file; unlabelled instances are answered too.",
)
@click.option("--statistics", is_flag=True, help="Run no method: count the instances, lemmas and senses.")
@prints_rows
@with_database
def evaluate(
    db: Database, curve: bool | None, curve_shape: tuple[int, int] | None, statistics: bool, **options: Any
) -> Result:
    """Score methods on a labelled CORPUS, beside a baseline, and store each as a run.

    Without folds or a split, no label of CORPUS reaches a method. A corpus that came with train and test
    parts is split that way unless you say otherwise.
    """
    if statistics:
        return db.label_statistics(**{name: options[name] for name in _INSTANCE_CHOICES if options[name]})
    return views.scores(db.evaluate(curve=curve_shape or curve, **options))
