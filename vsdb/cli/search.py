"""The command for CQL queries."""

from typing import Any

import click

from vsdb import Database, Result
from vsdb.cli import views
from vsdb.cli.options import (
    corpus_options,
    on_screen,
    prints_rows,
    refuse_with,
    tagger_options,
    with_database,
)

PAGE = 50
_LINE_OPTIONS = ("context", "sentence", "show", "sort", "sample", "seed", "offset")


def _keys(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [key for value in values for key in value.split(",")]


def _pairs(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs = {key: text for key, equals, text in (value.partition("=") for value in values) if equals}
    if len(pairs) < len(values):
        raise click.BadParameter("give KEY=VALUE, once for each key.")
    return pairs


@click.command()
@click.argument("query")
@corpus_options
@click.option("--count", is_flag=True, help="Print only the number of matches.")
@click.option("--group-by", multiple=True, metavar="KEY", callback=_keys, help="Print a frequency list.")
@click.option("--min-frequency", default=1, help="Of the rows of a frequency list.")
@click.option(
    "--only",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_pairs,
    help="Keep the matches of a frequency list's row.",
)
@click.option("--sort", multiple=True, metavar="KEY", callback=_keys, help="Order the lines; -KEY reverses.")
@click.option("--show", multiple=True, metavar="KEY", callback=_keys, help="Add a column to the lines.")
@click.option("--context", default=8, type=click.IntRange(0), help="Words on each side of the match.")
@click.option("--sentence", is_flag=True, help="Show the whole sentence as context.")
@click.option("--sample", type=click.IntRange(0), help="Draw this many matches at random.")
@click.option("--seed", default=0, type=click.IntRange(0), help="Of the sample.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    help=f"At most this many rows; otherwise {PAGE} in a table, and all in other formats or a file.",
)
@click.option("--offset", default=0, type=click.IntRange(0), help="Skip this many lines.")
@click.option("--all", "whole", is_flag=True, help="Print every row, in a table too.")
@click.option("--tag-senses", is_flag=True, help="First predict and store the senses that the search needs.")
@tagger_options
@prints_rows
@with_database
def search(db: Database, query: str, limit: int | None, whole: bool, **options: Any) -> Result | None:
    """Search with CQL, as in '[lemma="tomar"] []{0,3} [lemma="decisión"]'.

    A KEY is an attribute of the whole match (lemma), of a token (target.pos, match[-1].word), of the
    context (left, right) or of the document (text_year). Repeat an option, or use commas, for several.
    """
    _check_options(options)
    scope = {name: options[name] for name in ("corpus", "lang")}
    if options["tag_senses"]:
        keys = [key for name in ("group_by", "only", "sort", "show") for key in options[name]]
        db.tag_matches(query, keys, method=options["method"], lexicon=options["lexicon"], **scope)
    # One opening of the file serves the search and the printing.
    click.get_current_context().with_resource(db)
    db.store.open_while_importing("vsdb.search.concordance")
    scope["only"] = options["only"]
    page = PAGE if limit is None and not whole and on_screen() else None
    if options["count"]:
        return views.count(db.count(query, **scope))
    if by := options["group_by"]:
        least = options["min_frequency"]
        rows = db.frequencies(query, by, min_frequency=least, limit=limit, show_tokens=True, **scope)
        return views.frequencies(rows, page)
    settings = {name: options[name] for name in _LINE_OPTIONS}
    if settings.pop("sentence"):
        settings["context"] = None
    lines = db.search(query, limit=page if page and options["sample"] is None else limit, **settings, **scope)
    return views.concordance(lines, options["show"])


def _check_options(options: dict[str, Any]) -> None:
    if options["count"]:
        refuse_with("--count", "group_by", "limit", *_LINE_OPTIONS)
    elif options["group_by"]:
        refuse_with("--group-by", *_LINE_OPTIONS)
    else:
        refuse_with("a concordance", "min_frequency")
    if not options["tag_senses"]:
        refuse_with("a search without --tag-senses", "method", "lexicon")
