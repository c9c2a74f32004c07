"""Holding a database open, transactions, and running SQL."""

from __future__ import annotations

import importlib
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from vsdb import signals
from vsdb.errors import StoreError, VsdbError
from vsdb.progress import log
from vsdb.result import Query, Result, Row
from vsdb.store import scratch
from vsdb.store.file import File, copy
from vsdb.store.opening import Access, Lease

if TYPE_CHECKING:
    import pyarrow as pa

Parameters = Sequence[Any] | Mapping[str, Any] | None
Value = TypeVar("Value")
LOCK_WAIT = 30.0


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
        self.commits = 0  # how many transactions it has stored
        self._file = File(self.path)
        self._stamp: tuple[int, ...] = ()
        self._lease: Lease | None = None
        self._access = Access()  # that of the next opening for reading
        self._holds = 0
        self._writing = False

    @property
    def connection(self) -> duckdb.DuckDBPyConnection:
        """The open connection. Valid inside `hold` or `write`, and replaced by the next `write`."""
        return (self._lease or self._open(self._access)).connection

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
    def write(self, create: bool = False, access: Access | None = None) -> Iterator[None]:
        """One transaction, which a nested `write` joins. With `create`, a missing file is made."""
        if self._writing:
            yield
            return
        self._close()
        with _translated():
            try:
                connection = self._open(access or Access(write=True), create).connection
                self._writing = True
                connection.begin()
                yield
                with signals.deferred():  # so that `commits` is true, whenever one arrives
                    connection.commit()
                    self.commits += 1
                    self._file.empty = None
                    self._close()
            finally:
                self._writing = False
                self._close()  # rolls back what was not committed
                self.cache.clear()
                self._file.remove_if_unused()

    def user_sql(self, sql: str, parameters: Parameters, write: bool) -> Result:
        """Run a user's own SQL, which unlike ours can use the files that it names."""
        from vsdb.store.named_files import access_for

        if write:
            with self.write(access=access_for(sql, parameters, write)):
                result = self.query(sql, parameters)
                return Result(result.columns, result.rows)

        @contextmanager
        def run() -> Iterator[duckdb.DuckDBPyConnection]:
            with self._allowing(access_for(sql, parameters, write)), self.run(sql, parameters) as cursor:
                yield cursor

        def arrow() -> pa.Table:
            with self._allowing(access_for(sql, parameters, write)):
                return self.arrow(sql, parameters)

        return Query(run, arrow)

    @contextmanager
    def _allowing(self, access: Access) -> Iterator[None]:
        if access == self._access or self._writing:
            yield
            return
        self._close()
        self._access = access
        try:
            yield
        finally:
            self._access = Access()
            self._close()
            if self._holds:  # a `with` block goes on keeping writers out
                _ = self.connection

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
        return scratch.shards(self.path.resolve(), job, folder)

    def copy_to(self, target: Path) -> None:
        """Copy the database as it is now."""
        with self.hold():
            _ = self.connection
            copy(self._file.readable, target)

    def compact(self) -> None:
        """Rewrite the file without the space of deleted rows. If that fails, the file stays as it is."""
        self._close()
        try:
            with _translated():
                self._file.compact(self.wait)
        except (VsdbError, OSError) as error:
            log.warning("The change is stored, but the file could not be made smaller: %s", error)

    def _open(self, access: Access, create: bool = False) -> Lease:
        self._lease = lease = self._file.open(access, self.wait, self._close, create)
        lease.connection.execute("SET enable_progress_bar = false")
        if self.memory_limit:
            lease.connection.execute("SET memory_limit = ?", [self.memory_limit])
        if self._file.stamp != self._stamp:
            self._stamp = self._file.stamp
            self.cache.clear()
        return lease

    def _close(self) -> None:
        lease, self._lease = self._lease, None
        if lease is not None:
            lease.close()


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
    except duckdb.PermissionException as error:
        raise StoreError(
            f"{str(error).split(' - file system')[0]}. Views and macros that are stored in a database cannot use "
            "files or the network; `vsdb check` lists those that try. Your own SQL can use the files whose "
            "names it gives in full, in quotes."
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
