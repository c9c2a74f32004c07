"""Choosing the files of a load, and the loader of each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from vsdb import loaders
from vsdb.errors import InputError
from vsdb.ingest.completing import Event, Origin
from vsdb.loaders import labels, table, texts, xml
from vsdb.loaders.records import Options, Rejected
from vsdb.loaders.sources import Source, sources
from vsdb.progress import log

_DECLARED = re.compile(r"""<(?:corpus|article)\s[^<>]{0,500}?\bla?ng=["'](\w+)""")
_LANGUAGES = {
    name: names[0]
    for names in (("es", "sp", "spa", "spanish"), ("en", "eng", "english"), ("ca", "cat", "catalan"))
    for name in names
}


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
    _labelled: dict[str | Path, bool] = field(default_factory=dict)  # which folders hold a labelled corpus

    def events(self) -> Iterator[Event]:
        """The records of each new file, after its `Origin`."""
        digests, names = set(self.known), set(self.known.values())
        openings = {digest.partition(":")[0] for digest in digests}
        key = self.options.key and self.options.key.resolve()
        for source, given in self._sources():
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
            digests.add(source.digest())
            openings.add(source.opening)
        if self.loaded and not self.raw_only:
            for key_name, line, text in self.options.keys.unused():
                yield Origin(key_name, "")
                yield Rejected(line, "a key line with no instance", text, malformed=False)

    def _sources(self) -> Iterator[tuple[Source, str | Path]]:
        for path in self.paths:
            yield from ((source, path) for source in sources([path], self.encoding, self.skipped))

    def _format(self, source: Source, given: str | Path) -> str | None:
        """The format of a file that is, or is inside, the path `given`. None means that it is skipped."""
        if not source.head.strip():
            return None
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
