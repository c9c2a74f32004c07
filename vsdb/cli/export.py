"""`vsdb export`."""

from pathlib import Path

import click

from vsdb import Database
from vsdb.cli.options import with_database


@click.command()
@click.argument("corpus")
@click.option(
    "--to",
    type=click.Choice(["conllu", "vrt", "parquet", "senseval"]),
    required=True,
    help="The format. Of these, parquet and senseval keep the sense labels.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to a file, not to standard output; .gz, .bz2, .xz and .zst are compressed.",
)
@with_database
def export(db: Database, corpus: str, to: str, output: Path | None) -> None:
    """Write a corpus in a format that other tools, and `vsdb load`, read."""
    db.export(corpus, to, output)
