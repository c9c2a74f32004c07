"""Commands on patterns."""

from typing import Any

import click

from vsdb import Database, Result
from vsdb.cli.options import corpus_options, prints_rows, stacked, with_database

_pattern_options = stacked(
    corpus_options,
    click.option("--kind", help="Only this kind or family of pattern; see `vsdb kinds list`."),
    click.option("--limit", type=click.IntRange(0), help="Print at most this many rows; otherwise all."),
    prints_rows,
    with_database,
)


@click.command()
@click.argument("word")
@_pattern_options
def patterns(db: Database, **options: Any) -> Result:
    """List the X-R-Y patterns of a word."""
    return db.patterns(**options)


@click.command()
@click.argument("pattern")
@click.option("--pos", help="The part of speech of the open slot.")
@_pattern_options
def substitutes(db: Database, **options: Any) -> Result:
    """List the words that fill the _ of a pattern, such as "informe de _"."""
    return db.substitutes(**options)


@click.command()
@click.argument("pattern")
@click.option("--pos", default="NOUN", help="The part of speech to count.")
@_pattern_options
def cooccurrents(db: Database, **options: Any) -> Result:
    """List the nouns that share a sentence with a pattern, such as "órgano de gobierno"."""
    return db.cooccurrents(**options)


@click.group()
def kinds() -> None:
    """List, add and remove kinds of pattern."""


@kinds.command("list")
@prints_rows
@with_database
def list_kinds(db: Database) -> Result:
    """List the kinds of pattern and their schemes."""
    return db.kinds()


@kinds.command()
@click.argument("name")
@click.argument("schemes", nargs=-1, required=True)
@click.option("--x", required=True, metavar="TAG", help="The part of speech of X.")
@click.option("--y", required=True, metavar="TAG", help="The part of speech of Y.")
@with_database
def add(db: Database, **options: Any) -> None:
    """Add a kind, and mine it from every corpus.

    A scheme is a sequence of tags, such as "X R:ADP DET? Y", or a dependency relation, such as xcomp.
    """
    db.add_kind(**options)


@kinds.command()
@click.argument("name")
@with_database
def drop(db: Database, name: str) -> None:
    """Remove a kind that you added."""
    db.drop_kind(name)
