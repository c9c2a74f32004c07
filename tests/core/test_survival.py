"""The database after real processes are killed, run out of disk, or meet each other."""

import lzma
import random
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

import vsdb

WORDS = [f"w{number}" for number in range(3000)]


def start(db, *arguments, **options):
    command = [sys.executable, "-m", "vsdb", "--db", str(db.store.path), *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def finish(db, *arguments, **options):
    process = start(db, *arguments, **options)
    _, errors = process.communicate(timeout=300)
    assert "Traceback" not in errors
    return process.returncode, errors


def count(db, table):
    return db.sql(f"SELECT count(*) FROM {table}").rows[0][0]


def assert_whole(db):
    assert not any(db.check().column("failures"))
    assert db.substitutes("informe de _", corpus="old").rows == [("zona", 1)]


@pytest.fixture(scope="module")
def big(tmp_path_factory):
    """A vertical file of 300,000 tokens."""
    pick = random.Random(0).choice
    rows = (f"<s>\n{pick(WORDS)}\tNOUN\nde\tADP\n{pick(WORDS)}\tNOUN\n</s>\n" for _ in range(100_000))
    path = tmp_path_factory.mktemp("big") / "big.vrt"
    path.write_text("".join(rows))
    return path


@pytest.fixture
def old(db, load):
    load("informe/NOUN de/ADP zona/NOUN", corpus="old")
    return db


def interrupt(db, arguments, table):
    """Run a command to its end on a copy; then stop it at random moments, and let it finish."""
    copy = vsdb.open(shutil.copy(db.store.path, db.store.path.with_name("copy.duckdb")))
    before, began = count(db, table), time.monotonic()
    assert finish(copy, *arguments)[0] == 0
    duration, after = time.monotonic() - began, count(copy, table)
    assert after > before
    moments = random.Random(1).sample([share / 100 for share in range(35, 100)], 4)
    seen = []
    for moment, stop in zip(sorted(moments), [signal.SIGINT, signal.SIGKILL] * 2, strict=True):
        process = start(db, *arguments)
        time.sleep(moment * duration)
        process.send_signal(stop)
        process.communicate(timeout=300)
        assert_whole(db)
        seen.append(count(db, table))
    assert finish(db, *arguments)[0] == 0
    assert count(db, table) == after
    assert_whole(db)
    return before, seen, after


def test_a_stopped_load_is_all_or_nothing(old, big):
    before, seen, after = interrupt(old, ["load", big, "--corpus", "new"], "tokens")
    assert set(seen) <= {before, after}


def test_stopped_training_stores_whole_models(old, load):
    pick = random.Random(0).choice
    load(
        *(f"{pick(WORDS)}/NOUN/x/2/nsubj v{n % 20}/VERB/v{n % 20}/0/root" for n in range(400)),
        corpus="labelled",
    )
    old.sql(
        """INSERT INTO instances BY NAME SELECT corpus, sentence_id AS instance_id, sentence_id::VARCHAR AS name,
        sentence_id, position, lemma, pos, ['s' || sentence_id // 20 % 2] AS senses FROM tokens WHERE pos = 'VERB'""",
        write=True,
    )
    before, seen, after = interrupt(old, ["train", "labelled", "--method", "svm"], "models")
    assert set(seen) <= {before, after}


def test_stopped_sense_tagging_resumes(old, load, tmp_path):
    (tmp_path / "dictionary.csv").write_text("word,sense,definition\nbanco,a,asiento\nbanco,b,entidad\n")
    old.load_lexicon(tmp_path / "dictionary.csv")
    load(*(f"banco/NOUN de/ADP {word}/X" for word in WORDS[:150]), corpus="text")
    arguments = [
        "disambiguate",
        "--corpus",
        "text",
        "--method",
        "first-sense",
        "--batch-size",
        25,
        "--processes",
        1,
    ]
    _, seen, after = interrupt(old, arguments, "predictions")
    assert seen == sorted(seen)
    assert after == 150


def test_a_full_disk(old, big):
    room = old.store.path.stat().st_size + 300_000
    status, errors = finish(
        old,
        "load",
        big,
        "--corpus",
        "new",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert status == 1
    assert "File too large" in errors
    assert_whole(old)
    assert old.info().column("name") == ["old"]


def test_a_truncated_archive(old, big, tmp_path):
    packed = lzma.compress(big.read_bytes(), preset=0)
    (tmp_path / "cut.vrt.xz").write_bytes(packed[: len(packed) * 9 // 10])
    with pytest.raises(vsdb.InputError, match="cut short"):
        old.load(tmp_path / "cut.vrt.xz", "new")
    assert_whole(old)
    assert old.info().column("name") == ["old"]


def test_a_second_writer_is_told_why_it_cannot_write(old, big):
    with old.store.write():
        status, errors = finish(old, "--wait", 0.2, "load", big, "--corpus", "new")
    assert status == 1
    assert "in use by another program" in errors
    assert_whole(old)


def test_a_second_writer_waits_its_turn(old, big):
    with old.store.write():
        process = start(old, "load", big, "--corpus", "new")
        assert "Waiting" in process.stderr.readline()
    process.communicate(timeout=300)
    assert old.info().column("name") == ["new", "old"]


STOP_AT = """import os, signal, sys, {module} as module
real = {function}
def stopping(*arguments, **options):
    os.kill(os.getpid(), signal.{stop})
    return real(*arguments, **options)
{function} = stopping
from vsdb.__main__ import run
run()"""


def stop_at(db, module, function, stop, *arguments):
    """Run a command that gets a signal just as it calls this function."""
    script = STOP_AT.format(module=module, function=f"module.{function}", stop=stop.name)
    command = [sys.executable, "-c", script, "--db", db.store.path, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    ("module", "function", "said", "corpora"),
    [
        ("vsdb.corpora", "delete", "unchanged", 1),
        ("duckdb", "DuckDBPyConnection.commit", "is stored", 0),
        ("shutil", "copymode", "is stored", 0),
    ],
)
def test_a_stopped_command_says_what_became_of_its_work(old, stop, module, function, said, corpora):
    process = stop_at(old, module, function, stop, "drop", "old")
    assert not list(old.store.path.parent.glob("*.draft"))
    assert (process.returncode, len(old.info())) == (128 + stop, corpora)
    assert said in process.stderr
    assert "Traceback" not in process.stderr


def test_a_killed_drop_leaves_no_copy_behind(old):
    stop_at(old, "shutil", "copymode", signal.SIGKILL, "drop", "old")
    assert list(old.store.path.parent.glob("*.draft"))
    assert finish(old, "info")[0] == 0
    assert not list(old.store.path.parent.glob("*.draft"))


@pytest.mark.parametrize("library", ["duckdb", "click", "numpy"])
def test_ctrl_c_during_an_import_gives_no_traceback(old, library):
    script = f"""import os, sys
sys.addaudithook(lambda event, details: event == "import" and details[0] == {library!r} and os.kill(os.getpid(), 2))
from vsdb.__main__ import run
run()"""
    command = [sys.executable, "-c", script, "--db", old.store.path, "search", '"zona"']
    process = subprocess.run(command, capture_output=True, text=True)
    assert process.returncode in (130, -signal.SIGINT)
    assert "Traceback" not in process.stderr


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_command(old, load, tmp_path, stop):
    (tmp_path / "dictionary.csv").write_text("word,sense,definition\nbanco,a,asiento\nbanco,b,entidad\n")
    old.load_lexicon(tmp_path / "dictionary.csv")
    load(*(f"banco/NOUN {word}/X" for word in WORDS), corpus="text")
    arguments = ["--corpus", "text", "--method", "first-sense", "--batch-size", 1, "--processes", 2]
    process = start(old, "disambiguate", *arguments)
    while not list(tmp_path.glob("*.tagging-*/shards/[!.]*.parquet")):
        assert process.poll() is None
        time.sleep(0.1)
    process.send_signal(stop)
    process.communicate(timeout=30)  # which waits for every process that shares its pipes
    assert finish(old, "check")[0] == 0
    assert not list(tmp_path.glob("*.tagging-*"))
