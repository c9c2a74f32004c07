"""Opening a database: one DuckDB instance for each file in this process, sealed off from all other files.

DuckDB's lock belongs to the process, so a second instance would drop it on closing. The readers of a file
therefore share one, whatever name they know the file by.
"""

from __future__ import annotations

import os
import re
import struct
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from vsdb import files, schema
from vsdb.errors import StoreError

_FAR = 1 << 62  # an offset past the end of any file
_CONFIG = {
    "storage_compatibility_version": schema.STORAGE,
    "autoinstall_known_extensions": "false",
    "python_enable_replacements": "false",
}
_BUSY = re.compile(r"\block\b|already open|another process|different configuration")
_guard = threading.RLock()
_instances: dict[files.Identity, _Instance] = {}


class Busy(Exception):
    """Somebody else has the file for now."""


@dataclass(frozen=True)
class Access:
    """What a connection may do. Views and macros run with the same rights, and they come with the file."""

    write: bool = False
    paths: tuple[str, ...] = ()  # the other files that it may read or write
    folders: tuple[str, ...] = ()

    def connect(self, path: Path) -> duckdb.DuckDBPyConnection:
        if not self.paths:
            return duckdb.connect(path, not self.write, {**_CONFIG, "enable_external_access": "false"})
        connection = duckdb.connect(
            path, not self.write, {**_CONFIG}
        )  # whose settings apply in no fixed order
        try:
            connection.execute("SET allowed_paths = ?", [list(self.paths)])
            connection.execute("SET allowed_directories = ?", [list(self.folders)])
            connection.execute("SET enable_external_access = 0")
        except BaseException:
            connection.close()
            raise
        return connection


@dataclass
class _Instance:
    file: files.Identity
    access: Access
    root: duckdb.DuckDBPyConnection
    closing: ExitStack
    leases: list[Lease] = field(default_factory=list)


class Lease:
    """A connection to a database, until `close`. Raises `Busy` where it would have to wait.

    If this thread needs the file with another access, it takes a reader's lease back through `give_back`.
    """

    def __init__(self, path: Path, access: Access, give_back: Callable[[], None]) -> None:
        self.access, self._give_back, self._thread = access, give_back, threading.get_ident()
        with _guard:
            file = files.identity(path)
            instance = _instances.get(file)
            if instance and (access.write or instance.access != access):
                if instance.access.write or any(other._thread != self._thread for other in instance.leases):
                    raise Busy("This process has it open elsewhere")
                for other in list(instance.leases):
                    other._give_back()
                if instance.leases:
                    raise Busy("This process has not closed it")
            self._instance = _instances.get(file) or _start(path, file, access)
            self._instance.leases.append(self)
            try:
                self.connection = self._instance.root.cursor()
            except BaseException:
                self._leave()
                raise

    def close(self) -> None:
        try:
            self.connection.close()
        finally:
            self._leave()

    def _leave(self) -> None:
        with _guard:
            self._instance.leases.remove(self)
            if not self._instance.leases:
                del _instances[self._instance.file]
                self._instance.closing.close()


def with_logs(database: str | Path) -> tuple[str, ...]:
    """The paths that DuckDB needs to write a database."""
    return tuple(f"{database}{ending}" for ending in ("", ".wal", ".wal.checkpoint", ".wal.recovery"))


def not_ours(path: Path) -> StoreError:
    return StoreError(f"{path} is not a vsdb database. Name another file with --db.")


def _start(path: Path, file: files.Identity, access: Access) -> _Instance:
    if not path.is_file():
        raise not_ours(path)
    with ExitStack() as closing:
        closing.enter_context(files.locked(file))
        last = closing.enter_context(ExitStack())
        try:
            root = closing.enter_context(access.connect(path))
        except duckdb.Error as error:
            cause = str(error).replace(str(path), "the file").split(". See also")[0]
            if _BUSY.search(cause):
                raise Busy(cause) from error
            if not files.is_database(path):
                raise not_ours(path) from error
            raise StoreError(f"Cannot open {path}: {error}") from error
        if files.identity(path) != file:
            raise Busy("It was being replaced by a smaller copy")
        _anchor(path, access, last)
        _instances[file] = _Instance(file, access, root, closing.pop_all())
    return _instances[file]


def _anchor(path: Path, access: Access, closing: ExitStack) -> None:
    """Tie DuckDB's lock to a descriptor of our own, so that no other code in the process can drop it.

    That covers a program that copies the file, and SQL that reads it. Only Linux has such locks.
    """
    if sys.platform != "linux":
        return
    import fcntl

    descriptor = os.open(path, os.O_RDWR if access.write else os.O_RDONLY)
    closing.callback(os.close, descriptor)

    def lock(command: int, kind: int) -> None:
        with suppress(OSError):  # a file system that lacks them
            fcntl.fcntl(descriptor, command, struct.pack("hhqqi4x", kind, os.SEEK_SET, _FAR, 0, 0))

    closing.callback(lock, fcntl.F_OFD_SETLK, fcntl.F_UNLCK)  # a forked child may share the descriptor
    # DuckDB locks every offset, so taking over the far ones is enough to keep others out.
    lock(fcntl.F_SETLK, fcntl.F_UNLCK)
    lock(fcntl.F_OFD_SETLK, fcntl.F_WRLCK if access.write else fcntl.F_RDLCK)
