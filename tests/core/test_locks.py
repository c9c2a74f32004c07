"""Nothing that a process does with its own database lets another process in."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

import vsdb
from vsdb import files
from vsdb.store import opening

SENTENCE = "informe/NOUN de/ADP zona/NOUN"
TRY = """import duckdb, sys
try: duckdb.connect(sys.argv[1]).close()
except duckdb.IOException as error: sys.exit(3 if "lock" in str(error) else 1)"""


def is_locked(path):
    status = subprocess.run([sys.executable, "-c", TRY, path]).returncode
    assert status in (0, 3)
    return status == 3


@pytest.fixture
def names(db, load, tmp_path):
    """The database's own path, a symbolic link to it, and a hard link."""
    load(SENTENCE)
    soft, hard = tmp_path / "soft.txt", tmp_path / "hard.txt"
    soft.symlink_to(db.store.path)
    hard.hardlink_to(db.store.path)
    return db.store.path, soft, hard


@pytest.fixture
def portable(monkeypatch):
    """As on a system where the lock belongs to the process alone."""
    monkeypatch.setattr(opening, "_anchor", lambda *arguments: None)


def test_a_second_opening_keeps_the_lock(db, names, portable):
    with db:
        assert len(db.info()) == 1
        for name in names:
            assert vsdb.open(name, wait=0).info().column("name") == ["c"]
        assert is_locked(db.store.path)
    assert not is_locked(db.store.path)


def test_reading_it_as_input_or_output_keeps_the_lock(db, names, portable, tmp_path):
    with db.store.write():
        for name in names:
            for misuse in (db.load_lexicon, db.load_embeddings, lambda path: db.load(path, "d")):
                with pytest.raises(vsdb.VsdbError):
                    misuse(name)
            with pytest.raises(vsdb.VsdbError, match="is a database"), files.replacing(name):
                pass
        db.load(tmp_path, "all")
        db.store.copy_to(tmp_path / "copy")
        assert is_locked(db.store.path)
    assert db.info().column("tokens") == [3, 3]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has locks that belong to a descriptor")
@pytest.mark.parametrize("holding", ["hold", "write"])
def test_other_code_cannot_drop_the_lock(db, names, holding):
    with getattr(db.store, holding)():
        db.store.rows("SELECT size, content FROM read_blob(?)", [str(db.store.path)])
        for name in names:
            name.read_bytes()
        assert is_locked(db.store.path)
    assert not is_locked(db.store.path)


def test_a_second_opening_can_write(db, names):
    with db:
        assert len(db.info()) == 1
        vsdb.open(names[1], wait=0).sql("CREATE TABLE mine AS SELECT 7", write=True)
        assert db.sql("FROM mine").rows == [(7,)]


def test_threads_take_turns(db, tmp_path, conllu):
    (tmp_path / "a.conllu").write_text(conllu(SENTENCE))
    threads = [
        threading.Thread(target=vsdb.open(db.store.path).load, args=[tmp_path / "a.conllu", name])
        for name in "abc"
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert db.info().column("name") == ["a", "b", "c"]
    assert not any(db.check().column("failures"))


def test_its_links_stay_one_file_after_a_drop(db, names, load):
    load(SENTENCE, corpus="d")
    vsdb.open(names[1]).drop("c")
    assert [vsdb.open(name).info().column("name") for name in names] == [["d"]] * 3


def test_a_folder_is_loaded_without_the_files_that_lie_beside_the_database(db, load, tmp_path):
    load(SENTENCE)
    db.store.shards("another job").mkdir()
    db.export("c", "parquet", db.store.shards("another job") / "part.parquet")
    assert db.load(tmp_path, "all").to_dicts()[0]["files"] == 1


def test_what_killed_processes_left_is_cleared_away(db, load, cli, tmp_path):
    load(SENTENCE)
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    left = [f"test.duckdb.{ended.pid}.draft", "test.duckdb.tagging-x1/lock", f".draft-{ended.pid}.out.csv"]
    others = ["test.duckdb.draft", f".draft-{os.getppid()}.out.csv"]
    for name in left + others:
        with suppress(FileExistsError):
            (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    cli("info", "--output", tmp_path / "out.csv")
    assert {path.name for path in tmp_path.iterdir()} == {"0.conllu", "test.duckdb", "out.csv", *others}
