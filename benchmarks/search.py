"""CQL queries, sketches and the thesaurus on ParlaMint, beside CQP.

Both sides find every match, and print no lines. Each query is timed in two ways: with both programs already
running, and with each started for that one query. Neither remembers a result.
"""

import csv
import statistics
from collections.abc import Callable, Sequence
from functools import partial

import duckdb

import vsdb
from benchmarks.harness import Bench, Measure

# Written after the engine was tuned on the sixteen of cql-counts.tsv.
HELD_OUT = [
    '[lemma="presupuesto"]',
    '[word="Señorías"] [word=","]',
    '[word="constituci.*"%c]',
    '[word="espana"%cd] [pos="VERB"]',
    '[lemma=".*(ción|miento)" & pos="NOUN"] [lemma="público"]',
    '[pos="AUX"] [pos="ADV"]? [pos="VERB"]',
    '[pos="NUM"] [lemma="millón"] [word="de"] [lemma="euro"]',
    '[lemma="poner"] []{0,2} [word="en"] [lemma="marcha|valor|duda"]',
    '[word="no"] [word="solo|sólo"] []* [word="sino"]',
    '[pos="ADJ"] [pos="CCONJ"] [pos="ADJ"]',
    '[pos="PROPN"]{3,} [pos="VERB"]',
    '<s> [pos="ADV"] [word=","]',
    'a:[pos="NOUN"] [word="a"] b:[pos="NOUN"] :: a.lemma = b.lemma',
    '[lemma="derecho"] ([word="a"] | [word="al"]) [pos="DET"]? @[pos="NOUN|VERB"]',
    '[pos!="DET"] [lemma="democracia"] [pos!="PUNCT"]',
    '[pos="DET"] [pos="NOUN"] [pos="ADJ"]* [word="que"] [pos="PRON"]{0,2} [lemma="afectar"]',
]
WORDS = ["gobierno", "hacer", "político"]


def queries(
    bench: Bench,
    db: vsdb.Database,
    ask_cqp: Callable[[str], list[str]] | None,
    name: str,
    counts: Sequence[tuple[str, int | None]],
) -> None:
    times = {"running process": [], "command": []}
    for query, expected in counts:
        script = f"A = {query} within s; size A"
        found, peer_count = len(db.search(query)), ask_cqp and int(ask_cqp(script)[-1])
        if {expected, peer_count} - {found, None}:
            raise AssertionError(f"{query}: {found} matches; {expected} expected, {peer_count} from CQP")
        pairs = {
            "running process": (
                bench.call(partial(db.search, query)),
                ask_cqp and bench.call(partial(ask_cqp, script), 3),
            ),
            "command": (
                bench.vsdb(db.store.path, "search", query, "--count", repeat=3),
                ask_cqp and bench.process(*bench.cqp(), stdin=f"{script};", repeat=3),
            ),
        }
        for interface, pair in pairs.items():
            bench.record(query, interface, *pair, "CQP")
            times[interface].append(pair)
    for interface, measured in times.items():
        ours, peers = zip(*measured, strict=True)
        bench.record(f"{name}, geometric mean", interface, _mean(ours), ask_cqp and _mean(peers), "CQP")


def _mean(times: Sequence[Measure]) -> Measure:
    return Measure(statistics.geometric_mean(time.value for time in times))


def run(bench: Bench) -> None:
    path = bench.parlamint()
    with (bench.shared / "cql-counts.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        published = [(row["query"], int(row["matches"])) for row in rows]
    with vsdb.open(path) as db, bench.running_cqp() as ask_cqp:
        for work in ("a process's first search", "its second, which loads the postings"):
            bench.record(work, "Python", bench.call(lambda: db.search('"la" "casa"'), 1))
        queries(bench, db, ask_cqp, "16 queries", published)
        queries(bench, db, ask_cqp, "16 held-out queries", [(query, None) for query in HELD_OUT])
        for word in WORDS:
            for name in ("sketch", "similar"):
                ours = bench.call(lambda name=name, word=word: getattr(db, name)(word).rows)
                bench.record(f"{name} {word}", "Python", ours)
        others = {
            "frequency list of N ADJ": lambda: db.frequencies('[pos="NOUN"] [pos="ADJ"]', "lemma"),
            "sorted page of gobierno": lambda: db.search('[lemma="gobierno"]', sort="right", limit=50).rows,
            "collocations gobierno": lambda: db.collocations("gobierno").rows,
            "diff ley norma": lambda: db.diff("ley", "norma").rows,
            "examples gobierno": lambda: db.examples("gobierno").rows,
        }
        for work, call in others.items():
            bench.record(work, "Python", bench.call(call, 3))
    with duckdb.connect(path, read_only=True) as client:
        for macro in ("sketch", "similar_words"):
            ours = bench.call(
                lambda macro=macro: client.execute(f"FROM {macro}(?) LIMIT 100", WORDS[:1]).fetchall()
            )
            bench.record(f"{macro} {WORDS[0]}", "SQL", ours)
    for command in (["sketch", WORDS[0]], ["similar", WORDS[0]]):
        bench.record(" ".join(command), "command", bench.vsdb(path, *command, repeat=3))
