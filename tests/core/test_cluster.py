"""A real Dask scheduler and two worker processes on loopback, of which one is killed midway."""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import vsdb
from vsdb.ingest import completing

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    """The scheduler's address, a client, and a function that starts a worker."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{probe.getsockname()[1]}"
    processes = []

    def dask(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        processes.append(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))

    def worker():
        dask("worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--memory-limit", "0")

    try:
        dask("scheduler", "--host", address)
        worker()
        with distributed.Client(address, timeout=120, set_as_default=False) as client:
            yield address, client, worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


@contextmanager
def losing_a_worker(cluster, shards):
    """Yield the options of a job. Once its first shard is there, a worker that is busy with another is killed."""
    address, client, start_worker = cluster
    start_worker()
    client.wait_for_workers(2, timeout=120)
    pids = client.run(os.getpid)
    shards.mkdir()
    running = True

    def kill():
        while running:
            busy = [worker for worker, tasks in client.processing().items() if tasks]
            if busy and any(shards.rglob("[!.]*.parquet")):
                os.kill(pids[busy[-1]], signal.SIGKILL)
                return True
            time.sleep(0.01)
        return False

    with ThreadPoolExecutor(1) as thread:
        killed = thread.submit(kill)
        try:
            yield {"scheduler": address, "shards": shards}
        finally:
            running = False
        assert killed.result()


def test_tagging(db, tmp_path, cluster, monkeypatch):
    monkeypatch.setattr(completing, "JOB_CHARACTERS", 1000)
    path = tmp_path / "a.txt"
    path.write_text(
        "".join(f"El día {day} se sentó en el banco del parque.\n" for day in range(600)), encoding="utf-8"
    )
    with losing_a_worker(cluster, tmp_path / "shared") as options:
        db.load(path, "c", **options)
    alone = vsdb.open(tmp_path / "alone.duckdb")
    alone.load(path, "c", processes=1)
    for query in ("FROM tokens ORDER BY ALL", "FROM patterns ORDER BY ALL"):
        assert db.sql(query).rows == alone.sql(query).rows
    assert db.sql("SELECT count(*) FROM tokens WHERE form = 'parque'").rows == [(600,)]


def test_sense_tagging(db, load, tmp_path, cluster):
    (tmp_path / "dictionary.csv").write_text("word,sense,definition\nbanco,a,asiento\nbanco,b,entidad\n")
    db.load_lexicon(tmp_path / "dictionary.csv")
    for corpus in ("many", "one"):
        load(*(f"banco/NOUN de/ADP {number}/NUM" for number in range(300)), corpus=corpus)
    with losing_a_worker(cluster, tmp_path / "shared") as options:
        db.tag_senses("many", method="first-sense", batch_size=10, **options)
    db.tag_senses("one", method="first-sense", processes=1)
    query = "SELECT (sentence_id - 1) % 300, position, sense FROM predictions WHERE corpus = ? ORDER BY ALL"
    assert db.sql(query, ["many"]).rows == db.sql(query, ["one"]).rows == [(n, 1, "a") for n in range(300)]
