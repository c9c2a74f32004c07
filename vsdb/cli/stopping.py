"""Ending a command on Ctrl-C or SIGTERM, and saying truly what became of its work."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click

from vsdb import signals


@contextmanager
def stoppable(has_stored: Callable[[], bool]) -> Iterator[None]:
    """Raise KeyboardInterrupt for a signal to stop, and end with a message and the usual status."""
    received: list[int] = []

    def stop(number: int) -> None:
        received.append(number)
        raise KeyboardInterrupt

    def unraisable(event: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finaliser, so the signal is sent again."""
        if received and event.exc_type is KeyboardInterrupt:
            threading.Timer(0.01, signal.raise_signal, [received[0]]).start()
        else:
            usual(event)

    usual, sys.unraisablehook = sys.unraisablehook, unraisable
    try:
        with signals.handled(stop):
            yield
    except BaseException as error:  # a library may have turned the interruption into an error of its own
        if not received and not isinstance(error, KeyboardInterrupt):
            raise
        outcome = (
            "What had been finished is stored in the database."
            if has_stored()
            else "The database is unchanged."
        )
        with suppress(OSError):  # the terminal may be gone
            click.echo(f"\nStopped. {outcome}", err=True)
        sys.exit(128 + (received[0] if received else signal.SIGINT))
    finally:
        sys.unraisablehook = usual
