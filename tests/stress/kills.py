"""Two writers and a reader share a database while the writers are stopped at random moments.

    python -m tests.stress.kills FOLDER [--kills 1000] [--seed 0]

Each writer goes round its own cycle of commands, on things of its own. The cycles are first run undisturbed, to
learn the checksums of the tables after each command. After every kill, and whenever the reader looks, each writer's
rows must have the checksums from before its command or from after it. A command that ends well must leave the latter.
"""

import argparse
import random
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from pathlib import Path

import vsdb

SENTENCES = 3000
# A writer's rows, without the ids and times that depend on what the other writer has done.
TABLES = [
    "SELECT corpus, role, documents, sentences, tokens, parsed FROM corpora WHERE corpus = $me",
    "SELECT name, metadata FROM documents WHERE corpus = $me",
    "SELECT format, digest FROM sources WHERE corpus = $me",
    "SELECT position, form, lemma, pos, head, deprel FROM tokens WHERE corpus = $me",
    "SELECT kind, x, r, y, frequency FROM patterns WHERE corpus = $me AND (family != 'user' OR kind = $me)",
    "SELECT kind, x, y, x_position FROM pattern_occurrences WHERE corpus = $me AND (family != 'user' OR kind = $me)",
    "SELECT kind, schemes FROM pattern_kinds WHERE kind = $me",
    "SELECT position, lemma, senses, origin FROM instances WHERE corpus = $me",
    "SELECT lemma, sense, gloss FROM senses WHERE lexicon = $me",
    "SELECT word, vector FROM embeddings WHERE name = $me",
    "SELECT model, lemma, senses, examples FROM models WHERE corpus = $me",
    "SELECT position, lemma, sense FROM predictions WHERE corpus = $me",
    "SELECT kind, method, finished IS NULL FROM runs WHERE corpus = $me",
    "SELECT note FROM notes WHERE writer = $me",
]


def cycle(me, folder):
    """Commands that end where they began. Each changes `TABLES` in one transaction."""
    pick, word = random.Random(me).choice, f"banco{me}"
    names = [f"w{number}" for number in range(300)]

    def conllu(name, sentences):
        lines = (
            f"1\t{noun}\t{noun}\tNOUN\t_\t_\t0\troot\t_\t_\n2\tde\tde\tADP\t_\t_\t3\tcase\t_\t_\n"
            f"3\t{other}\t{other}\tNOUN\t_\t_\t1\tnmod\t_\t_\n\n"
            for noun, other in sentences
        )
        return write(name, "".join(lines))

    def write(name, text):
        (folder / f"{me}-{name}").write_text(text)
        return folder / f"{me}-{name}"

    labelled = [(word, name) for name in names[:8]]
    text = [*labelled, *((pick(names), pick(names)) for _ in range(SENTENCES))]
    labels = "".join(
        f"{me}.1.1,[[{word}]] de {name},{word},NOUN,s{n % 2}\n" for n, (_, name) in enumerate(labelled)
    )
    return [
        ["load", conllu("a.conllu", text), "--corpus", me],
        ["load", conllu("b.conllu", text[100:600]), "--corpus", me],
        [
            "lexicon",
            "load",
            write("d.csv", f"word,sense,definition\n{word},s0,uno\n{word},s1,dos\n"),
            "--name",
            me,
        ],
        ["load", write("labels.csv", "id,text,lemma,pos,sense\n" + labels), "--corpus", me],
        ["train", me, "--method", "nb"],
        ["load", conllu("c.conllu", text[::-1]), "--corpus", me, "--replace"],
        ["evaluate", me, "--method", "mfs", "--folds", "2", "--lexicon", me],
        ["labels", "undo", "--corpus", me],
        ["kinds", "add", me, "--x", "NOUN", "--y", "NOUN", "X ADP Y"],
        ["disambiguate", "--corpus", me, "--word", word, "--method", "first-sense", "--lexicon", me],
        ["embeddings", "load", write("v.vec", "2 2\nuno 1 0\ndos 0 1\n"), "--name", me],
        ["sql", "--write", f"INSERT INTO notes SELECT '{me}', range FROM range(200000)"],
        ["kinds", "drop", me],
        ["models", "drop", f"{me}-nb-handcrafted", "--yes"],
        ["embeddings", "drop", me, "--yes"],
        ["drop", me, "--yes"],
        ["lexicon", "drop", me],
        ["sql", "--write", f"DELETE FROM notes WHERE writer = '{me}'"],
    ]


