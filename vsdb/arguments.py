"""Checks and conversions that the arguments of many calls need."""

from collections.abc import Iterable

from vsdb.errors import VsdbError

Names = str | Iterable[str]


def several(names: Names | None) -> tuple[str, ...]:
    """No name, one or several, as a tuple."""
    return (names,) if isinstance(names, str) else () if names is None else tuple(names)


def check_sizes(**sizes: int | None) -> None:
    """Refuse a negative size."""
    for name, size in sizes.items():
        if size is not None and size < 0:
            raise VsdbError(f"{name} cannot be negative.")
