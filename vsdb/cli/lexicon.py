"""The commands fetch, lexicon and senses."""

from typing import Any

import click

from vsdb.api import Database
from vsdb.cli.options import prints_rows, store_options, with_database
from vsdb.progress import log
from vsdb.result import Result


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@prints_rows
@with_database
def fetch(db: Database, names: tuple[str, ...]) -> Result:
    """List or get models, wordnets and corpora.

    With no NAME, lists them, with the path of those that are here. A language (es, en, ca) gets all that
    disambiguation needs: its tagger, its wordnet and the encoders.
    """
    return db.fetch(*names)


@click.group()
@store_options
def lexicon() -> None:
    """Load, list and drop wordnets and dictionaries."""


@lexicon.command("load")
@click.argument("lexicons", nargs=-1, required=True, metavar="NAME|PATH...")
@click.option("--lang", help="The language, where the files do not state it (es).")
@click.option("--name", help="The lexicon to load into; else it is named after the file or folder.")
@click.option("--map", type=click.Path(exists=True), help="A file or folder of maps to WordNet 3.0.")
@click.option("--encoding", help="For files that are not UTF-8, UTF-16 or Windows-1252.")
@prints_rows
@with_database
def load(db: Database, lexicons: tuple[str, ...], **options: Any) -> Result:
    """Load lexicons by name, or from files and folders.

    The names are wordnet (English), and omw-es, omw-ca and so on, which are fetched on first use. A file's
    format is recognised from its content: OMW tab, FreeLing senses, WN-LMF, Senseval or MiniDir dictionary,
    XL-WSD inventory, MCR glosses or examples, or your own CSV or JSON of word, sense, definition, examples.
    """
    return db.load_lexicon(lexicons, **options)


@lexicon.command("list")
@prints_rows
@with_database
def list_lexicons(db: Database) -> Result:
    """List the lexicons, and the default of each language."""
    return db.lexicons()


@lexicon.command()
@click.argument("name")
@with_database
def drop(db: Database, name: str) -> None:
    """Remove a lexicon."""
    db.drop_lexicon(name)
    log.info("Dropped the lexicon %s.", name)


@click.command()
@click.argument("word")
@click.option("--lang", help="The language; else the first that has the word, Spanish before the others.")
@click.option("--pos", help="NOUN, VERB, ADJ or ADV.")
@click.option(
    "--lexicon", help="The lexicon; else the first that has the word, the default before the others."
)
@click.option("--depth", type=int, help="How many steps of a relation the Sense Discriminators reach (2).")
@click.option(
    "--limit", type=click.IntRange(0), default=20, help="Discriminators to show a sense; 0 for all."
)
@prints_rows
@with_database
def senses(db: Database, word: str, limit: int, **options: Any) -> Result:
    """Show a word's senses, with glosses and Sense Discriminators."""
    return db.senses(word, limit=limit or None, **options)