def checksums(path, me):
    query = " UNION ALL ".join(
        f"SELECT {n}, count(*), sum(hash(t)) FROM ({table}) t" for n, table in enumerate(TABLES)
    )
    return tuple(sorted(vsdb.open(path, wait=300).sql(query, {"me": me})))


def start(path, command):
    words = [sys.executable, "-m", "vsdb", "--db", path, "--wait", "300", *command]
    return subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


class Writer(threading.Thread):
    def __init__(self, me, path, trial):
        super().__init__(daemon=True)
        self.me, self.path, self.trial, self.commands = me, path, trial, cycle(me, path.parent)
        self.states, self.seconds = [checksums(path, me)], []
        for command in self.commands:
            began, process = time.monotonic(), start(path, command)
            errors = process.communicate()[1]
            self.seconds.append(time.monotonic() - began)
            self.states.append(checksums(path, me))
            assert process.returncode == 0 and self.states[-1] != self.states[-2], (command, errors)
        assert self.states[0] == self.states[-1]

    def run(self):
        trial, chance, step = self.trial, random.Random(f"{self.trial.seed} {self.me}"), 0
        while trial.goes_on():
            command, (before, after) = self.commands[step], self.states[step : step + 2]
            stop = chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
            process = start(self.path, command)
            try:
                errors, stop = (
                    process.communicate(timeout=self.seconds[step] * chance.uniform(0.3, 1.3))[1],
                    None,
                )
            except subprocess.TimeoutExpired:
                process.send_signal(stop)
                errors = process.communicate()[1]
            state, stopped = checksums(self.path, self.me), bool(stop and process.returncode)
            allowed = (
                [before, after] if stopped and "unchanged" not in errors else [before] if stopped else [after]
            )
            if state not in allowed or "Traceback" in errors or (process.returncode and not stop):
                trial.faults.append((self.me, command, stop, process.returncode, errors))
            trial.counts[
                f"{stop.name}, {'stored' if state == after else 'undone'}" if stopped else "finished"
            ] += 1
            trial.kills += stopped
            self.seconds[step] *= 0.85 if state == after else 1.1  # so that kills gather around the commit
            step = (step + (state == after)) % len(self.commands)


class Trial:
    def __init__(self, wanted, seed):
        self.wanted, self.seed, self.kills, self.counts, self.faults = wanted, seed, 0, Counter(), []

    def goes_on(self):
        return self.kills < self.wanted and not self.faults


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("folder", type=Path, help="a new folder")
    options.add_argument("--kills", type=int, default=1000)
    options.add_argument("--seed", type=int, default=0)
    given = options.parse_args()
    signal.signal(
        signal.SIGINT, signal.default_int_handler
    )  # a background job would hand down that it is ignored
    given.folder.mkdir()
    path, trial = given.folder / "shared.duckdb", Trial(given.kills, given.seed)
    db = vsdb.open(path, wait=300)
    with db.store.write(create=True):
        db.store.execute("CREATE TABLE notes (writer VARCHAR, note BIGINT)")
    writers = [Writer(me, path, trial) for me in ("a", "b")]
    threading.excepthook = lambda event: trial.faults.append(event)
    for writer in writers:
        writer.start()
    while any(writer.is_alive() for writer in writers):
        time.sleep(2)
        if any(db.check().column("failures")) or any(checksums(path, w.me) not in w.states for w in writers):
            trial.faults.append("the reader saw a state that no command leaves")
        trial.counts["looks by the reader"] += 1
        print(f"{trial.kills} kills", end="\r", file=sys.stderr)
    vsdb.open(path).check()
    left = [file.name for file in given.folder.glob("shared.duckdb.*") if file.suffix != ".wal"]
    print(
        f"{trial.kills} kills: {dict(sorted(trial.counts.items()))}; faults: {trial.faults}; files left: {left}"
    )
    if trial.faults or left:
        sys.exit(1)
    shutil.rmtree(given.folder)


if __name__ == "__main__":
    main()
