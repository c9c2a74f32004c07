"""Loading lexicons, by name or from files."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from vsdb import resources
from vsdb.errors import VsdbError
from vsdb.lexicon import naming, storing
from vsdb.lexicon.inventory import DEFAULT_LANG
from vsdb.lexicon.linking import Linker
from vsdb.loaders.lexicons import read_path, wndb
from vsdb.loaders.lexicons.parts import LANGUAGES, Part
from vsdb.progress import log, progress
from vsdb.store import Store

# Called inside the write, for each language that changed, to rebuild what other parts derive from lexicons.
Refresh = Callable[[Store, str], None]
_OMW = re.compile(r"omw(?:-([a-z]{2,3}))?(?:[:-](1\.4|2\.0))?")


def load(
    store: Store,
    given: Sequence[str | Path],
    refresh: Refresh | None = None,
    *,
    lang: str | None = None,
    name: str | None = None,
    map: str | Path | None = None,
    encoding: str | None = None,
) -> list[str]:
    """Load lexicons in one transaction, with WordNet 3.0 if they link to it. Returns their names."""
    if not given or (name is not None and not name.strip()):
        raise VsdbError("The --name is empty." if given else "Name a lexicon to load, or its files.")
    lang = naming.checked_language(lang) if lang else None
    stored = storing.wordnet_synsets(store)
    with progress("Loading lexicons") as advance:
        parts = [part for each in dict.fromkeys(given) for part in _parts(each, lang, encoding)]
        naming.settle_load(parts, name)
        names = list(dict.fromkeys(part.name for part in parts))
        princeton = [part for part in parts if part.source == wndb.ORIGIN][:1]
        parts = [part for part in parts if part.source != wndb.ORIGIN]

        def wordnet() -> set[str]:
            if not princeton and not stored:
                princeton.append(wndb.read(resources.locate("wordnet")))
            return {synset.synset for synset in princeton[0].synsets} if princeton else stored

        linker = Linker(resources.sense_map(map), wordnet)
        for part in parts:
            linker.link(part)
            advance(len(part.entries))
        with store.write(create=True):
            for changed in sorted(storing.store_parts(store, [*princeton, *parts], named=name is not None)):
                if refresh:
                    refresh(store, changed)
    return names


def drop(store: Store, name: str, refresh: Refresh) -> None:
    """Remove a lexicon, and give its space back."""
    with store.write():
        for changed in sorted(storing.drop_lexicon(store, name)):
            refresh(store, changed)
    store.compact()


def _parts(given: str | Path, lang: str | None, encoding: str | None) -> list[Part]:
    if str(given) == "-" or Path(given).exists():
        return naming.settle_path(read_path(given, encoding), Path(given), lang)
    if str(given) == wndb.NAME:
        english = wndb.read(resources.locate("wordnet"))
        return [english, *(_omw(lang, None) if lang not in (None, "en") else ())]
    if omw := _OMW.fullmatch(str(given)):
        return _omw(naming.checked_language(omw[1] or lang or DEFAULT_LANG), omw[2])
    raise VsdbError(
        f"There is no file or lexicon {str(given)!r}. The names are wordnet, and omw-es, omw-ca and so on."
    )


def _omw(lang: str | None, version: str | None) -> list[Part]:
    if lang == "en":
        return [wndb.read(resources.locate("wordnet"))]
    parts = read_path(omw_path(str(lang), version))
    for part in parts:
        part.name = f"omw-{lang}"
        part.digest = part.name  # so that one release replaces another
    return parts


def omw_path(lang: str, version: str | None = None) -> Path:
    """A language's wordnet in the Open Multilingual Wordnet: release 2.0 if it can be had, else 1.4."""
    newer = f"omw-{lang}:2.0"
    if version == "2.0":
        return resources.locate(newer)
    if version is None and newer in resources.names("lexicon"):
        try:
            return resources.locate(newer)
        except resources.Unavailable:
            log.info("%s cannot be fetched, so the smaller wordnet of OMW 1.4 is used.", newer)
    codes = [three for three, two in LANGUAGES.items() if two == lang]
    files = [file for code in codes for file in resources.locate("omw").glob(f"*/wn-data-{code}.tab")]
    if not files:
        raise VsdbError(
            f"The Open Multilingual Wordnet has no language {lang!r}. Load a lexicon from its files."
        )
    return max(files, key=lambda file: file.stat().st_size)
