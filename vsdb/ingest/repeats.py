"""Telling a file that is loaded again as it was from one that is loaded again with other options."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from vsdb import loaders
from vsdb.errors import InputError
from vsdb.loaders.sources import sources

Settings = dict[str, str]  # the options that were given, by their names on the command line


class Loaded(NamedTuple):
    """A row of `sources`."""

    source: str
    format: str
    settings: Settings | None  # None where format 1 stored it

    def check_same(self, name: str, settings: Mapping[str, str], input_format: str | None) -> None:
        """Refuse options that would read the file in another way. Leaving one out asks for no change."""
        before = self.settings or {}
        changed = [f"--{option}" for option, value in settings.items() if before.get(option) != value]
        changed += ["--tag"] * ("no-tag" in before and "no-tag" not in settings)
        formats = ("table", "labels") if input_format in loaders.TABLES else (input_format or self.format,)
        changed += ["--input-format"] * (self.format not in formats)
        if changed:
            doubt = "may have been" if self.settings is None else "was"
            raise InputError(
                name,
                None,
                f"this file is already in the corpus, and {doubt} read with another {' and '.join(changed)}. "
                "To read it anew, load all the corpus's files with --replace, which keeps your own labels",
            )


def digest_of(path: Path) -> str:
    """What identifies the content of a key or of some maps. A pipe can be read only once, and has its name."""
    if not (path.is_file() or path.is_dir()):
        return str(path)
    return hashlib.sha1(" ".join(source.digest() for source in sources([path])).encode()).hexdigest()
