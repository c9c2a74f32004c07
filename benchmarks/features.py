"""Every other feature, through the command line and in a running process, on a small and a large corpus."""

import shutil

from click.testing import CliRunner

import vsdb
from benchmarks.harness import Bench
from vsdb.cli import main

TEXT = "Un informe del órgano de gobierno de los jueces advierte de que la reforma provoca la comisión de delitos."
COMMANDS = [
    ["info"],
    ["check"],
    ["patterns", "gobierno"],
    ["cooccurrents", "órgano de gobierno"],
    ["senses", "órgano"],
    ["search", '[pos="ADJ"] [pos="NOUN"]', "--limit", "20"],
    ["sketch", "gobierno"],
    ["similar", "gobierno"],
    ["diff", "ley", "norma"],
    ["collocations", "gobierno"],
    ["examples", "gobierno"],
    ["disambiguate", TEXT, "--method", "voter"],
    ["disambiguate", TEXT, "--method", "marks"],
    ["disambiguate", TEXT, "--method", "auto"],
]
ONCE = [["sketch", "órgano", "--by-sense"], ["export", "parlamint", "--to", "conllu"]]


def run(bench: Bench) -> None:
    small = bench.fresh("features-small.duckdb")
    vsdb.open(small).load(bench.shared / "data/parlamint-es/2023.conllu.xz", "parlamint")
    large = shutil.copy(bench.parlamint(), bench.fresh("features-large.duckdb"))
    for size, database in (("0.4M", small), ("22M", large)):
        wordnet = bench.vsdb(database, "lexicon", "load", bench.shared / "data/wordnet-es")
        bench.record(f"lexicon load, {size} tokens", "command", wordnet)
        for command in COMMANDS:
            work = f"{command[0]}{' ' + command[-1] if '--method' in command else ''}, {size} tokens"
            arguments = ["--db", str(database), *command]

            def call(arguments: list[str] = arguments) -> None:
                assert CliRunner().invoke(main, arguments).exit_code == 0

            call()  # the first call fills the caches of models and vectors
            bench.record(work, "running process", bench.call(call, 1))
            bench.record(work, "command", bench.vsdb(database, *command))
        for command in ONCE:
            bench.record(
                f"{command[0]} {command[-1]}, {size} tokens", "command", bench.vsdb(database, *command)
            )
