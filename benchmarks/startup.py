"""Quick commands as whole processes, beside importing what they cannot do without."""

import sys

from benchmarks.harness import Bench

COMMANDS = [
    ("sql", "SELECT count(*) FROM corpora"),
    ("substitutes", "informe de _"),
    ("search", '[lemma="órgano"]'),
]


def run(bench: Bench) -> None:
    for command in COMMANDS:
        floor = bench.process(sys.executable, "-c", "import duckdb, click", repeat=11)
        ours = bench.vsdb(bench.parlamint(), *command, repeat=11)
        bench.record(f"vsdb {command[0]}", "command", ours, floor, "import duckdb, click", 0.5)
