"""python -m benchmarks [TOPIC...]: time vsdb beside its peers, and print the ratios."""

import importlib
import os
from pathlib import Path

import click
import platformdirs

from benchmarks.harness import Bench
from vsdb import Result
from vsdb.cli.options import prints_rows

USUAL = ["load", "tagging", "patterns", "startup", "search", "voter", "supervised", "encoder", "features"]
LONG = ["growth", "voter_additions", "accuracy", "precision"]


@click.command()
@click.argument("topics", nargs=-1, type=click.Choice(USUAL + LONG))
@click.option(
    "--work", type=Path, default=platformdirs.user_cache_path("vsdb") / "benchmarks", show_default=True
)
@prints_rows
def main(topics: tuple[str, ...], work: Path) -> Result:
    """Run the benchmarks of TOPICS; by default all but the long ones, from growth on."""
    work.mkdir(parents=True, exist_ok=True)
    bench = Bench(Path(os.environ.get("VSDB_SHARED", Path(__file__).parents[2] / "shared")), work.absolute())
    for topic in topics or USUAL:
        importlib.import_module(f"benchmarks.{topic}").run(bench)
    return Result.from_dicts(bench.rows)


if __name__ == "__main__":
    main()
