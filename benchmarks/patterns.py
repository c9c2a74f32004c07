"""The sets S1 and S2 of 200 random patterns, beside CQP."""

import statistics
import time
from collections import Counter
from collections.abc import Callable

import duckdb
import pyarrow as pa

import vsdb
from benchmarks.harness import Bench, Measure
from vsdb.patterns.sets import Pattern

COUNT = 200
# The main search scheme of each kind, in CQL. The lemma goes first, where CQP looks it up in its index.
NOUN = '[{}pos="NOUN|PROPN"]'
SCHEMES = {
    "N ADJ": (NOUN, '[pos="ADV"]? [pos="ADJ"]{{0,2}}', '[{}pos="ADJ"]'),
    "ADJ N": ('[{}pos="ADJ"]', "", NOUN),
    "N CONJ N": (NOUN, '[pos="ADJ"]{{0,2}} [lemma="{}"] [pos="DET"]{{0,2}} [pos="ADJ"]?', NOUN),
    "N PREP N": (NOUN, '[pos="ADJ"]{{0,2}} [lemma="{}"] [pos="DET"]{{0,2}} [pos="ADJ"]{{0,2}}', NOUN),
}


def sample(db: vsdb.Database) -> list[Pattern]:
    """Patterns that repeat, drawn by a hash of their words; every other one has X open."""
    rows = db.sql(
        """SELECT kind, x, r, y, x_pos, y_pos FROM patterns
        WHERE list_contains(?, kind) AND frequency > 1 AND regexp_full_match(x || r || y, '\\p{L}+')
        ORDER BY md5(kind || x || r || y) LIMIT ?""",
        [list(SCHEMES), COUNT],
    )
    return [Pattern(*row[:4], "xy"[n % 2], row[4 + n % 2]) for n, row in enumerate(rows)]


def opened(pattern: Pattern) -> list[str]:
    return ["_", pattern.r, pattern.y] if pattern.open == "x" else [pattern.x, pattern.r, "_"]


def mean_time(patterns: list[Pattern], function: Callable[[Pattern], object]) -> Measure:
    """The geometric mean of the time that a pattern takes."""
    times = []
    for pattern in patterns:
        start = time.perf_counter()
        function(pattern)
        times.append(time.perf_counter() - start)
    return Measure(statistics.geometric_mean(times))


def _cql(pattern: Pattern, x: str, y: str) -> str:
    first, gap, last = SCHEMES[pattern.kind]
    x, y = ("" if word == "_" else f'lemma="{word}" & ' for word in (x, y))
    relator = {"de": "de|del", "a": "a|al"}.get(pattern.r, pattern.r)
    return f"{first.format(x)} {gap.format(relator)} {last.format(y)} within s"


def _peers(bench: Bench, patterns: list[Pattern]) -> list[Measure | None]:
    with bench.running_cqp() as ask:
        if not ask:
            return [None, None]

        def s1(p: Pattern) -> object:
            return ask(
                f"A = {_cql(p, *opened(p)[::2])}; group A {'match' if p.open == 'x' else 'matchend'} lemma"
            )

        def s2(p: Pattern) -> object:
            lines = ask(
                f"A = {_cql(p, p.x, p.y)} expand to s; tabulate A match .. matchend lemma, match .. matchend pos"
            )
            columns = ([column.split() for column in line.split("\t")] for line in lines if "\t" in line)
            return Counter(
                w for words, tags in columns for w, t in set(zip(words, tags, strict=False)) if t == "NOUN"
            )

        return [mean_time(patterns, s1), mean_time(patterns, s2)]


def _ours(
    bench: Bench, db: vsdb.Database, patterns: list[Pattern], macro: str, slots: Callable
) -> dict[str, Measure]:
    with duckdb.connect(db.store.path, read_only=True) as client:
        client.register("wanted", pa.table(list(zip(*map(slots, patterns), strict=True)), names=list("abc")))
        joined = bench.call(lambda: client.sql(f"FROM wanted, {macro}(a, b, c)").to_arrow_table(), 3)
        times = {
            "SQL": mean_time(
                patterns, lambda p: client.execute(f"FROM {macro}(?, ?, ?)", slots(p)).fetchall()
            )
        }
    with db:
        times["Python"] = mean_time(patterns, lambda p: getattr(db, macro)(" ".join(slots(p))).rows)
    return times | {"SQL, joined with a table of all": Measure(joined.value / COUNT)}


def run(bench: Bench) -> None:
    db = vsdb.open(bench.parlamint())
    patterns = sample(db)
    sets = [
        ("S1", "substitutes", opened),
        ("S2", "cooccurrents", lambda pattern: [pattern.x, pattern.r, pattern.y]),
    ]
    for (name, *calls), peer in zip(sets, _peers(bench, patterns), strict=True):
        for interface, ours in _ours(bench, db, patterns, *calls).items():
            bench.record(f"{name} of a pattern", interface, ours, peer, "CQP")
