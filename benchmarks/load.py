"""Loading tagged text, its size on disk, and adding to a corpus."""

import shutil
from itertools import islice
from pathlib import Path

import duckdb

import vsdb
from benchmarks.harness import Bench, Measure

TOKENS = 22_133_719


def run(bench: Bench) -> None:
    small, size = bench.shared / "data/ud", "load 49,156 tokens of CoNLL-U"
    bench.record(size, "command", bench.vsdb(bench.fresh("small.duckdb"), "load", small, "--corpus", "ud"))
    bench.record(size, "Python", bench.call(lambda: vsdb.open(bench.fresh("small.duckdb")).load(small, "ud")))

    vertical, database = bench.vertical(), bench.fresh("vertical.duckdb")
    vertical.read_bytes()  # so that neither side waits for the disk
    ours = bench.vsdb(database, "load", vertical, "--corpus", "parlamint")
    peer = bench.cwb_index("load", vertical) if bench.has_cwb else None
    bench.record("load the vertical file", "command", ours, peer, "CWB", 2.5)
    _sizes(bench, database)
    _addition(bench, "vertical file", database, vertical, ours, "</s>\n")

    conllu, database = bench.conllu(), bench.fresh("conllu.duckdb")
    if bench.has_cwb:
        attributes = ["lemma", "pos", "xpos", "feats", "head", "deprel", "deps", "misc", "id"]
        peer = bench.cwb_index("load", bench.vertical([*range(1, 10), 0]), attributes)
    ours = bench.vsdb(database, "load", conllu, "--corpus", "parlamint")
    bench.record("load the CoNLL-U file", "command", ours, peer, "CWB", 2)
    _addition(bench, "CoNLL-U file", database, conllu, ours, "\n")


def _sizes(bench: Bench, database: Path) -> None:
    peer = None
    if bench.has_cwb:
        registry, data = bench.work / "registry", bench.work / "cwb-load"
        for tool in ("cwb-huffcode", "cwb-compress-rdx"):
            bench.process(tool, "-r", registry, "-A", "LOAD")
        replaced = (".corpus", ".corpus.rev", ".corpus.rdx")
        peer = Measure(
            sum(f.stat().st_size for f in data.iterdir() if not f.name.endswith(replaced)) / TOKENS
        )
    bare = shutil.copy(database, bench.fresh("bare.duckdb"))
    with duckdb.connect(bare) as connection:
        connection.execute("TRUNCATE _slots; TRUNCATE _occurrences")
    vsdb.open(bare).store.compact()
    for what, path, target in (("without patterns", bare, 1), ("whole", database, None)):
        ours = Measure(path.stat().st_size / TOKENS)
        bench.record(
            f"size of the vertical file, {what}",
            "disk",
            ours,
            peer,
            "CWB, compressed",
            target,
            "bytes a token",
        )


def _addition(
    bench: Bench, what: str, database: Path, source: Path, whole: Measure, sentence_end: str
) -> None:
    part = bench.fresh(f"addition{source.suffix}")
    with source.open(encoding="utf-8") as file, part.open("w", encoding="utf-8") as output:
        output.writelines(islice(file, TOKENS * 104 // 10_000))  # 1%, with the lines between sentences
        output.writelines([*iter(file.readline, sentence_end), sentence_end])
    copy = vsdb.open(shutil.copy(database, bench.fresh("addition.duckdb")))
    times = {
        "command": bench.vsdb(database, "load", part, "--corpus", "parlamint"),
        "Python": bench.call(lambda: copy.load(part, "parlamint"), 1),
    }
    for interface, added in times.items():
        bench.record(f"add 1% to the {what}", interface, added, whole, "loading it all", 10)
