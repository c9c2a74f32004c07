"""Choosing the files of a load, and the loader of each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from vsdb import loaders
from vsdb.errors import InputError
from vsdb.ingest.completing import Event, Origin
from vsdb.ingest.inputs import Input
from vsdb.ingest.repeats import Loaded, Settings, digest_of
from vsdb.loaders import labels, table, texts, xml
from vsdb.loaders.memory import MemoryTable
from vsdb.loaders.records import Options, Rejected
from vsdb.loaders.sources import Source, sources
from vsdb.progress import log
from vsdb.store import scratch

_KEYED = ("senseval", "all-words")
_DECLARED = re.compile(r"""<(?:corpus|article)\s[^<>]{0,500}?\bla?ng=["'](\w+)""")
_LANGUAGES = {
    name: names[0]
    for names in (("es", "sp", "spa", "spanish"), ("en", "eng", "english"), ("ca", "cat", "catalan"))
    for name in names
}


@dataclass
class Reading:
    """One pass over the files. Afterwards it knows which were read and which skipped."""

    paths: Sequence[Input]
    options: Options
    input_format: str | None
    encoding: str | None
    known: dict[str, Loaded]  # the corpus's files, by their digests
    settings: Settings = field(
        default_factory=dict
    )  # the options that change what a file gives, but for keys
    database: Path | None = None  # resolved; it may lie in a folder that is loaded
    advance: Callable[[float], None] = lambda size: None
    raw_only: bool = False  # stop at the first file of tagged text, which needs no tagger
    loaded: list[tuple[str, str, str]] = field(default_factory=list)  # source, format, digest
    read_with: dict[str, Settings] = field(default_factory=dict)  # by digest
    skipped: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    _labelled: dict[str | Path, bool] = field(default_factory=dict)  # which folders hold a labelled corpus
    _keys: dict[Path, str] = field(default_factory=dict)  # their digests

    def events(self) -> Iterator[Event]:
        """The records of each new file, after its `Origin`."""
        digests, names = set(self.known), {loaded.source for loaded in self.known.values()}
        openings = {digest.partition(":")[0] for digest in digests}
        key = self.options.key and self.options.key.resolve()
        for source, given in self._sources():
            name = self.stored_name(source.name)
            if name == str(key) or self._is_database(source, name):
                continue
            if source.opening in openings and (digest := source.read_ahead()) in digests:
                if before := self.known.get(digest):
                    keyed = before.format in _KEYED and (before.settings is not None or bool(key))
                    before.check_same(source.name, self._settings(source, keyed), self.input_format)
                self.repeated.append(source.name)
                continue
            if name in names and self._is_file(source.name):
                raise InputError(
                    source.name,
                    None,
                    "this file has changed since it was loaded into the corpus, and loading it again would "
                    "count its text twice; load the corpus anew with --replace, or rename the file if its "
                    "text is all new",
                )
            chosen = self._format(source, given)
            if chosen is None:
                self.skipped.append(source.name)
                continue
            if self.raw_only and chosen not in loaders.RAW:
                return
            if chosen in loaders.LABELLED_XML:
                _check_language(source, chosen, self.options)
            source.on_read = self.advance
            yield Origin(source.name, source.filename.stem)
            try:
                yield from loaders.loader(chosen).read(source, self.options)
            except xml.IllFormed as error:
                yield Rejected(error.line, f"{error.cause}, so the rest of the file cannot be read")
            self.loaded.append((name, chosen, source.digest()))
            self.read_with[source.digest()] = self._settings(source, chosen in _KEYED)
            digests.add(source.digest())
            openings.add(source.opening)
        if self.loaded and not self.raw_only:
            for key_name, line, text in self.options.keys.unused():
                yield Origin(key_name, "")
                yield Rejected(line, "a key line with no instance", text, malformed=False)

    def stored_name(self, name: str) -> str:
        """What the table `sources` calls a source."""
        return str(Path(name).resolve()) if self._is_file(name) else name

    def _is_file(self, name: str) -> bool:
        return name != "stdin" and name not in self._tables

    @cached_property
    def _tables(self) -> set[str]:
        return {given.name for given in self.paths if isinstance(given, MemoryTable)}

    def _is_database(self, source: Source, name: str) -> bool:
        """Whether a file in a folder is the database, or holds its work in progress."""
        return not source.named and self.database is not None and scratch.belongs(Path(name), self.database)

    def _settings(self, source: Source, keyed: bool) -> Settings:
        path = self.options.keys.path(source) if keyed else None
        if path and path not in self._keys:
            self._keys[path] = digest_of(path)
        return self.settings | ({"key": self._keys[path]} if path else {})

    def _sources(self) -> Iterator[tuple[Source, Input]]:
        for path in self.paths:
            if isinstance(path, MemoryTable):
                yield path.source(), path
            else:
                yield from ((source, path) for source in sources([path], self.encoding, self.skipped))

    def _format(self, source: Source, given: Input) -> str | None:
        """The format of a file that is, or is inside, the path `given`. None means that it is skipped."""
        if not source.head.strip():
            return None
        if isinstance(given, MemoryTable):
            return self.input_format or given.format
        chosen = self.input_format or _recognised(source)
        if self.options.text_column and not self.input_format and chosen in ("text", "treetagger"):
            chosen = "table" if source.named else chosen
        if chosen in loaders.TABLES:
            columns = table.columns(source, texts.text_columns(self.options))
            chosen = "labels" if labels.has_labels(columns) else "table"
        if not source.named:
            return None if chosen is None or self._is_stray(source, chosen, given) else chosen
        if chosen is None and source.head.startswith(b"PK\3\4"):
            raise InputError(source.name, None, "unpack this zip file, or save this spreadsheet as CSV")
        if chosen is None:
            formats = ", ".join(loaders.FORMATS)
            raise InputError(
                source.name, None, f"cannot tell the format; name it with --input-format ({formats})"
            )
        return chosen

    def _is_stray(self, source: Source, chosen: str, given: str | Path) -> bool:
        """Whether a file in a folder is a key or a note beside a labelled corpus, or a table beside texts."""
        if chosen in loaders.LABELLED_XML:
            return not loaders.loader(chosen).sniff(source)
        if self.input_format or str(given) == "-":
            return False
        if given not in self._labelled:
            markup = (other for other in sources([given], self.encoding) if b"<" in other.head[:64])
            self._labelled[given] = any(_recognised(other) in loaders.LABELLED_XML for other in markup)
        names = texts.text_columns(self.options)
        if chosen == "table" and not set(names) & set(table.columns(source, names)):
            if not self.raw_only:
                log.warning("%s has no text column that vsdb knows; --text-column names one.", source.name)
            return True
        return self._labelled[given]


def _check_language(source: Source, chosen: str, options: Options) -> None:
    """Refuse a file that declares another language than the default. The user's own word overrules it."""
    declared = _DECLARED.search(source.sample)
    code = "en" if chosen == "semcor" else _LANGUAGES.get(declared[1].lower() if declared else "")
    if code and code != options.lang:
        if not options.lang_given:
            raise InputError(
                source.name, None, f"it says that its language is {code!r}; load it with --lang {code}"
            )
        log.warning("%s says that its language is %r, and is loaded as %r.", source.name, code, options.lang)


def _recognised(source: Source) -> str | None:
    try:
        return loaders.recognise(source)
    except InputError:
        if b"\0" in source.head or source.head.startswith(b"%PDF"):  # not text in any encoding
            return None
        raise
