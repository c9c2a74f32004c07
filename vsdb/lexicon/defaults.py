"""A language's default wordnet, in the user's store or in a ready-made one."""

from __future__ import annotations

import hashlib
from pathlib import Path

from vsdb import schema
from vsdb.lexicon.inventory import lexicons
from vsdb.progress import log
from vsdb.store import Store


def has_lexicon(store: Store, lang: str | None) -> bool:
    """Whether the database exists, and gives senses to words of the language, or of any."""
    return store.path.exists() and bool(lexicons(store, lang))


def ensure_lexicon(store: Store, lang: str) -> None:
    """Load the default wordnet of a language into a store that has no wordnet of it."""
    present = lexicons(store) if store.path.exists() else []
    if any(code == lang and kind == "wordnet" for _, code, kind in present):
        return
    from vsdb.lexicon import loading, storing

    if store.path.exists() and store.scalar("SELECT count(*) FROM lexicons"):
        loading.load(store, ["omw"], lang=lang)
        return
    ready = default_store(lang)  # copying it is quicker than loading
    with store.write(create=True):
        storing.copy_lexicons(ready, store)


def default_store(lang: str) -> Store:
    """A database in the user's cache with the default wordnet of a language, built on first use."""
    from filelock import FileLock

    from vsdb.lexicon.naming import checked_language

    lang = checked_language(lang)
    if not _default_path(lang).exists():
        _default_path(lang).parent.mkdir(parents=True, exist_ok=True)
        with FileLock(_default_path(lang).parent / "build.lock"):
            if not _default_path(lang).exists():
                _build(lang)
    return Store(_default_path(lang))


def store_with_lexicon(store: Store, lang: str, lexicon: str | None = None) -> Store:
    """`store`, if it has a lexicon of the language or one is named; else the default store."""
    return store if lexicon or has_lexicon(store, lang) else default_store(lang)


def _default_path(lang: str) -> Path:
    """The name changes with the schema, and when a newer release of the wordnet has been fetched."""
    from vsdb import resources

    fetched = [name for name in resources.names("lexicon", lang) if ":" in name and resources.find(name)]
    digest = hashlib.sha256(f"{schema.script()}{fetched}".encode()).hexdigest()[:12]
    return resources.cache_folder() / "stores" / f"{lang}-{digest}.duckdb"


def _build(lang: str) -> None:
    from vsdb.lexicon.loading import load

    log.info("Building the default lexicon for %s. This is done once.", lang)
    folder = _default_path(lang).parent
    for stale in folder.glob(f"{lang}-*"):
        stale.unlink()
    draft = folder / f"{lang}-draft"
    load(Store(draft), ["omw"], lang=lang)
    draft.replace(_default_path(lang))
