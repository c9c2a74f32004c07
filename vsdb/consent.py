"""Asking before labels or models are lost."""

from collections.abc import Callable, Mapping

from vsdb.errors import VsdbError

Force = bool | Callable[[str], bool]  # the answer, or who to put the question to


def require(force: Force, lost: Mapping[str, int], cause: str) -> None:
    """Go on only if nothing is lost, or the user agrees. `lost` counts each kind of thing, named in the plural."""
    listed = [f"{count:,} {what[:-1] if count == 1 else what}" for what, count in lost.items() if count]
    warning = f"{cause} would remove {' and '.join(listed)}."
    if listed and not (force(warning) if callable(force) else force):
        raise VsdbError(f"{warning} Nothing was changed. To go on, pass --yes (force=True).")
