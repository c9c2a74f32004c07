"""Commands on corpora and on the database as a whole."""

import sys
from typing import Any

import click

from vsdb import Database, Result, VsdbError
from vsdb.cli.options import prints_rows, with_database, worker_options
from vsdb.cli.prompts import agrees
from vsdb.loaders import FORMATS, TABLES


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--corpus", required=True, metavar="NAME", help="The corpus to create or add to.")
@click.option("--lang", help="The language of the text (es).")
@click.option(
    "--input-format", type=click.Choice([*FORMATS, *TABLES]), help="Otherwise recognised from the content."
)
@click.option(
    "--key", type=click.Path(exists=True, dir_okay=False), help="The answers of a Senseval or all-words file."
)
@click.option("--map", type=click.Path(exists=True), help="Maps from the source's sense ids to WordNet 3.0.")
@click.option("--encoding", help="Otherwise UTF-8, UTF-16 or Windows-1252, as the content shows.")
@click.option(
    "--columns", metavar="NAMES", help="The columns of a vertical file, such as word,pos,lemma; - skips one."
)
@click.option("--text-column", metavar="NAME", help="The column of a table that holds the text.")
@click.option(
    "--role", type=click.Choice(["search", "evaluation"]), help="Otherwise evaluation if it has labels."
)
@click.option("--skip-bad", is_flag=True, help="Keep malformed records in the table `rejected`, and go on.")
@click.option("--replace", is_flag=True, help="Replace the corpus's text. Labels stay with their sentences.")
@click.option("--yes", is_flag=True, help="Do not ask before removing labels or models.")
@click.option("--tag/--no-tag", default=True, help="Tag and parse raw text, or only tokenise it.")
@click.option("--retag", is_flag=True, help="Tag text that has tags already; its own stay in xpos.")
@worker_options
@prints_rows
@with_database
def load(db: Database, paths: tuple[str, ...], columns: str | None, yes: bool, **options: Any) -> Result:
    """Load files, folders or archives into a corpus.

    A PATH may be - for standard input, or the name of a corpus that `vsdb fetch` lists.
    Bad input leaves the database as it was.
    """
    from vsdb.ingest.inputs import Paths

    return db.load(
        Paths(paths), force=yes or agrees, columns=columns.split(",") if columns else None, **options
    )


@click.command()
@prints_rows
@with_database
def info(db: Database) -> Result:
    """List the corpora, lexicons, vectors and models in the database."""
    return db.info()


@click.command()
@prints_rows
@with_database
def check(db: Database) -> Result:
    """Test that the database is whole. Exits with status 1 if it is not."""
    result = db.check()
    if failed := [f"{name} ({count:,} fail)" for name, count in result if count]:
        raise VsdbError(
            f"The database is damaged or was altered; it is not true that: {'; '.join(failed)}. "
            "Drop what it names, or load the corpora anew in another file."
        )
    return result


@click.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask before removing labels or models.")
@with_database
def drop(db: Database, name: str, yes: bool) -> None:
    """Remove a corpus with all that derives from it, and shrink the file."""
    db.drop(name, force=yes or agrees)


@click.command()
@click.argument("query")
@click.option("--write", is_flag=True, help="Allow the query to change the database.")
@prints_rows
@with_database
def sql(db: Database, query: str, write: bool) -> Result:
    """Run SQL; a QUERY of - is read from standard input."""
    if query == "-":
        from vsdb.loaders.sources import Source

        query = Source("Standard input", sys.stdin.buffer).lines().read()
    return db.sql(query, write=write)
