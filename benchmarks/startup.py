"""Quick commands as whole processes, and the imports that each of them needs."""

import sys

from benchmarks.harness import Bench

COMMANDS = [
    ("sql", "SELECT count(*) FROM corpora"),
    ("substitutes", "informe de _"),
    ("search", '[lemma="órgano"]'),
]


def run(bench: Bench) -> None:
    imports = "import duckdb, click"
    bench.record(imports, "command", bench.process(sys.executable, "-c", imports, repeat=11))
    for command in COMMANDS:
        bench.record(f"vsdb {command[0]}", "command", bench.vsdb(bench.parlamint(), *command, repeat=11))
