"""The options that commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import vsdb
from vsdb.cli.output import FORMATS, write

Command = Callable[..., Any]
_SETTINGS = "vsdb.settings"


def _remember(ctx: click.Context, parameter: click.Parameter, value: object) -> None:
    if value is not None:
        ctx.meta.setdefault(_SETTINGS, {})[parameter.name] = value


def store_options(command: Command) -> Command:
    """The options that choose and open the database, before or after the command's name."""
    option = functools.partial(click.option, expose_value=False, callback=_remember)
    for decorator in (
        option(
            "--wait", type=click.FloatRange(0), metavar="SECONDS", help="How long to wait for a lock (30)."
        ),
        option("--memory-limit", metavar="SIZE", help="Spill to disk beyond this much memory, such as 4GB."),
        option("--db", "path", metavar="FILE", help="The database; else VSDB_DB, else vsdb.duckdb."),
    ):
        command = decorator(command)
    return command


def with_database(command: Command) -> Command:
    """Pass the command the `Database` as its first argument."""

    @store_options
    @functools.wraps(command)
    def wrapper(**arguments: Any) -> Any:
        return command(vsdb.open(**click.get_current_context().meta.get(_SETTINGS, {})), **arguments)

    return wrapper


def prints_rows(command: Command) -> Command:
    """Print the `Result` that the command returns, if any. Goes above `with_database`."""

    @click.option(
        "--format", "style", type=click.Choice(FORMATS), help="table, unless the suffix of --output says."
    )
    @click.option(
        "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write the rows to a file."
    )
    @functools.wraps(command)
    def wrapper(style: str | None, output: Path | None, **arguments: Any) -> None:
        result = command(**arguments)
        if result is not None:
            write(result, style, output)

    return wrapper


def worker_options(command: Command) -> Command:
    """The options of a long job that workers share: `processes`, `scheduler` and `shards`."""
    for decorator in (
        click.option(
            "--shards", type=click.Path(file_okay=False), help="A folder that all workers can write to."
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Run the work on this Dask cluster."),
        click.option("--processes", type=click.IntRange(1), help="Local workers; otherwise one a core."),
    ):
        command = decorator(command)
    return command
