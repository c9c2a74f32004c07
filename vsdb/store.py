"""The database file: opening it, waiting for its lock, transactions and running SQL."""

from __future__ import annotations

import importlib
import os
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from vsdb import schema
from vsdb.errors import StoreError, VsdbError
from vsdb.progress import log
from vsdb.result import Query, Result, Row

if TYPE_CHECKING:
    import pyarrow as pa

Parameters = Sequence[Any] | Mapping[str, Any] | None
Value = TypeVar("Value")
LOCK_WAIT = 30.0
_CONFIG = {
    "storage_compatibility_version": schema.STORAGE,
    "autoinstall_known_extensions": "false",
    "python_enable_replacements": "false",
}


class Store:
    """One database file. It is open only inside `hold`, `write` or a single query.

    A writer locks out every other process and a reader locks out writers, so hold it briefly.
    The query methods take Arrow tables as keywords, which the SQL can read by those names.
    A store belongs to one thread.
    """

    def __init__(self, path: str | Path, memory_limit: str | None = None, wait: float = LOCK_WAIT) -> None:
        self.path = Path(path).expanduser().absolute()
        self.memory_limit = memory_limit
        self.wait = wait
        self.cache: dict[Any, Any] = {}  # for what is derived from the file; see `cached`
        self._stamp: tuple[int, ...] = ()
        self._connection: duckdb.DuckDBPyConnection | None = None
        self._holds = 0
        self._writing = False

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """The open connection. Valid inside `hold` or `write`, and replaced by the next `write`."""
        if self._connection is None:
            if not self.path.exists():
                raise self._missing()
            self._connection = self._open(read_only=True)
        return self._connection

    @contextmanager
    def hold(self) -> Iterator[None]:
        """Keep the file open for reading across several queries, which makes them faster."""
        self._holds += 1
        try:
            with _translated():
                yield
        finally:
            self._holds -= 1
            if not self._holds and not self._writing:
                self._close()

    @contextmanager
    def write(self, create: bool = False) -> Iterator[None]:
        """One transaction, which a nested `write` joins. With `create`, a missing file is made."""
        if self._writing:
            yield
            return
        self._close()
        with _translated(), self._file(create):
            self._connection = self._open(read_only=False)
            self._writing = True
            try:
                self._connection.begin()
                yield
                self._connection.commit()
            finally:
                self._writing = False
                self._close()  # rolls back what was not committed
                self.cache.clear()

    def open_while_importing(self, module: str) -> None:
        """Inside `hold`, open the file while another thread imports a module. Both are slow, for a quick command."""
        importing = threading.Thread(target=importlib.import_module, args=[module])
        importing.start()
        try:
            _ = self.connection
        finally:
            importing.join()

    def cached(self, key: Any, build: Callable[[], Value]) -> Value:
        """`build()`, remembered under `key` until any process changes the file."""
        with self.hold():
            _ = self.connection  # opening the file notices a change
            if key not in self.cache:
                self.cache[key] = build()
            value: Value = self.cache[key]
            return value

    @contextmanager
    def run(
        self, sql: str, parameters: Parameters = None, **tables: Any
    ) -> Iterator[duckdb.DuckDBPyConnection]:
        """Run SQL and yield the cursor. Run nothing else until its rows are fetched."""
        with self._reading(tables) as connection:
            yield connection.execute(sql, parameters)

    @contextmanager
    def _reading(self, tables: Mapping[str, Any]) -> Iterator[duckdb.DuckDBPyConnection]:
        with self.hold():
            connection = self.connection
            for name, table in tables.items():
                connection.register(name, table)
            try:
                yield connection
            finally:
                for name in tables:
                    with suppress(duckdb.Error):  # a failed transaction refuses even this
                        connection.unregister(name)

    def execute(self, sql: str, parameters: Parameters = None, **tables: Any) -> None:
        """Run SQL for its effect, inside `write`."""
        with self.run(sql, parameters, **tables):
            pass

    def query(self, sql: str, parameters: Parameters = None, **tables: Any) -> Result:
        """The result to hand to a user; the SQL runs when it is read."""
        return Query(
            lambda: self.run(sql, parameters, **tables), lambda: self.arrow(sql, parameters, **tables)
        )

    def rows(self, sql: str, parameters: Parameters = None, **tables: Any) -> list[Row]:
        with self.run(sql, parameters, **tables) as cursor:
            return cursor.fetchall()

    def scalar(self, sql: str, parameters: Parameters = None, **tables: Any) -> Any:
        """The first value of the first row, or None."""
        rows = self.rows(sql, parameters, **tables)
        return rows[0][0] if rows else None

    def arrow(self, sql: str, parameters: Parameters = None, **tables: Any) -> pa.Table:
        with self._reading(tables) as connection:
            return connection.sql(sql, params=parameters).to_arrow_table()

    def insert(self, table: str, rows: pa.Table) -> None:
        """Append Arrow rows to one of vsdb's tables, matching columns by name."""
        import pyarrow as pa

        # DuckDB would keep a registered table alive until the commit; a stream lets go of what it has read.
        stream = pa.RecordBatchReader.from_batches(rows.schema, iter(rows.to_batches()))
        self.execute(f"INSERT INTO {table} BY NAME FROM new_rows", new_rows=stream)

    def next_id(self, table: str, column: str) -> int:
        """The first free id in a column of one of vsdb's tables."""
        return int(self.scalar(f"SELECT coalesce(max({column}), 0) + 1 FROM {table}"))

    def shards(self, job: str, folder: str | Path | None = None) -> Path:
        """Where a long job keeps its finished parts until it is stored: in `folder`, or beside the file."""
        name = f"{self.path.name}.{zlib.crc32(job.encode()):08x}.shards"
        return Path(folder or self.path.parent) / name

    def compact(self) -> None:
        """Rewrite the file without the space of deleted rows."""
        self._close()
        with _translated(), self._open(read_only=False) as connection, self._draft() as draft:
            connection.execute("CHECKPOINT")
            source = connection.execute("SELECT current_database()").fetchall()[0][0].replace('"', '""')
            target = str(draft).replace("'", "''")
            connection.execute(f"""
                ATTACH '{target}' AS "vsdb compact" (STORAGE_VERSION '{schema.STORAGE}');
                COPY FROM DATABASE "{source}" TO "vsdb compact"; DETACH "vsdb compact";""")
            draft.chmod(self.path.stat().st_mode)
            if os.name == "nt":  # Windows cannot replace an open file; elsewhere the lock is kept to the end
                connection.close()
            draft.replace(self.path.resolve())

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        """A scratch file beside the database, so that a new file appears whole or not at all."""
        path = self.path.resolve()
        draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
            Path(f"{draft}.wal").unlink(missing_ok=True)

    @contextmanager
    def _file(self, create: bool) -> Iterator[None]:
        """See that the file exists. One made here is removed again if its first write fails."""
        if self.path.exists():
            yield
            return
        if not create:
            raise self._missing()
        if not self.path.parent.is_dir():
            raise StoreError(f"There is no folder {self.path.parent} to make the database in.")
        with self._draft() as draft:
            with duckdb.connect(draft, config=dict(_CONFIG)) as connection:
                connection.execute(f"BEGIN; {schema.script()}; COMMIT")
            if not self.path.exists():
                draft.rename(self.path)
        empty = self._signature()
        try:
            yield
        except BaseException:
            with suppress(duckdb.Error), duckdb.connect(self.path, True, dict(_CONFIG)):
                if self._signature() == empty:  # and nobody else has written to it since
                    self.path.unlink()
            raise

    def _missing(self) -> StoreError:
        return StoreError(f"There is no database at {self.path}. Name one with --db, or run `vsdb load`.")

    def _signature(self) -> tuple[int, ...]:
        """What changes whenever the database does."""
        files = [file.stat() for file in (self.path, Path(f"{self.path}.wal")) if file.exists()]
        return tuple(value for file in files for value in (file.st_ino, file.st_size, file.st_mtime_ns))

    def _open(self, read_only: bool) -> duckdb.DuckDBPyConnection:
        if not read_only and self._signature() != self._stamp:
            self._open(read_only=True).close()  # a file that we refuse must not be touched
        connection = self._connect(read_only)
        try:
            version = connection.execute("SELECT version FROM _format").fetchall()[0][0]
        except (duckdb.CatalogException, duckdb.BinderException, IndexError):
            version = None
        if version != schema.FORMAT:
            connection.close()
            raise StoreError(
                f"{self.path} has format {version}, and this vsdb reads format {schema.FORMAT}. Upgrade vsdb."
                if version
                else f"{self.path} is not a vsdb database. Name another file with --db."
            )
        if (stamp := self._signature()) != self._stamp:
            self._stamp = stamp
            self.cache.clear()
        return connection

    def _connect(self, read_only: bool) -> duckdb.DuckDBPyConnection:
        with self.path.open("rb") as file:
            if file.read(12)[8:] != b"DUCK":  # DuckDB would open a CSV file or a SQLite database too
                raise StoreError(f"{self.path} is not a vsdb database. Name another file with --db.")
        deadline, told = time.monotonic() + self.wait, False
        while True:
            try:
                connection = duckdb.connect(self.path, read_only, dict(_CONFIG))
                break
            except (duckdb.IOException, duckdb.ConnectionException) as error:
                if not any(
                    sign in str(error) for sign in ("lock", "already open", "different configuration")
                ):
                    raise StoreError(f"Cannot open {self.path}: {error}") from error
                if time.monotonic() >= deadline:
                    raise StoreError(
                        f"{self.path} is in use by another program, such as vsdb or a DuckDB client. "
                        f"Let it finish or close it, then try again. ({str(error).split('. See also')[0]})"
                    ) from error
                if not told and deadline - time.monotonic() < self.wait - 1:
                    log.warning("Waiting for another program to release %s.", self.path)
                    told = True
                time.sleep(0.05)
        connection.execute("SET enable_progress_bar = false")
        if self.memory_limit:
            connection.execute("SET memory_limit = ?", [self.memory_limit])
        return connection

    def _close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()


@contextmanager
def _translated() -> Iterator[None]:
    """Turn DuckDB's errors into ours."""
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.OutOfMemoryException as error:
        raise StoreError(
            f"{str(error).splitlines()[0]} Raise --memory-limit, or free some disk space."
        ) from error
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise StoreError(str(error)) from error
    except duckdb.Error as error:
        hint = "\nTo change the database, pass --write (write=True)." * ("read-only mode" in str(error))
        raise VsdbError(f"{error}{hint}") from error
    except RuntimeError as error:
        if "Query interrupted" in str(error):
            raise KeyboardInterrupt from None
        raise
