"""Writing a user's output file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vsdb.errors import VsdbError


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `path` if all goes well. Never overwrites a database."""
    path = Path(path)
    if path.exists() and not path.is_file():  # a device or a pipe
        yield path
        return
    if path.exists():
        with path.open("rb") as file:
            if file.read(12)[8:] == b"DUCK":
                raise VsdbError(f"{path} is a database, and would be overwritten. Name another output file.")
    path = path.resolve()
    if not path.parent.is_dir():
        raise VsdbError(f"There is no folder {path.parent} to write {path.name} in.")
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
