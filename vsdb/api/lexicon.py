"""Resources, lexicons and senses."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from vsdb.api.base import Api
from vsdb.errors import unknown
from vsdb.lexicon import default_store, ensure_lexicon, store_with_lexicon
from vsdb.progress import log
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.store import Store

if TYPE_CHECKING:
    from vsdb.resources.catalogue import Resource

_CONTENT_TAGS = ("NOUN", "VERB", "ADJ", "ADV")


def _refresh(store: Store, lang: str) -> None:
    from vsdb.knowledge.discriminators import store_discriminators

    store_discriminators(store, lang)


class LexiconApi(Api):
    def fetch(self, *names: str) -> Result:
        """Get resources, and list them; with no names, list the catalogue. The database is not touched.

        A language's code stands for all that disambiguation needs in it: tagger, wordnet and encoders.
        """
        from vsdb import resources

        catalogue = resources.names()
        bundles = {resources.resource(name).lang or "": None for name in resources.names("tagger")}
        for name in names:
            if name not in catalogue and name not in bundles:
                raise unknown("resource", name, [*bundles, *catalogue])
        for name in names:
            if name in bundles:
                _fetch_language(name)
            else:
                resources.locate(name)
        rows = [
            (
                entry.name,
                entry.kind,
                entry.lang,
                entry.megabytes,
                entry.licence,
                entry.about,
                path and str(path),
            )
            for entry, path in ((resources.resource(name), resources.find(name)) for name in catalogue)
            if not names or entry.name in names or (path and any(_in_bundle(entry, name) for name in names))
        ]
        return Result(["name", "kind", "lang", "megabytes", "licence", "about", "path"], rows)

    def load_lexicon(
        self,
        lexicons: str | Path | Sequence[str | Path],
        *,
        lang: str | None = None,
        name: str | None = None,
        map: str | Path | None = None,
        encoding: str | None = None,
    ) -> Result:
        """Load lexicons from files or folders, or by name (wordnet, omw-es, ...), and list them.

        `lang` is for files that do not state theirs, and defaults to Spanish. `map` is a file or folder of maps
        from their sense ids to WordNet 3.0, which is loaded too if they link to it. Loading a file again
        replaces what it gave.
        """
        from vsdb.lexicon import loading

        given = [lexicons] if isinstance(lexicons, str | Path) else lexicons
        names = loading.load(self.store, given, _refresh, lang=lang, name=name, map=map, encoding=encoding)
        listed = self.lexicons()
        return Result(listed.columns, (row for row in listed if row[0] in names))

    def ensure_lexicon(self, lang: str = "es") -> None:
        """Load the default wordnet of a language, unless the database has a wordnet of it."""
        ensure_lexicon(self.store, lang, _refresh)

    def lexicons(self) -> Result:
        """The lexicons, with their sizes, and which is the default of each language."""
        return self.store.query(sql("list_lexicons"))

    def drop_lexicon(self, name: str) -> None:
        """Remove a lexicon. WordNet 3.0 stays as long as others link to it."""
        from vsdb.lexicon import loading

        loading.drop(self.store, name, _refresh)

    def senses(
        self,
        word: str,
        *,
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
        depth: int | None = None,
        limit: int | None = None,
    ) -> Result:
        """The senses of a word, with their glosses, examples and Sense Discriminators.

        `lang` defaults to that of `lexicon`, else to the first that has the word, Spanish before the others.
        `depth` is how many steps of a relation the discriminators reach, and `limit` how many a sense shows.
        A database with no lexicon of the language is left alone, and the default wordnet answers.
        """
        from vsdb.knowledge.discriminators import DEPTH, discriminators
        from vsdb.lexicon.lookup import examples_of, languages_of, senses_of

        if pos and pos.upper() not in _CONTENT_TAGS:
            raise unknown("part of speech", pos, _CONTENT_TAGS)
        tags = [pos.upper()] if pos else _CONTENT_TAGS
        for code in [lang] if lang else languages_of(self.store, lexicon):
            store = store_with_lexicon(self.store, code, lexicon)
            if found := senses_of(store, code, word, tags, lexicon):
                break
        else:
            found = []
        columns = [
            "lemma",
            "pos",
            "rank",
            "sense",
            "gloss",
            "synonyms",
            "examples",
            "synsets",
            "discriminators",
        ]
        if not found:
            log.info("The lexicon has no %r. Give the word as its lemma.", word)
            return Result(columns, [])
        with store.hold():
            sets = discriminators(store, code, found, DEPTH if depth is None else depth)
            examples = examples_of(store, code, found)
        rows = (
            (s.lemma, s.pos or None, s.rank, s.sense, s.gloss, list(s.synonyms), examples[s], list(s.synsets),
             sets.get((s.lemma, s.pos, s.sense), [])[:limit])
            for s in found
        )  # fmt: skip
        return Result(columns, rows)

    def hypernym_path(self, synset: str, *, lang: str = "es") -> Result:
        """The path from a synset up to the root, with the words and gloss of each step in `lang`, else in English."""
        from vsdb.lexicon.graph import hypernym_path

        store = store_with_lexicon(self.store, lang)
        return store.query(sql("described_synsets"), {"path": hypernym_path(store, synset), "lang": lang})


def _fetch_language(lang: str) -> None:
    from vsdb import resources
    from vsdb.neural.encoders import prepare_defaults

    resources.spacy_model(lang)
    default_store(lang)
    for name in resources.shared_bundle():
        resources.locate(name)
    prepare_defaults()


def _in_bundle(entry: Resource, lang: str) -> bool:
    from vsdb import resources

    own = entry.lang == lang and entry.kind != "corpus"
    return len(lang) == 2 and (own or entry.name in ("wordnet", "omw", *resources.shared_bundle()))
