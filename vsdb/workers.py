"""Running one function over many jobs: on this machine's cores, or on a Dask cluster.

Either way a worker writes its rows as a Parquet shard, whole or not at all, and the caller reads the
shards in order. A shard that is already there is not made again, which is how a long job resumes.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa

from vsdb.errors import VsdbError
from vsdb.files import replacing

Key = TypeVar("Key")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def _make_shard(function: Callable[..., pa.Table], arguments: tuple[Any, ...], path: Path) -> None:
    import pyarrow.parquet

    if not path.parent.is_dir():
        raise VsdbError(
            f"A worker cannot see {path.parent}. Name a folder that all machines share with --shards."
        )
    rows = function(*arguments)
    with replacing(path) as draft:
        pyarrow.parquet.write_table(rows, draft)


class Workers:
    """A pool, as a context manager. The folder of shards is removed when its block ends well."""

    def __init__(self, shards: Path, scheduler: str | None = None, processes: int | None = None) -> None:
        self.shards, self.scheduler, self.processes = shards.absolute(), scheduler, processes
        self._submit: Callable[..., Any] | None = None
        self._width = 0
        self._stack = ExitStack()

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        self._stack.close()
        if self.shards.is_dir() and (failure is None or not any(self.shards.iterdir())):
            shutil.rmtree(self.shards)

    def map(
        self, function: Callable[..., pa.Table], jobs: Iterable[tuple[Key, tuple[Any, ...] | None]]
    ) -> Iterator[tuple[Key, pa.Table | None]]:
        """For each (key, arguments), in order: the key and `function(*arguments)`, or None for no arguments.

        `function` is a module's own, and the arguments are plain values whose repr says all that the
        result depends on. A lone job runs in this process.
        """
        waiting: deque[tuple[Key, tuple[Any, ...] | None, Path | None, Any]] = deque()

        def finished() -> tuple[Key, pa.Table | None]:
            key, arguments, path, future = waiting.popleft()
            if arguments is None or path is None:
                return key, None
            import pyarrow.parquet

            if future is not None:
                future.result()
            elif not path.exists():
                _make_shard(function, arguments, path)
            return key, pyarrow.parquet.read_table(path)

        def start(index: int) -> None:
            key, arguments, path, future = waiting[index]
            if path and future is None and not path.exists():
                waiting[index] = key, arguments, path, self._pool()(_make_shard, function, arguments, path)

        for key, arguments in jobs:
            path = None
            if arguments is not None:
                self.shards.mkdir(parents=True, exist_ok=True)
                name = hashlib.sha256(repr((function.__qualname__, arguments)).encode()).hexdigest()[:32]
                path = self.shards / f"{name}.parquet"
            waiting.append((key, arguments, path, None))
            if self.scheduler or (self.processes != 1 and sum(job[2] is not None for job in waiting) > 1):
                for index in range(len(waiting)):
                    start(index)
            while waiting and (waiting[0][2] is None or len(waiting) > max(2, 3 * self._width)):
                yield finished()
        while waiting:
            yield finished()

    def _pool(self) -> Callable[..., Any]:
        if self._submit is None:
            self._submit = self._cluster(self.scheduler) if self.scheduler else self._local()
        return self._submit

    def _local(self) -> Callable[..., Any]:
        from joblib.externals import loky

        self._width = self.processes or loky.cpu_count()
        pool = loky.ProcessPoolExecutor(
            self._width, timeout=60, env=_ONE_THREAD, initializer=_serve_only, initargs=(os.getpid(),)
        )
        self._stack.callback(pool.shutdown, kill_workers=True)
        submit: Callable[..., Any] = pool.submit
        return submit

    def _cluster(self, address: str) -> Callable[..., Any]:
        try:
            from distributed import Client
        except ImportError:
            raise VsdbError("--scheduler needs Dask: install vsdb with its `cluster` extra.") from None
        try:
            client: Any = self._stack.enter_context(Client(address, timeout=10))  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise VsdbError(f"No Dask scheduler answers at {address}: {error}") from error
        self._width = max(4, sum(client.nthreads().values()))
        return lambda *call: client.submit(*call, pure=False)


def _serve_only(parent: int) -> None:
    """Leave Ctrl-C to the parent, which stops its workers. If it is killed before it can, end with it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere an orphan keeps its parent's id
        threading.Thread(target=watch, daemon=True).start()
