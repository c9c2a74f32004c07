"""Choosing the files of a load, and the loader of each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from vsdb import loaders
from vsdb.errors import InputError
from vsdb.ingest.completing import Event, Origin
from vsdb.loaders.records import Options
from vsdb.loaders.sources import Source, sources


@dataclass
class Reading:
    """One pass over the files. Afterwards it knows which were read and which skipped."""

    paths: Sequence[str | Path]
    options: Options
    input_format: str | None
    encoding: str | None
    known: dict[str, str]  # the digests of the corpus's files, with the name of each
    advance: Callable[[float], None] = lambda size: None
    raw_only: bool = False  # stop at the first file of tagged text, which needs no tagger
    loaded: list[tuple[str, str, str]] = field(default_factory=list)  # source, format, digest
    skipped: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)

    def events(self) -> Iterator[Event]:
        """The records of each new file, after its `Origin`."""
        digests, names = set(self.known), set(self.known.values())
        openings = {digest.partition(":")[0] for digest in digests}
        key = self.options.key and self.options.key.resolve()
        for source in sources(self.paths, self.encoding, self.skipped):
            piped = source.name == "stdin"
            name = source.name if piped else str(Path(source.name).resolve())
            if name == str(key):
                continue
            if source.opening in openings and source.read_ahead() in digests:
                self.repeated.append(source.name)
                continue
            if name in names and not piped:
                raise InputError(
                    source.name,
                    None,
                    "this file has changed since it was loaded into the corpus, and loading it again would count its "
                    "text twice; load the corpus anew with --replace, or rename the file if its text is all new",
                )
            chosen = self._format(source)
            if chosen is None:
                self.skipped.append(source.name)
                continue
            if self.raw_only and chosen not in loaders.RAW:
                return
            source.on_read = self.advance
            yield Origin(source.name, source.filename.stem)
            yield from loaders.loader(chosen).read(source, self.options)
            self.loaded.append((name, chosen, source.digest()))
            digests.add(source.digest())
            openings.add(source.opening)

    def _format(self, source: Source) -> str | None:
        if not source.head.strip():
            return None
        chosen = self.input_format or loaders.recognise(source)
        if chosen is None and source.named:
            formats = ", ".join(loaders.FORMATS)
            raise InputError(
                source.name, None, f"cannot tell the format; name it with --input-format ({formats})"
            )
        return chosen
