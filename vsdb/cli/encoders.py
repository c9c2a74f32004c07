"""The encoders behind `knowledge` and `auto`."""

from typing import Any

import click

from vsdb.api import Database
from vsdb.cli.options import OUTPUT_FILE, prints_rows, with_database
from vsdb.result import Result

_encoder = click.option(
    "--encoder",
    metavar="MODEL[@LAYER]",
    help="A BERT or XLM-R model, by name or folder, for both default ones.",
)
_sentence_encoder = click.option(
    "--sentence-encoder", metavar="MODEL[@LAYER]", help="A model for the default sentence encoder alone."
)


@click.group()
def encoder() -> None:
    """Prepare and train what `knowledge` and `auto` read text with."""


@encoder.command()
@_encoder
@_sentence_encoder
@prints_rows
@with_database
def build(db: Database, **options: Any) -> Result:
    """Encode every labelled occurrence now, so that `auto` need not stop for them later.

    The vectors go to the cache, not the database. An interrupted build carries on where it stopped.
    """
    return db.encode_examples(**options)


@encoder.command()
@click.argument("path", type=OUTPUT_FILE)
@click.option("--english", default="semcor", metavar="CORPUS", help="Labelled with WordNet's senses.")
@click.option("--ancora", default="ancora", metavar="CORPUS", help="The name that AnCora was loaded under.")
@_encoder
@_sentence_encoder
@with_database
def train(db: Database, **options: Any) -> None:
    """Learn the methods' parameters anew, and write them to PATH. Use them with --set parameters=PATH."""
    db.train_parameters(**options)
