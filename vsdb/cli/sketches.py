"""Commands for sketches, collocations, the thesaurus, keywords and examples."""

import functools
from typing import Any

import click

from vsdb import Database, Result
from vsdb.cli import views
from vsdb.cli.options import (
    Command,
    corpus_options,
    prints_rows,
    refuse_with,
    stacked,
    tagger_options,
    with_database,
)
from vsdb.sketches.sense_sample import SAMPLE
from vsdb.sketches.tables import FAMILIES, MEASURES

_SIZE = click.IntRange(0)
_TAGGING = ("sample", "method", "lexicon")
_OF_SHARES = ("word", "corpus", "lang", "pos", "runs", *_TAGGING)


def _listing(command: Command) -> Command:
    """For a command whose rows have queries and a default limit."""

    @click.option("--limit", type=_SIZE, help="At most this many rows (of each relation or sense).")
    @click.option("--all", "whole", is_flag=True, help="Every row, and not only the best.")
    @click.option(
        "--queries", is_flag=True, help="Show, in a table too, the query for each row's concordance."
    )
    @prints_rows
    @with_database
    @functools.wraps(command)
    def wrapper(db: Database, whole: bool, queries: bool, **options: Any) -> Result | None:
        for bound in ("limit", "relations"):
            if not whole and options.get(bound) is None:
                options.pop(bound, None)
        result: Result | None = command(db, **options)
        if result is None or queries:
            return result
        return views.without(result, {"query", "query_a", "query_b"})

    return wrapper


_word = stacked(
    click.argument("word"),
    corpus_options,
    click.option("--pos", help="The word's part of speech; otherwise its commonest."),
)
_family = click.option(
    "--family",
    type=click.Choice(FAMILIES),
    help="Of relations; otherwise dependency, where a corpus is parsed.",
)
_relations = stacked(
    _family,
    click.option("--relation", help='Only this relation, such as "object of" or "~ de NOUN".'),
    click.option("--relations", type=_SIZE, help="At most this many relations, the largest first."),
)
_min_frequency = click.option("--min-frequency", default=1, help="Leave out rarer rows.")
_measures = stacked(
    click.option("--measure", "measures", multiple=True, type=click.Choice(MEASURES), help="Add this score."),
    click.option(
        "--sort", default="logdice", type=click.Choice([*MEASURES, "frequency"]), help="Rank by this."
    ),
)
_senses = stacked(
    click.option(
        "--by-sense", is_flag=True, help="Split by sense, predicting and storing senses where needed."
    ),
    click.option(
        "--sample",
        default=SAMPLE,
        type=_SIZE,
        callback=lambda ctx, parameter, size: size or None,
        help="Tag at most this many sentences; 0 tags all.",
    ),
    tagger_options,
    click.option(
        "--run", "runs", multiple=True, type=int, help="Use this stored run's senses, and tag nothing."
    ),
)


def _check_sense_options(by_sense: bool, runs: tuple[int, ...]) -> None:
    if not by_sense:
        refuse_with("a command without --by-sense", "runs", *_TAGGING)
    elif runs:
        refuse_with("--run", *_TAGGING)


@click.command()
@_word
@_relations
@_min_frequency
@_measures
@_senses
@click.option(
    "--shares-by", metavar="KEY", help="Print only the senses' shares, by corpus, document or metadata."
)
@click.option("--examples", default=3, type=_SIZE, help="For each sense.")
@_listing
def sketch(
    db: Database, by_sense: bool, shares_by: str | None, examples: int, **options: Any
) -> Result | None:
    """List a word's collocates by grammatical relation, in which ~ stands for the word."""
    by_sense = by_sense or shares_by is not None
    _check_sense_options(by_sense, options["runs"])
    if not by_sense:
        return db.sketch(**options)
    refuse_with("--by-sense", "measures")
    if shares_by is not None:
        return db.sense_shares(by=shares_by, **{name: options[name] for name in _OF_SHARES})
    return views.entry(db.entry(examples=examples, **options), click.get_current_context().params["queries"])


@click.command()
@_word
@click.option("--before", default=5, type=_SIZE, help="Tokens of the window before the word.")
@click.option("--after", default=5, type=_SIZE, help="Tokens of the window after it.")
@_min_frequency
@_measures
@_listing
def collocations(db: Database, **options: Any) -> Result:
    """List the words in a window around a word."""
    return db.collocations(**options)


@click.command()
@_word
@_family
@_listing
def similar(db: Database, **options: Any) -> Result:
    """List the words that are used like a word: a distributional thesaurus."""
    return db.similar(**options)


@click.command()
@_word
@click.argument("other", required=False)
@click.option("--other-corpus", metavar="NAME", help="The corpus of side b.")
@_relations
@_min_frequency
@_listing
def diff(db: Database, **options: Any) -> Result:
    """Compare the sketches of two words (a and b), or of one word in two corpora."""
    return db.diff(**options)


@click.command()
@click.argument("corpus")
@click.argument("reference")
@click.option("--pos", help="Only this part of speech; otherwise nouns, verbs, adjectives and adverbs.")
@click.option(
    "--smoothing", default=1.0, help="Added to frequencies per million; more favours commoner words."
)
@_min_frequency
@_listing
def keywords(db: Database, **options: Any) -> Result:
    """List the words that are typical of a corpus, against a reference corpus."""
    return db.keywords(**options)


@click.command()
@_word
@_senses
@_listing
def examples(db: Database, **options: Any) -> Result:
    """Rank the sentences of a word, or of a CQL query, as dictionary examples."""
    _check_sense_options(options["by_sense"], options["runs"])
    return db.examples(**options)
