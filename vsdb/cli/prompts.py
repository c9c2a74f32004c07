"""Asking the user before something is lost. Only a person at a terminal can answer: piped input is data."""

import sys
from collections.abc import Callable

import click

from vsdb.cli.options import Command
from vsdb.errors import VsdbError
from vsdb.tabular import printable


def agrees(warning: str) -> bool:
    """Whether the user wants to go on."""
    at_terminal = bool(sys.stdin) and sys.stdin.isatty()
    return at_terminal and click.confirm(printable(f"{warning} Go on?"), err=True)


def confirmed(warning: str) -> Callable[[Command], Command]:
    """The option --yes, without which the command asks first."""

    def ask(ctx: click.Context, parameter: click.Parameter, yes: bool) -> None:
        if not (yes or ctx.resilient_parsing or agrees(warning)):
            raise VsdbError(f"{warning} Nothing was changed. To go on, pass --yes.")

    return click.option("--yes", is_flag=True, expose_value=False, callback=ask, help="Do not ask first.")
