"""A tour of vsdb on real text, made of the commands that a user would type."""

import shlex
from pathlib import Path
from subprocess import list2cmdline

import click

from vsdb import VsdbError
from vsdb.cli.options import database

_SENTENCE = "Los diputados votaron el informe de la comisión sobre la seguridad del transporte."
_QUERY = "SELECT x, r, y, frequency FROM patterns WHERE kind = 'N PREP N' ORDER BY frequency DESC, x LIMIT 5"
_CORPORA = {"europarl", "serve"}
_SITTINGS = 3


@click.command()
@click.option("--db", "path", default="demo.duckdb", metavar="FILE", help="The database to build.")
@click.pass_context
def demo(ctx: click.Context, path: str) -> None:
    """Build a small database from fetched text, and show what vsdb does with it.

    The first run downloads a wordnet, two spaCy models and NLTK's corpora.
    """
    from vsdb import resources

    db = database(path)
    if db.store.path.exists() and set(db.sql("SELECT corpus FROM corpora").column("corpus")) - _CORPORA:
        raise VsdbError(f"{db.store.path} holds corpora of your own. Name a new file for the demo with --db.")

    def show(title: str, *arguments: str | Path) -> None:
        words = [*map(str, arguments), "--db", str(db.store.path)]
        click.secho(f"\n{title}", bold=True)
        click.echo(f"$ vsdb {list2cmdline(words[:-2])}\n")
        ctx.find_root().command.main(words, "vsdb", standalone_mode=False)

    sittings = sorted(resources.locate_corpus("europarl_raw", "es").glob("*.es"))[:_SITTINGS]
    show("Tag, parse and mine sittings of the European Parliament", "load", *sittings, "--corpus", "europarl")
    show("The words that fill a slot", "substitutes", "informe de _", "--limit", "5")
    show("Patterns are a table", "sql", _QUERY)
    db.ensure_lexicon("es")
    show(
        "The voter explains itself",
        "disambiguate",
        _SENTENCE,
        "--method",
        "voter",
        "--word",
        "informe",
        "--explain",
    )
    serve = resources.locate("senseval") / "serve.pos"
    show(
        "Load labelled examples of the English verb serve", "load", serve, "--corpus", "serve", "--lang", "en"
    )
    show("Train and score a classifier", "evaluate", "serve", "--method", "svm", "--split")
    click.echo(f"\nTo look around in a browser: vsdb serve --db {shlex.quote(str(db.store.path))}")
