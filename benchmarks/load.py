"""Loading tagged text, its size on disk, and adding to a corpus.

CWB stores an index of each word's positions, and vsdb does not; vsdb stores patterns, and CWB does not.
So CWB is measured without and with its index. vsdb's load times always include the mining of patterns.
"""

import shutil
from itertools import islice
from pathlib import Path

import duckdb

import vsdb
from benchmarks.harness import Bench, Measure

TOKENS = 22_133_719
CWB_INDEX = ".crc", ".crx"  # the compressed index of positions
CWB_UNCOMPRESSED = ".corpus", ".corpus.rev", ".corpus.rdx"  # which compressing makes unnecessary


def run(bench: Bench) -> None:
    small, size = bench.shared / "data/ud", "load 49,156 tokens of CoNLL-U"
    bench.record(size, "command", bench.vsdb(bench.fresh("small.duckdb"), "load", small, "--corpus", "ud"))
    bench.record(size, "Python", bench.call(lambda: vsdb.open(bench.fresh("small.duckdb")).load(small, "ud")))

    vertical, database = bench.vertical(), bench.fresh("vertical.duckdb")
    vertical.read_bytes()  # so that neither side waits for the disk
    ours = bench.vsdb(database, "load", vertical, "--corpus", "parlamint")
    peers = bench.cwb_index("load", vertical) if bench.has_cwb else {"": None}
    for name, peer in peers.items():
        bench.record("load the vertical file and mine patterns", "command", ours, peer, name)
    _sizes(bench, database)
    _addition(bench, "vertical file", database, vertical, "</s>\n")

    conllu, database = bench.conllu(), bench.fresh("conllu.duckdb")
    if bench.has_cwb:
        attributes = ["lemma", "pos", "xpos", "feats", "head", "deprel", "deps", "misc", "id"]
        peers = bench.cwb_index("load", bench.vertical([*range(1, 10), 0]), attributes)
    ours = bench.vsdb(database, "load", conllu, "--corpus", "parlamint")
    for name, peer in peers.items():
        bench.record("load the CoNLL-U file and mine patterns", "command", ours, peer, name)
    _addition(bench, "CoNLL-U file", database, conllu, "\n")


def _sizes(bench: Bench, database: Path) -> None:
    unindexed = indexed = None
    if bench.has_cwb:
        registry, data = bench.work / "registry", bench.work / "cwb-load"
        for tool in ("cwb-huffcode", "cwb-compress-rdx"):
            bench.process(tool, "-r", registry, "-A", "LOAD")
        files = [file for file in data.iterdir() if not file.name.endswith(CWB_UNCOMPRESSED)]
        indexed = _per_token(*files)
        unindexed = _per_token(*(file for file in files if not file.name.endswith(CWB_INDEX)))
    bare = shutil.copy(database, bench.fresh("bare.duckdb"))
    with duckdb.connect(bare) as connection:
        connection.execute("TRUNCATE _slots; TRUNCATE _occurrences")
    vsdb.open(bare).store.compact()
    for what, path, peer, name in (
        ("without patterns", bare, unindexed, "CWB compressed, without its index"),
        ("whole", database, indexed, "CWB compressed, with its index"),
    ):
        bench.record(
            f"size of the vertical file, {what}", "disk", _per_token(path), peer, name, unit="bytes per token"
        )


def _per_token(*files: Path) -> Measure:
    return Measure(sum(file.stat().st_size for file in files) / TOKENS)


def _addition(bench: Bench, what: str, database: Path, source: Path, sentence_end: str) -> None:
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
        bench.record(f"add 1% to the {what}", interface, added)
