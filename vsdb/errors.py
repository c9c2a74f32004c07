"""The errors that a user can cause. The command line prints them without a traceback."""

from collections.abc import Iterable


class VsdbError(Exception):
    """A mistake with a remedy; the message names both."""


class StoreError(VsdbError):
    """The database cannot be opened, read or written."""


class InputError(VsdbError):
    """A file cannot be read as what it should be."""

    def __init__(self, source: str, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source, self.line, self.cause = source, line, cause

    def __str__(self) -> str:
        return f"{self.source}{f', line {self.line}' if self.line else ''}: {self.cause}"


def unknown(what: str, name: object, valid: Iterable[str]) -> VsdbError:
    """The error for a name that is not one of `valid`, which it lists."""
    names = ", ".join(valid)
    return VsdbError(
        f"There is no {what} {name!r}. " + (f"Choose from: {names}." if names else "There are none yet.")
    )
