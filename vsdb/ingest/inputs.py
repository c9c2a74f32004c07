"""Telling what a load was given: paths, or the texts and tables themselves."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from vsdb.errors import VsdbError
from vsdb.loaders import memory
from vsdb.loaders.memory import MemoryTable
from vsdb.progress import log

Input = str | Path | MemoryTable
_LONGEST_PATH = 1024
_BY_CHANCE = 0.02  # the share of texts that may look like paths, as "Visita mi.web" does
_LIKE_A_PATH = re.compile(r"\A(~|\.{0,2})[/\\]\S|\A[A-Za-z]:[/\\]|\S[/\\]\Z|\w\.[A-Za-z]\w{1,6}\Z")
_LINK = re.compile(r"https?://\S+")


class Paths(tuple[str, ...]):
    """Strings that are paths whatever they look like, such as a command's arguments."""


def inputs(given: Any, lang: str) -> list[Input]:
    """The files and folders to read, or one table."""
    if isinstance(given, str | os.PathLike):
        return [_located(given, lang)]
    if table := memory.from_frame(given):
        return [table]
    if not memory.is_column(given):
        raise VsdbError(
            f"Cannot load this {type(given).__name__}. Give paths, a list of texts, a data frame or an Arrow table."
        )
    items = memory.values_of(sorted(given, key=str) if isinstance(given, set | frozenset) else given)
    if not items:
        raise VsdbError("Found no text to load: the list is empty.")
    if all(isinstance(item, dict) for item in items):
        return [memory.from_dicts(items)]
    for item in items:
        if not isinstance(item, str | os.PathLike | None):
            raise VsdbError(f"A list to load holds paths or texts, and this one holds {item!r:.60}.")
    if not isinstance(given, Paths) and _are_texts([item for item in items if item is not None]):
        return inputs({"text": items}, lang)
    if None in items:
        raise VsdbError(f"Item {items.index(None)} of the list of paths is missing.")
    return [_located(path, lang) for path in items]


def _are_texts(items: Sequence[Any]) -> bool:
    """Whether a list holds texts and not paths. Where they could be mistyped paths, the user is told."""
    if not all(isinstance(item, str) for item in items):
        return False
    if any("\n" in item.strip() or len(item) > _LONGEST_PATH for item in items):
        return True
    paths = [item for item in items if _is_like_a_path(item.strip())]
    phrases = [item for item in items if len(item.split()) > 1 and not _is_like_a_path(item.strip())]
    if not phrases:
        return False
    if len(paths) > _BY_CHANCE * len(items):
        raise VsdbError(
            f"{paths[0]!r:.80} seems to be a path, but there is no file {phrases[0]!r:.80}. "
            'Mend the path; or if these are texts, pass them as {"text": [...]}.'
        )
    log.warning(
        'There is no file %.60r, so the strings are loaded as texts. {"text": [...]} loads them without this notice.',
        phrases[0],
    )
    return True


def _is_like_a_path(item: str) -> bool:
    """Whether the string names a file, starts with a folder, or is written as paths are."""
    first = os.path.expanduser(re.split(r"[/\\]", item)[0])  # noqa: PTH111 - pathlib raises on most texts
    exists = re.search(r"\w", first) and os.path.exists(first)  # noqa: PTH110
    return bool(exists or _LIKE_A_PATH.search(_LINK.sub("", item)))


def _located(given: str | os.PathLike[str], lang: str) -> str | Path:
    """The path, or the files of the catalogue's corpus of that name."""
    name = os.fspath(given)
    if given == "-":
        return name
    if os.path.exists(path := os.path.expanduser(name) or "."):  # noqa: PTH110, PTH111
        return Path(path)
    from vsdb import resources

    return resources.locate_corpus(name, lang) if name in resources.names("corpus") else name
