"""The life of a database file: making it, waiting for it, upgrading it and shrinking it."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import duckdb

from vsdb import files, schema
from vsdb.errors import StoreError
from vsdb.progress import log
from vsdb.queries import sql
from vsdb.store import scratch
from vsdb.store.opening import Access, Busy, Lease, not_ours, with_logs

_READ, _WRITE = Access(), Access(write=True)


class File:
    """The file behind a `Store`. It need not exist yet."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamp: tuple[int, ...] = ()  # the signature of the file when it was last opened
        self.empty: tuple[int, ...] | None = None  # and when it was made here, until something is stored
        self._copy: tempfile.TemporaryDirectory[str] | None = None  # upgraded, if the file cannot be

    @property
    def readable(self) -> Path:
        """The file that readers open."""
        return Path(self._copy.name, self.path.name) if self._copy else self.path.resolve()

    def open(self, access: Access, wait: float, give_back: Callable[[], None], create: bool = False) -> Lease:
        """A lease on the file in the current format, after up to `wait` seconds."""
        started, told = time.monotonic(), False
        while True:
            try:
                if create and not self.path.exists():
                    self._create()
                if lease := self._try(access, give_back):
                    return lease
            except FileNotFoundError:
                if not create or self.path.exists():
                    raise StoreError(
                        f"There is no database at {self.path}. Name one with --db, or run `vsdb load`."
                    ) from None
            except Busy as busy:
                waited = time.monotonic() - started
                if waited >= wait:
                    raise StoreError(
                        f"{self.path} is in use by another program, such as vsdb or a DuckDB client. "
                        f"Let it finish or close it, then try again. ({busy})"
                    ) from busy
                if waited > 1 and not told:
                    log.warning("Waiting for another program to release %s.", self.path)
                    told = True
                time.sleep(0.05)

    def _try(self, access: Access, give_back: Callable[[], None]) -> Lease | None:
        """None if the file had to be upgraded first."""
        path = self.path.resolve()
        known = self._signature() == self.stamp
        if self._copy and known and not access.write:
            return Lease(self.readable, access, give_back)
        if self._copy:
            self._copy, known = None, False
        if access.write and not known:  # a file that we refuse must not be touched
            with closing(Lease(path, _READ, give_back)) as look:
                self._format(look)
        with ExitStack() as failing:
            lease = failing.enter_context(closing(Lease(path, access, give_back)))
            if self._format(lease) == schema.FORMAT:
                if access.write or not self.stamp:
                    scratch.clear(path)
                self.stamp = self._signature()
                failing.pop_all()
                return lease
        self._upgrade(path, access)
        return None

    def _format(self, lease: Lease) -> int:
        try:
            version = lease.connection.execute("SELECT version FROM _format").fetchall()[0][0]
        except (duckdb.CatalogException, duckdb.BinderException, IndexError):
            version = None
        if not isinstance(version, int) or version < 1:
            raise not_ours(self.path)
        if version > schema.FORMAT:
            raise StoreError(
                f"{self.path} has format {version}, and this vsdb reads format {schema.FORMAT}. Upgrade vsdb."
            )
        return version

    def _upgrade(self, path: Path, access: Access) -> None:
        """Migrate the file in one transaction. One that we may not write to is read through a copy."""
        if access.write or (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
            if self._migrate(path):
                log.info("Upgraded %s to format %d.", self.path, schema.FORMAT)
            return
        log.info("%s has an older format and is read-only, so a temporary copy is upgraded.", self.path)
        folder = tempfile.TemporaryDirectory(prefix="vsdb-")
        with closing(Lease(path, _READ, lambda: None)):
            stamp = self._signature()
            copy(path, Path(folder.name, self.path.name))
        self._migrate(Path(folder.name, self.path.name))
        self._copy, self.stamp = folder, stamp

    def _migrate(self, path: Path) -> bool:
        with closing(Lease(path, _WRITE, lambda: None)) as lease:
            if self._format(lease) == schema.FORMAT:  # another process was quicker
                return False
            lease.connection.execute(f"BEGIN; {schema.migration()}; {sql('fill_word_digests')}; COMMIT")
        return True

    def _create(self) -> None:
        path = self.path.resolve()
        if not path.parent.is_dir():
            raise StoreError(f"There is no folder {path.parent} to make the database in.")
        with scratch.draft(path) as draft:
            try:
                with _WRITE.connect(draft) as connection:
                    connection.execute(f"BEGIN; {schema.script()}; COMMIT")
                empty = _signature(draft)
                os.link(draft, path)  # unlike a rename, it cannot replace a database made meanwhile
            except (OSError, duckdb.Error):
                if path.exists():
                    return
                if not isinstance(sys.exception(), OSError):
                    raise
                draft.rename(path)  # a file system with no links
            self.empty = empty

    def remove_if_unused(self) -> None:
        """Remove a file that was made here, if its first write failed and nobody else has written to it."""
        empty, self.empty = self.empty, None
        if empty and self._signature() == empty:
            with suppress(Busy, OSError), closing(Lease(self.path, _READ, lambda: None)):
                if self._signature() == empty:
                    self.path.resolve().unlink()

    def compact(self, wait: float) -> None:
        """Replace the file with a copy that lacks the space of deleted rows."""
        path = self.path.resolve()
        with scratch.draft(path) as draft, ExitStack() as new, ExitStack() as old:
            access = Access(True, with_logs(draft))
            connection = old.enter_context(closing(self.open(access, wait, lambda: None))).connection
            if path.stat().st_nlink > 1:  # its other names would keep the old content
                return
            connection.execute("CHECKPOINT")
            source = connection.execute("SELECT current_database()").fetchall()[0][0].replace('"', '""')
            target = str(draft).replace("'", "''")
            connection.execute(f"""
                ATTACH '{target}' AS "vsdb compact" (STORAGE_VERSION '{schema.STORAGE}');
                COPY FROM DATABASE "{source}" TO "vsdb compact"; DETACH "vsdb compact";""")
            shutil.copymode(path, draft)
            if sys.platform == "win32":  # which cannot replace an open file
                old.close()
            else:  # nobody may write to the new file before the old one is closed, since they share a log
                import fcntl

                fcntl.lockf(new.enter_context(draft.open("r+b")), fcntl.LOCK_EX)
            draft.replace(path)

    def _signature(self) -> tuple[int, ...]:
        return _signature(self.path.resolve())


def copy(database: Path, target: Path) -> None:
    """Copy a database that is open for reading, with its log."""
    for ending in ("", ".wal") if Path(f"{database}.wal").exists() else ("",):
        with files.reading(f"{database}{ending}") as old, Path(f"{target}{ending}").open("wb") as new:
            shutil.copyfileobj(old, new)


def _signature(database: Path) -> tuple[int, ...]:
    """What changes whenever the database does."""
    found = []
    for file in (database, Path(f"{database}.wal")):
        with suppress(FileNotFoundError):
            status = file.stat()
            found += [status.st_ino, status.st_size, status.st_mtime_ns]
    return tuple(found)
