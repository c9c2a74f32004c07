"""Loading lexicons, by name or from files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from vsdb import resources
from vsdb.errors import VsdbError
from vsdb.lexicon import naming, storing
from vsdb.lexicon.inventory import DEFAULT_LANG
from vsdb.lexicon.linking import Linker
from vsdb.loaders.lexicons import read_path, wndb
from vsdb.loaders.lexicons.parts import LANGUAGES, Part
from vsdb.progress import log, progress
from vsdb.queries import sql
from vsdb.store import Store

_OMW = re.compile(r"omw(?:-([a-z]{2,3}))?(?:[:-](1\.4|2\.0))?")


def load(
    store: Store,
    given: Sequence[str | Path],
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
    sense_map = resources.sense_map(map)
    parts = [part for each in dict.fromkeys(given) for part in _parts(each, lang, encoding)]
    parts = list({(part.digest, part.name, part.lang): part for part in parts}.values())
    naming.settle_load(parts, name)
    names = list(dict.fromkeys(part.name for part in parts))
    princeton = [part for part in parts if part.source == wndb.ORIGIN]
    parts = [part for part in parts if part.source != wndb.ORIGIN]

    def wordnet() -> set[str]:
        if not princeton and not stored:
            log.info("Loading WordNet 3.0 too, for its glosses and relations.")
            princeton.append(wndb.read(resources.locate("wordnet")))
        return {synset.synset for synset in princeton[0].synsets} if princeton else stored

    linker = Linker(sense_map, wordnet)
    for part in parts:
        linker.link(part)
    with progress("Storing senses") as advance, store.write(create=True):
        advance(sum(len(part.entries) for part in (*princeton, *parts)))
        labelled = store.arrow("FROM senses WHERE lemma IN (SELECT lemma FROM _own_labels)")
        storing.store_parts(store, [*princeton, *parts], named=name is not None)
        if len(labelled) and (renamed := store.scalar(sql("rename_labels"), before=labelled)):
            log.info("Labels that follow a renamed sense: %s.", f"{renamed:,}")
    return names


def drop(store: Store, name: str) -> None:
    """Remove a lexicon, and give its space back."""
    with store.write():
        storing.drop_lexicon(store, name)
    store.compact()


def _parts(given: str | Path, lang: str | None, encoding: str | None) -> list[Part]:
    path = Path(given).expanduser()
    if str(given) == "-" or path.exists():
        return naming.settle_path(read_path(path, encoding), path, lang)
    if str(given) == wndb.NAME:
        return [part for code in dict.fromkeys(["en", lang or "en"]) for part in _omw(code, None)]
    if omw := _OMW.fullmatch(str(given)):
        return _omw(naming.checked_language(omw[1] or lang or DEFAULT_LANG), omw[2])
    raise VsdbError(
        f"There is no file or lexicon {str(given)!r}. The names are wordnet, and omw-es, omw-ca and so on."
    )


def _omw(lang: str, version: str | None) -> list[Part]:
    """A language's wordnet in the Open Multilingual Wordnet."""
    if lang == "en":
        return [wndb.read(resources.locate("wordnet"))]
    codes = {two: three for three, two in LANGUAGES.items()}
    missing = VsdbError(
        f"The Open Multilingual Wordnet has no language {lang!r}. Load a lexicon from its files."
    )
    if lang not in codes:
        raise missing
    release = {"1.4": "omw", "2.0": f"omw-{lang}:2.0"}[version] if version else resources.omw_release(lang)
    path = resources.locate(release)
    if release == "omw":
        if not (files := list(path.glob(f"*/wn-data-{codes[lang]}.tab"))):
            raise missing
        path = max(files, key=lambda file: file.stat().st_size)
    parts = read_path(path)
    for part in parts:
        part.name = part.digest = f"omw-{lang}"  # so that one release replaces another
    return parts
