"""Reading a user's file without harm to a database's lock, and writing one whole or not at all."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from vsdb.errors import VsdbError

Identity = tuple[int, int]  # the same under every name and link of a file
_guard = threading.Lock()
_locked: dict[Identity, list[int]] = {}  # with the descriptors that wait to be closed


def identity(file: str | Path | int) -> Identity:
    status = os.stat(file)  # noqa: PTH116 - it may be a descriptor
    return status.st_dev, status.st_ino


@contextmanager
def reading(path: str | Path) -> Iterator[IO[bytes]]:
    """Open a file that may turn out to be a database in use.

    On POSIX, closing any descriptor of a file drops all the process's locks on it. So the descriptor of a
    `locked` file is closed only when the lock is no longer needed.
    """
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        with open(descriptor, "rb", closefd=False) as file:
            yield file
    finally:
        with _guard:
            if (waiting := _locked.get(identity(descriptor))) is None:
                os.close(descriptor)
            else:
                waiting.append(descriptor)


@contextmanager
def locked(file: Identity) -> Iterator[None]:
    """Declare that this process holds a lock on the file."""
    with _guard:
        _locked[file] = []
    try:
        yield
    finally:
        with _guard:
            for descriptor in _locked.pop(file):
                os.close(descriptor)


def is_database(path: str | Path) -> bool:
    """Whether the file has DuckDB's signature."""
    with reading(path) as file:
        return file.read(12)[8:] == b"DUCK"


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `path` if all goes well. Never overwrites a database."""
    path = Path(path)
    if path.exists() and not path.is_file():  # a device or a pipe
        yield path
        return
    if path.exists() and is_database(path):
        raise VsdbError(f"{path} is a database, and would be overwritten. Name another output file.")
    path = path.resolve()
    if not path.parent.is_dir():
        raise VsdbError(f"There is no folder {path.parent} to write {path.name} in.")
    _remove_abandoned(path)
    draft = path.with_name(f".draft-{os.getpid()}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned(path: Path) -> None:
    """Remove the drafts of this file whose processes were killed."""
    draft = re.compile(rf"\.draft-(\d{{1,9}})\.{re.escape(path.name)}")
    with suppress(OSError):
        for found in filter(None, map(draft.fullmatch, os.listdir(path.parent))):  # noqa: PTH208 - quicker
            if not _is_running(int(found[1])):
                path.with_name(found[0]).unlink()


def _is_running(process: int) -> bool:
    if os.name == "nt":  # there is no signal 0, and an open file cannot be removed anyway
        return False
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True
