"""CQL queries, sketches and the thesaurus on ParlaMint, beside CQP.

Both sides find every match and keep its position, without printing lines. vsdb runs in a process that has
searched before and remembers no result; CQP's time includes its start, as in cql-counts.tsv.
"""

import csv
import statistics
import subprocess
from collections.abc import Sequence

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
YARDSTICK = '[pos="ADJ"] [pos="NOUN"]'
WORDS = ["gobierno", "hacer", "político"]


def cqp(bench: Bench, query: str) -> tuple[Measure, int] | tuple[None, None]:
    """CQP's time and count."""
    if not bench.has_cwb:
        return None, None
    script = f"A = {query} within s; size A;"
    output = subprocess.run(bench.cqp(), input=script, capture_output=True, encoding="utf-8", check=True)
    return bench.process(*bench.cqp(), stdin=script, repeat=3), int(output.stdout.split()[-1])


def queries(bench: Bench, db: vsdb.Database, name: str, counts: Sequence[tuple[str, int | None]]) -> None:
    pairs = []
    for query, expected in counts:
        peer, peer_count = cqp(bench, query)
        found = len(db.search(query))
        if {expected, peer_count} - {found, None}:
            raise AssertionError(f"{query}: {found} matches; {expected} expected, {peer_count} from CQP")
        ours = bench.call(lambda query=query: db.search(query))
        bench.record(query, "Python", ours, peer, "CQP")
        pairs.append((ours.value, peer and peer.value))
    ours, peers = zip(*pairs, strict=True)
    mean = Measure(statistics.geometric_mean(peers)) if bench.has_cwb else None
    bench.record(
        f"{name}, geometric mean", "Python", Measure(statistics.geometric_mean(ours)), mean, "CQP", 3
    )
    if bench.has_cwb:
        worst, peer = max(pairs, key=lambda pair: pair[0] - pair[1])
        bench.record(
            f"{name}, furthest behind", "Python", Measure(worst), Measure(peer + 0.01), "CQP + 10 ms", 1
        )


def run(bench: Bench) -> None:
    path = bench.parlamint()
    with (bench.shared / "cql-counts.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        published = [(row["query"], int(row["matches"])) for row in rows]
    yardstick, _ = cqp(bench, YARDSTICK)
    with vsdb.open(path) as db:
        for work in ("a process's first search", "its second, which loads the postings"):
            bench.record(work, "Python", bench.call(lambda: db.search('"la" "casa"'), 1))
        queries(bench, db, "16 queries", published)
        queries(bench, db, "16 held-out queries", [(query, None) for query in HELD_OUT])
        for word in WORDS:
            for name in ("sketch", "similar"):
                ours = bench.call(lambda name=name, word=word: getattr(db, name)(word).rows)
                bench.record(f"{name} {word}", "Python", ours, yardstick, f"CQP {YARDSTICK}", 1)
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
            bench.record(f"{macro} {WORDS[0]}", "SQL", ours, yardstick, f"CQP {YARDSTICK}", 1)
    for command in (["search", YARDSTICK, "--count"], ["sketch", WORDS[0]], ["similar", WORDS[0]]):
        bench.record(" ".join(command), "command", bench.vsdb(path, *command, repeat=3))
