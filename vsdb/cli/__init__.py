"""The command line. A command's module is imported only when it runs."""

import importlib
import logging
import os
import sys
from typing import Any

import click

from vsdb.cli.options import has_stored, store_options
from vsdb.cli.stopping import stoppable
from vsdb.errors import VsdbError
from vsdb.progress import log
from vsdb.tabular import printable

# Module of vsdb.cli -> its commands. The function has the command's name, with _ for -.
_MODULES = {
    "demo": ["demo"],
    "corpora": ["load", "info", "check", "drop", "sql"],
    "export": ["export"],
    "lexicon": ["fetch", "lexicon", "senses"],
    "patterns": ["patterns", "substitutes", "cooccurrents", "kinds"],
    "search": ["search"],
    "sketches": ["sketch", "collocations", "similar", "diff", "keywords", "examples"],
    "senses": ["disambiguate", "evaluate"],
    "runs": ["runs"],
    "voter": ["voter"],
    "classifiers": ["embeddings", "features", "train", "models"],
    "encoders": ["encoder"],
    "serve": ["serve", "labels"],
}
_COMMANDS = {command: module for module, commands in _MODULES.items() for command in commands}


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(printable(record.getMessage(), keep="\n\t"), err=True)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = importlib.import_module(f"vsdb.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        log.handlers, log.propagate = [_Notices()], False
        log.setLevel(logging.INFO)
        try:
            with stoppable(lambda: has_stored(ctx)):
                return super().invoke(ctx)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except VsdbError as error:
            raise click.ClickException(printable(str(error), keep="\n\t")) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{place}{error.strerror or error}")) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="vsdb")
@store_options
def main() -> None:
    """A corpus database and word-sense engine. Start with `vsdb demo`."""
