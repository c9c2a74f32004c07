"""Answer keys: `item id sense...` for a lexical sample, `id sense...` for all words. No library reads them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from vsdb.errors import InputError
from vsdb.languages import folded
from vsdb.loaders.sources import Source, sources
from vsdb.progress import log

UNANSWERED = "an instance with no key line (it is loaded, unlabelled)"
_WEIGHT = re.compile(r"/[\d.]+\Z")


@dataclass
class _Line:
    number: int
    fields: list[str]
    used: bool = False


class Key:
    """One key file. It remembers which of its lines were asked for."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: list[_Line] = []
        self._by_field: tuple[dict[str, list[_Line]], ...] = {}, {}
        for source in sources([path]):
            for number, text in enumerate(source.lines(), 1):
                if fields := unicodedata.normalize("NFC", _typed(text)).partition("!!")[0].split():
                    self.lines.append(_Line(number, fields))
                    for index, field in zip(self._by_field, fields[:-1], strict=False):
                        index.setdefault(folded(field), []).append(self.lines[-1])

    def senses(self, name: str, item: str | None = None) -> list[str]:
        """The senses of an instance, without their weights; none if the key does not have it."""
        column = 1 if folded(name) in self._by_field[1] else 0
        lines = self._by_field[column].get(folded(name), [])
        lines = [line for line in lines if line.fields[column] == name] or lines
        if column and item and (name.isdigit() or len(lines) > 1):  # the id may be unique only in its item
            stem = folded(item).partition(".")[0]
            lines = [line for line in lines if folded(line.fields[0]).partition(".")[0] == stem]
        for line in lines:
            line.used = True
        return list(
            dict.fromkeys(_WEIGHT.sub("", sense) for line in lines for sense in line.fields[column + 1 :])
        )


def _typed(text: str) -> str:
    """`text` with each backspace erasing the character before it."""
    if "\b" not in text:
        return text
    kept: list[str] = []
    for character in text:
        if character == "\b":
            del kept[-1:]
        else:
            kept.append(character)
    return "".join(kept)


class Keys:
    """The keys of one load: the one that the user named, else those that lie beside the files of a folder."""

    def __init__(self, named: Path | None = None) -> None:
        self.named = named
        self._read: dict[Path, Key] = {}

    def path(self, source: Source) -> Path | None:
        """Where the key for a file of instances is."""
        return self.named or (None if source.named else _beside(source))

    def of(self, source: Source) -> Key | None:
        """The key for a file of instances."""
        path = self.path(source)
        if path and path not in self._read:
            self._read[path] = Key(path)
            if not self.named:
                log.info("Reading the answers from %s.", path)
        return self._read[path] if path else None

    def unused(self) -> Iterator[tuple[str, int, str]]:
        """The file, number and text of each key line that no instance asked for. Call it last."""
        if self.named and not self._read:
            raise InputError(
                str(self.named), None, "--key goes with Senseval and all-words XML; leave it out"
            )
        for key in self._read.values():
            if not any(line.used for line in key.lines):
                raise InputError(str(key.path), None, "no line of this key names an instance; check --key")
            yield from (
                (str(key.path), line.number, " ".join(line.fields)) for line in key.lines if not line.used
            )


def warn_unlabelled(source: Source) -> None:
    """Say that a file's instances have no senses, and how to give them some."""
    log.warning(
        "%s has no answers, so its instances are unlabelled. Load it with --key %s --replace to label them.",
        source.name,
        _beside(source) or "FILE",
    )


def _beside(source: Source) -> Path | None:
    stem = source.filename.stem.removesuffix(".data")
    names = (
        f"{stem}.gold.key.txt",
        f"{stem}.key",
        f"{source.filename}.key",
        f"{stem}.key.txt",
        "key",
        "key.txt",
    )
    return next((path for name in names if (path := Path(source.name).parent / name).is_file()), None)
