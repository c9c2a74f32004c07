"""What the benchmarks share: timing, peak memory, prepared data and the table of results."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from xopen import xopen

import vsdb

# A child starts with its parent's peak memory, so a small process starts each command and reports on it.
_LAUNCHER = """
import os, sys, time
silent = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=silent), 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Measure:
    """A cost: seconds, unless its row names another unit."""

    value: float
    peak_mb: float | None = None  # of the largest process, for a whole command


@dataclass
class Bench:
    """Passed to each benchmark's `run`."""

    shared: Path  # the folder that holds data/ and cql-counts.tsv
    work: Path  # for prepared inputs, which are kept between runs
    rows: list[dict[str, object]] = field(default_factory=list)

    @property
    def has_cwb(self) -> bool:
        return bool(shutil.which("cqp") and shutil.which("cwb-encode"))

    def call(self, function: Callable[[], object], repeat: int = 5) -> Measure:
        """The median time of a call in this process."""
        times = []
        for _ in range(repeat):
            start = time.perf_counter()
            function()
            times.append(time.perf_counter() - start)
        return Measure(statistics.median(times))

    def process(self, *command: object, repeat: int = 1, stdin: str = "") -> Measure:
        """The median time and the peak memory of a whole command."""
        launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        runs = [
            subprocess.check_output(launch, input=stdin, text=True, env=environment).split()
            for _ in range(repeat)
        ]
        peak = max(int(size) for _, size in runs) / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        return Measure(statistics.median(float(seconds) for seconds, _ in runs), peak)

    def vsdb(self, database: Path, *arguments: object, repeat: int = 1) -> Measure:
        """`process`, for a vsdb command."""
        return self.process(sys.executable, "-m", "vsdb", "--db", database, *arguments, repeat=repeat)

    def record(
        self,
        work: str,
        interface: str,
        ours: Measure,
        peer: Measure | None = None,
        peer_name: str = "",
        *,
        unit: str = "s",
    ) -> None:
        """Add a row. Its ratio is the peer's cost over ours."""
        ratio = peer.value / ours.value if peer else None
        row = {"work": work, "interface": interface, "unit": unit, "vsdb": ours.value}
        row |= {"peak_mb": ours.peak_mb and round(ours.peak_mb), "peer": peer_name if peer else None}
        self.rows.append(row | {"peer_cost": peer and peer.value, "ratio": ratio})
        print(
            *(f"{v:.4g}" if isinstance(v, float) else v for v in self.rows[-1].values() if v is not None),
            sep=" | ",
            file=sys.stderr,
        )

    def fresh(self, name: str) -> Path:
        """A path in the work folder, with nothing at it."""
        path = self.work / name
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        return path

    def prepared(self, name: str, build: Callable[[Path], object]) -> Path:
        """A path in the work folder, which `build` makes the first time."""
        path = self.work / name
        if not path.exists():
            draft = self.fresh(f"draft-{name}")
            build(draft)
            draft.rename(path)
        return path

    def conllu(self) -> Path:
        """ParlaMint as one uncompressed CoNLL-U file."""

        def build(path: Path) -> None:
            with path.open("wb") as output:
                for part in sorted((self.shared / "data/parlamint-es").iterdir()):
                    with xopen(part, "rb") as file:
                        shutil.copyfileobj(file, output)

        return self.prepared("parlamint.conllu", build)

    def vertical(self, columns: Sequence[int] = (1, 3, 2)) -> Path:
        """ParlaMint as a vertical file of these CoNLL-U columns: by default word, UPOS and lemma."""

        def build(path: Path) -> None:
            opened = False
            with self.conllu().open(encoding="utf-8") as file, path.open("w", encoding="utf-8") as output:
                for line in file:
                    if line.startswith("# newdoc"):
                        output.write("</text>\n" * opened + f'<text id="{line.split(" = ")[1].strip()}">\n')
                        opened = True
                    elif line == "\n":
                        output.write("</s>\n")
                    elif line[0] != "#":
                        cells = (
                            line[:-1]
                            .replace("&", "&amp;")
                            .replace("<", "&lt;")
                            .replace(">", "&gt;")
                            .split("\t")
                        )
                        output.write(
                            "<s>\n" * (cells[0] == "1") + "\t".join([cells[i] for i in columns]) + "\n"
                        )
                output.write("</text>\n")

        return self.prepared(f"parlamint-{len(columns)}.vrt", build)

    def parlamint(self) -> Path:
        """A database with ParlaMint as the corpus `parlamint`. Do not write to it."""
        return self.prepared(
            "parlamint.duckdb", lambda path: vsdb.open(path).load(self.conllu(), "parlamint")
        )

    def cwb_index(
        self, name: str, vertical: Path, attributes: Sequence[str] = ("pos", "lemma")
    ) -> dict[str, Measure]:
        """Load a vertical file into CWB as the corpus `name`. Returns the cost without and with its index."""
        data, registry = self.fresh(f"cwb-{name}"), self.work / "registry"
        data.mkdir()
        registry.mkdir(exist_ok=True)
        declared = [part for attribute in attributes for part in ("-P", attribute)]
        encode = self.process(
            "cwb-encode", "-x", "-s", "-c", "utf8", "-d", data, "-f", vertical, "-R", registry / name,
            *declared, "-S", "s", "-S", "text:0+id",
        )  # fmt: skip
        index = self.process("cwb-makeall", "-r", registry, name.upper())
        both = Measure(encode.value + index.value, max(encode.peak_mb, index.peak_mb))
        return {"CWB without its index": encode, "CWB with its index": both}

    def cqp(self) -> list[object]:
        """The command that starts CQP on ParlaMint (word, pos, lemma), reading queries from standard input."""
        if not (self.work / "registry/parlamint").exists():
            self.cwb_index("parlamint", self.vertical())
        return ["cqp", "-c", "-r", self.work / "registry", "-D", "PARLAMINT"]

    @contextmanager
    def running_cqp(self) -> Iterator[Callable[[str], list[str]] | None]:
        """A function that gives commands to one CQP process and returns its lines; None without CWB."""
        if not self.has_cwb:
            yield None
            return
        with subprocess.Popen(
            self.cqp(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ) as cqp:

            def ask(commands: str) -> list[str]:
                print(f"{commands}; .EOL.;", file=cqp.stdin, flush=True)
                lines = list(takewhile(lambda line: line != "-::-EOL-::-\n", cqp.stdout))
                if "CQP Error:\n" in lines:
                    raise RuntimeError("".join(lines))
                return lines

            ask('A = "de" cut 1')  # so that the corpus is open before anything is timed
            yield ask
