"""The names that an output file may have: its suffix never promises another format than it holds."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vsdb.errors import VsdbError
from vsdb.files import replacing

SUFFIXES = {
    "table": (".txt", ".table"),
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "json": (".json",),
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "parquet": (".parquet", ".pq"),
    "xlsx": (".xlsx",),
    "conllu": (".conllu", ".conll"),
    "vrt": (".vrt", ".vert", ".xml"),
    "senseval": (".xml", ".senseval"),
    "html": (".html", ".htm"),
    "answers": (".txt", ".key", ".ans", ".answers"),
    "parameters": (".npz",),
    "figures": (),  # a folder
}
_COMPRESSIBLE = {"conllu", "vrt", "senseval"}
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_NEUTRAL = re.compile(r"(\.(txt|out|dat|log|tmp|v?\d[\d_-]*))?")  # these name no format


def check_output(path: Path, *formats: str) -> None:
    """Refuse a path that cannot be written, or whose suffix is of none of these formats."""
    name = Path(path.name)
    if _COMPRESSIBLE.issuperset(formats) and name.suffix in _COMPRESSED:
        name = Path(name.stem)
    suffix = name.suffix.lower()
    if suffix == ".duckdb" and path.is_file():
        raise VsdbError(f"{path} is a database, and would be overwritten. Name another output file.")
    fits = _NEUTRAL.fullmatch(suffix) or any(suffix in SUFFIXES[each] for each in formats)
    if formats == ("figures",):
        if not fits and not path.is_dir():
            raise VsdbError(f"The figures go to a folder, as PNG and SVG files. Name one, and not {path}.")
    elif not fits and (path.is_file() or not path.exists()):  # a device or a pipe has any name
        listed = ", ".join(SUFFIXES[each][0] for each in formats)
        raise VsdbError(
            f"This output cannot be a {suffix} file. End its name in {'one of ' * (len(formats) > 1)}{listed}."
        )
    elif not path.resolve().parent.is_dir():
        raise VsdbError(f"There is no folder {path.resolve().parent} to write {path.name} in.")


def checked_output(given: str | Path, format: str) -> Path:
    """The path, if it is a file that this format can be written to; for figures, a folder."""
    path = Path(given).expanduser()
    if format == "figures" and path.is_file():
        raise VsdbError(f"The figures go to a folder, and {path} is a file.")
    if format != "figures" and path.is_dir():
        raise VsdbError(f"{path} is a folder. Name a file to write.")
    check_output(path, format)
    return path


@contextmanager
def writing(path: str | Path, format: str) -> Iterator[Path]:
    """Check the path, and yield a draft that takes its place if all goes well."""
    with replacing(checked_output(path, format)) as draft:
        yield draft
