"""Resources, lexicons and senses."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from vsdb.api.base import Api
from vsdb.errors import unknown
from vsdb.languages.tagsets import CONTENT
from vsdb.lexicon import default_store, ensure_lexicon, has_lexicon, store_with_lexicon
from vsdb.lexicon.inventory import DEFAULT_LANG
from vsdb.queries import sql
from vsdb.result import Result

if TYPE_CHECKING:
    import networkx

_SENSE_COLUMNS = (
    "lemma",
    "pos",
    "rank",
    "sense",
    "gloss",
    "synonyms",
    "examples",
    "discriminators",
    "synsets",
    "lexicon",
)


class LexiconApi(Api):
    def fetch(self, *names: str) -> Result:
        """Get resources, and list them; with no names, list the catalogue. The database is not touched.

        A language's code stands for all that disambiguation needs in it: tagger, wordnet and encoders.
        """
        from vsdb import resources

        langs = dict.fromkeys(str(resources.resource(name).lang) for name in resources.names("tagger"))
        valid = [*langs, *(f"omw-{lang}" for lang in langs), *resources.names()]
        for name in names:
            if name not in valid:
                raise unknown("resource", name, valid)
        fetched = [each for name in names for each in _fetch(name, bundle=name in langs)]
        columns = ["name", "kind", "lang", "megabytes", "licence", "about"]
        rows = (
            [*(getattr(resources.resource(name), column) for column in columns), path and str(path)]
            for name, path in {name: resources.find(name) for name in fetched or resources.names()}.items()
        )
        return Result([*columns, "path"], rows)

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

        `lang` is for files that do not state theirs, and defaults to Spanish. `map` is a file or folder of
        maps from their sense ids to WordNet 3.0, which is loaded too if they link to it. Loading a file
        again replaces what it gave.
        """
        from vsdb.lexicon import loading

        given = [lexicons] if isinstance(lexicons, str | Path) else lexicons
        names = loading.load(self.store, given, lang=lang, name=name, map=map, encoding=encoding)
        listed = self.lexicons()
        return Result(listed.columns, (row for row in listed if row[0] in names))

    def ensure_lexicon(self, lang: str = "es") -> None:
        """Load the default wordnet of a language, unless the database has a wordnet of it."""
        ensure_lexicon(self.store, lang)

    def lexicons(self) -> Result:
        """The lexicons, with their sizes, and which is the default of each language."""
        return self.store.query(sql("list_lexicons"))

    def drop_lexicon(self, name: str) -> None:
        """Remove a lexicon. WordNet 3.0 stays as long as others link to it."""
        from vsdb.lexicon import loading

        loading.drop(self.store, name)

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

        Unless `lexicon` or `lang` is given, the first lexicon that has the word answers: Spanish ones first,
        and a language's default before its others. `depth` is how many steps of a relation the discriminators
        reach, and `limit` how many a sense shows. Where there is no lexicon, the default wordnet answers.

        >>> db.senses("banco").column("gloss")
        ['Entidad de crédito', 'Asiento largo']
        """
        from vsdb.lexicon.discriminators import DEPTH, checked_depth, discriminators
        from vsdb.lexicon.lookup import examples_of, look_up

        if pos and pos.upper() not in CONTENT:
            raise unknown("part of speech", pos, CONTENT)
        depth = checked_depth(DEPTH if depth is None else depth)
        store = (
            self.store if lexicon or has_lexicon(self.store, lang) else default_store(lang or DEFAULT_LANG)
        )
        with store.hold():
            found = look_up(store, word, [pos.upper()] if pos else CONTENT, lang, lexicon)
            if found is None:
                return Result(_SENSE_COLUMNS, [])
            lexicon, lang, senses = found
            sets = discriminators(store, lang, senses, depth)
            examples = examples_of(store, lang, senses)
        records = (
            vars(sense)
            | {
                "lexicon": lexicon,
                "pos": sense.pos or None,
                "synonyms": list(sense.synonyms),
                "synsets": list(sense.synsets),
                "examples": examples[sense],
                "discriminators": sets.get((sense.lemma, sense.pos, sense.sense), [])[:limit],
            }
            for sense in senses
        )
        return Result(_SENSE_COLUMNS, ([record[name] for name in _SENSE_COLUMNS] for record in records))

    def graph(self) -> networkx.MultiDiGraph:
        """The wordnet graph, frozen: a node a synset, and an edge a relation, whose name is its key."""
        from vsdb.lexicon.graph import graph

        return graph(self.store)

    def hypernym_path(self, synset: str, *, lang: str = "es") -> Result:
        """The path from a synset up to the root, with words and glosses in `lang`, else in English."""
        from vsdb.lexicon.graph import hypernym_path

        store = store_with_lexicon(self.store, lang)
        return store.query(sql("described_synsets"), {"path": hypernym_path(store, synset), "lang": lang})


def _fetch(name: str, bundle: bool) -> list[str]:
    """Get what a name stands for, and return the names of those resources."""
    from vsdb import resources

    if name in resources.names():
        resources.locate(name)
        return [name]
    lang = name.removeprefix("omw-")
    resources.locate("wordnet")
    fetched = ["wordnet", resources.omw_release(lang)]
    if bundle:
        from vsdb.wsd.methods.auto import encoder_pair

        default_store(lang)
        encoder_pair.prepare_defaults()
        resources.spacy_model(lang)
        defaults = [model.partition("@")[0] for model in vars(encoder_pair.Encoders()).values()]
        fetched += [each for each in resources.names("tagger", lang) if resources.find(each)]
        fetched += [each for each in resources.names("encoder") if resources.resource(each).hub in defaults]
    return fetched
