"""The explorer, and the labels given in it."""

import logging
import sys
import threading
import webbrowser
from typing import Any

import click

from vsdb import Database, Result
from vsdb.api.labels import SIMULATION
from vsdb.cli.options import prints_rows, stacked, with_database
from vsdb.progress import log

_whose = stacked(
    click.argument("word", required=False),
    click.option("--corpus", metavar="NAME", help="Only the labels in this corpus."),
)
_pos = click.option("--pos", help="Only this part of speech.")


@click.command()
@click.option("--port", default=8765, type=click.IntRange(0, 65535), help="0 takes any that is free.")
@click.option("--open/--no-open", "browse", default=True, help="From a terminal, open the page in a browser.")
@with_database
def serve(db: Database, port: int, browse: bool) -> None:
    """Explore the database in a browser, on this machine only. Ctrl-C stops it."""
    from vsdb.web.app import make_server

    server = make_server(db, port)
    address = f"http://{server.host}:{server.port}/"
    log.info("Exploring %s at %s (Ctrl-C stops it)", db.store.path, address)
    for logger in (log, logging.getLogger("werkzeug")):  # the pages say the rest
        logger.setLevel(logging.WARNING)
    if browse and sys.stderr.isatty():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()


@click.group()
def labels() -> None:
    """List, export and undo the labels given in the explorer."""


@labels.command("list")
@_whose
@_pos
@click.option("--limit", type=click.IntRange(0), help="At most this many.")
@prints_rows
@with_database
def list_labels(db: Database, **options: Any) -> Result:
    """List your labels, of one WORD or all, the latest first."""
    return db.labels(**options)


@labels.command()
@_whose
@_pos
@prints_rows
@with_database
def export(db: Database, **options: Any) -> Result:
    """Print your labels as a table that `vsdb load` reads back, as with --output labels.csv."""
    return db.export_labels(**options)


@labels.command()
@_whose
@click.option("--last", default=1, type=click.IntRange(1), help="How many of the latest labels to remove.")
@click.option("--id", "ids", multiple=True, help="Remove the label with this id instead.")
@prints_rows
@with_database
def undo(db: Database, **options: Any) -> Result:
    """Remove your latest label, of one WORD or any, and print it."""
    return db.undo_labels(**options)


@labels.command()
@click.argument("corpus")
@click.option("--budget", default=100, help="The most labels given to a lemma.")
@_pos
@click.option("--word", "words", multiple=True, help="Only this lemma; repeat it for several.")
@click.option("--lexicon", metavar="NAME", help="Otherwise the one that fits the labels.")
@click.option("--folds", default=SIMULATION["folds"], help="Each is held out in turn.")
@click.option("--min-examples", default=SIMULATION["min_examples"], help="Leave out lemmas with fewer.")
@click.option("--max-examples", default=SIMULATION["max_examples"], help="Sample lemmas with more.")
@click.option("--seed", default=0, help="Of the folds and the random order.")
@prints_rows
@with_database
def simulate(db: Database, **options: Any) -> Result:
    """Measure on a labelled CORPUS how many labels the least-sure order saves against random order."""
    return db.simulate_labelling(**options)
