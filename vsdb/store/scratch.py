"""The files that vsdb keeps beside a database while it works, and clearing away those of killed processes."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_DRAFT = r"\.\d+\.draft(\.wal(\.\w+)?|\.tmp)?"
_WORK = r"\.tagging-\w+"
_ANY = rf"{_DRAFT}|{_WORK}|\.[0-9a-f]{{8}}\.shards|\.wal(\.\w+)?|\.tmp"


def shards(database: Path, job: str, folder: str | Path | None = None) -> Path:
    """Where a long job keeps its finished parts until it is stored: in `folder`, or beside the database."""
    return Path(folder or database.parent) / f"{database.name}.{zlib.crc32(job.encode()):08x}.shards"


def belongs(path: Path, database: Path) -> bool:
    """Whether a resolved path is the database, or one of the files that lie beside it or in their folders."""
    pattern = rf"{re.escape(str(database))}({_ANY})?([/\\].*)?"
    return bool(re.fullmatch(pattern, str(path), re.DOTALL))


@contextmanager
def draft(database: Path) -> Iterator[Path]:
    """A file to build a database in, so that it appears whole or not at all."""
    path = database.with_name(f"{database.name}.{threading.get_native_id()}.draft")
    _remove(path, Path(f"{path}.wal"))
    try:
        yield path
    finally:
        _remove(path, Path(f"{path}.wal"))


@contextmanager
def work_folder(database: Path, parent: Path) -> Iterator[Path]:
    """A folder in `parent` for the files of one call."""
    from filelock import FileLock

    parent.mkdir(parents=True, exist_ok=True)
    _clear_work_folders(_beside(parent / database.name, _WORK))
    folder = Path(tempfile.mkdtemp(prefix=f"{database.name}.tagging-", dir=parent)).absolute()
    try:
        with FileLock(folder / "lock"):
            yield folder
    finally:
        _remove(folder)


def clear(database: Path) -> None:
    """Remove what killed processes left. Call it with the database open: nobody can then be rewriting it."""
    found = _beside(database, f"{_DRAFT}|{_WORK}")
    _remove(*(path for path in found if not re.fullmatch(_WORK, path.suffix)))
    _clear_work_folders([path for path in found if re.fullmatch(_WORK, path.suffix)])


def _clear_work_folders(folders: list[Path]) -> None:
    for folder in folders:
        from filelock import FileLock

        with suppress(OSError):  # among them, that its process still holds the lock
            if (folder / "lock").exists():
                with FileLock(folder / "lock", blocking=False):
                    _remove(folder)


def _beside(database: Path, endings: str) -> list[Path]:
    try:
        names = os.listdir(database.parent)  # noqa: PTH208 - quicker in a large folder
    except OSError:
        return []
    own = (name for name in names if name.startswith(database.name))
    return [database.with_name(name) for name in own if re.fullmatch(endings, name[len(database.name) :])]


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
