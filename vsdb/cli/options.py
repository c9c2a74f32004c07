"""The options that commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import vsdb
from vsdb.cli.output import FORMATS, chosen_style, write

Command = Callable[..., Any]
_SETTINGS, _OPENED = "vsdb.settings", "vsdb.database"
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
OUTPUT_FOLDER = click.Path(file_okay=False, path_type=Path)


def _remember(ctx: click.Context, parameter: click.Parameter, value: object) -> None:
    if value is not None:
        ctx.meta.setdefault(_SETTINGS, {})[parameter.name] = value


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator that does what these would, written one above the other."""
    return lambda command: functools.reduce(
        lambda inner, decorator: decorator(inner), reversed(decorators), command
    )


def settings_option(help: str, alternatives: bool = False) -> Callable[[Command], Command]:
    """--set NAME=VALUE, as the dictionary `settings`: a name's last value, or with `alternatives` a list of all."""

    def parse(ctx: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
        settings: dict[str, list[str]] = {}
        for pair in pairs:
            name, equals, value = pair.partition("=")
            if not equals:
                raise click.BadParameter(f"write NAME=VALUE, not {pair!r}.")
            settings.setdefault(name.strip().replace("-", "_"), []).append(value)
        return {name: values if alternatives else values[-1] for name, values in settings.items()}

    return click.option("--set", "settings", multiple=True, callback=parse, metavar="NAME=VALUE", help=help)


_setting = functools.partial(click.option, expose_value=False, callback=_remember)
store_options = stacked(  # they may stand before or after the command's name
    _setting("--db", metavar="FILE", help="The database; else VSDB_DB, else vsdb.duckdb."),
    _setting("--memory-limit", metavar="SIZE", help="Spill to disk beyond this much memory, such as 4GB."),
    _setting("--wait", type=click.FloatRange(0), metavar="SECONDS", help="How long to wait for a lock (30)."),
)
corpus_options = stacked(
    click.option("--corpus", metavar="NAME", help="Otherwise all search corpora of the language."),
    click.option("--lang", help="Otherwise the language of the largest search corpus."),
)
tagger_options = stacked(
    click.option("--method", default="auto", help="The method that predicts senses."),
    click.option(
        "--lexicon", metavar="NAME", help="Whose senses to predict; otherwise the default lexicon's."
    ),
)
worker_options = stacked(
    click.option("--processes", type=click.IntRange(1), help="Local workers; otherwise one a core."),
    click.option("--scheduler", metavar="ADDRESS", help="Run the work on this Dask cluster."),
    click.option(
        "--shards", type=click.Path(file_okay=False), help="A folder that all workers can write to."
    ),
)


def database(default: str | None = None) -> vsdb.Database:
    """The database that `store_options` describe."""
    meta = click.get_current_context().meta
    settings = dict(meta.get(_SETTINGS, {}))
    db = meta[_OPENED] = vsdb.open(settings.pop("db", default), **settings)
    return db


def has_stored(ctx: click.Context) -> bool:
    """Whether the running command has changed its database."""
    return _OPENED in ctx.meta and ctx.meta[_OPENED].store.commits > 0


def with_database(command: Command) -> Command:
    """Pass the command the `Database` as its first argument."""

    @store_options
    @functools.wraps(command)
    def wrapper(**arguments: Any) -> Any:
        return command(database(), **arguments)

    return wrapper


def refuse_with(option: str, *others: str) -> None:
    """Refuse the options of the running command that would do nothing beside `option`."""
    ctx = click.get_current_context()
    for parameter in ctx.command.params:
        if (
            parameter.name in others
            and ctx.get_parameter_source(parameter.name) != click.core.ParameterSource.DEFAULT
        ):
            raise click.UsageError(f"{parameter.opts[0]} does not go with {option}.")


def on_screen() -> bool:
    """Whether the running command prints a table to be read, and not rows to be kept."""
    options = click.get_current_context().params
    return options["style"] in (None, "table") and options["output"] is None


def prints_rows(command: Command) -> Command:
    """Print the `Result` that the command returns, if any. Goes above `with_database`."""

    @click.option(
        "--format", "style", type=click.Choice(FORMATS), help="table, unless the suffix of --output says."
    )
    @click.option("--output", "-o", type=OUTPUT_FILE, help="Write the rows to a file.")
    @functools.wraps(command)
    def wrapper(style: str | None, output: Path | None, **arguments: Any) -> None:
        chosen_style(style, output)
        result = command(**arguments)
        if result is not None:
            write(result, style, output)

    return wrapper
