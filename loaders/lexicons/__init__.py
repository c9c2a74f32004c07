"""One module a lexicon format. Each has `sniff(source)`, and `read(source)`, which yields `Part`s."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from vsdb.errors import InputError, VsdbError
from vsdb.loaders.lexicons import (
    dictionary,
    freeling,
    inventory,
    lmf,
    mcr_examples,
    mcr_glosses,
    minidir,
    omw,
    senseval,
    wndb,
)
from vsdb.loaders.lexicons.parts import Part
from vsdb.loaders.sources import Source, sources
from vsdb.progress import log

# In the order in which they are tried.
_FORMATS = (lmf, minidir, omw, freeling, inventory, senseval, mcr_examples, dictionary, mcr_glosses)
_EXPECTED = (
    "vsdb reads OMW tab files, FreeLing's senses file, WN-LMF, Senseval and MiniDir dictionaries, "
    "XL-WSD inventories, MCR glosses and examples, and CSV or JSON with the columns word, sense, "
    "definition, examples"
)


def read_path(path: str | Path, encoding: str | None = None) -> list[Part]:
    """What a file, folder or archive holds. Other files inside it are left out, with a notice."""
    if wndb.is_database(Path(path)):
        return [wndb.read(Path(path))]
    others: list[str] = []
    parts = list(_read(sources([path], encoding), others))
    if not parts:
        raise VsdbError(f"{path} holds no lexicon. {_EXPECTED}.")
    if others:
        log.info("Not lexicons, and left out: %s%s", ", ".join(others[:5]), ", ..." if others[5:] else ".")
    return parts


def _read(files: Iterable[Source], others: list[str]) -> Iterator[Part]:
    for source in files:
        binary = b"\0\0\0" in source.head
        module = next((module for module in _FORMATS if not binary and module.sniff(source)), None)
        if module is None:
            if source.named:
                raise InputError(source.name, None, f"this is not a lexicon. {_EXPECTED}.")
            others.append(source.filename.name)
            continue
        parts: list[Part] = list(module.read(source))
        if not any(part.entries or part.glosses or part.examples for part in parts):
            raise InputError(source.name, None, "it has no entries")
        for part in parts:
            part.source, part.digest = source.name, source.digest()
            part.name = part.name or source.filename.stem
            part.tidy()
            yield part
