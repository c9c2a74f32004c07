"""Loading, describing, checking and dropping corpora, and raw SQL."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vsdb import consent, corpora
from vsdb.api.base import Api
from vsdb.consent import Force
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.store import Parameters

if TYPE_CHECKING:
    from vsdb.reader import CorpusReader


class CorporaApi(Api):
    def load(
        self,
        paths: str | Path | Iterable[Any],
        corpus: str,
        *,
        lang: str | None = None,
        input_format: str | None = None,
        key: str | Path | None = None,
        map: str | Path | None = None,
        encoding: str | None = None,
        columns: Sequence[str] | None = None,
        text_column: str | None = None,
        role: str | None = None,
        skip_bad: bool = False,
        replace: bool = False,
        force: Force = False,
        tag: bool = True,
        retag: bool = False,
        processes: int | None = None,
        scheduler: str | None = None,
        shards: str | Path | None = None,
    ) -> Result:
        """Add files, folders, archives or a table to a corpus, in one transaction, and return what was added.

        A table is a pandas or Polars data frame, an Arrow table, a `Result`, a dictionary of columns or a list
        of dictionaries. It has the columns of a CSV file of texts or of labels. A list of strings is loaded as
        texts, with a notice, if some have several words and they are not like paths.
        One string is always a path.
        A file or a table that the corpus has already is skipped.

        `lang` is Spanish unless given.
        "-" is standard input, and the name of a corpus that `fetch` lists stands for its files. `key` holds
        the answers of a Senseval file, and `map` takes its sense ids to WordNet 3.0. A corpus with labels gets
        the `role` "evaluation", and others "search". With `replace`, the files take the place of the corpus's
        text. Labels stay wherever their sentence does, and losing any other label or model needs `force`.
        Raw text is tagged by `processes` local workers, or on the Dask cluster at `scheduler`,
        whose workers write to the shared folder `shards`; with `tag` false it is only tokenised.
        With `retag`, tagged text gets the tagger's parts of speech too, and keeps its own tags in `xpos`.

        >>> db.load({"text": ["Llueve en Vigo.", "Nieva en Soria."], "year": [2023, 2024]}, "tiempo")
        corpus  files  documents  sentences  tokens  instances  rejected
        ------  -----  ---------  ---------  ------  ---------  --------
        tiempo      1          2          2       8          0         0
        """
        from vsdb.ingest.inputs import inputs
        from vsdb.ingest.load import Load
        from vsdb.loaders.records import Options
        from vsdb.workers import Workers

        names = tuple(columns) if columns else None
        options = Options(
            lang or Options.lang, Path(key) if key else None, names, text_column, bool(lang), retag
        )
        sense_map = Path(map) if map else None
        load = Load(
            self.store,
            inputs(paths, options.lang),
            corpus,
            options,
            input_format,
            encoding,
            sense_map,
            role,
            skip_bad,
            replace,
            tag,
            force,
        )
        return load.run(Workers(self.store.shards(f"load {corpus}", shards), scheduler, processes))

    def sql(self, query: str, parameters: Parameters = None, *, write: bool = False) -> Result:
        """Run SQL. Without `write` it cannot change the database, and runs when its result is read.

        It can use the files that it names in full. Stored views and macros can use no others.

        >>> db.sql("SELECT form FROM tokens WHERE corpus = ? AND pos = 'ADJ' ORDER BY form", ["noticias"]).rows
        [('anual',), ('central',)]
        """
        return self.store.user_sql(query, parameters, write)

    def reader(self, corpus: str, *, word: str = "form", tag: str = "pos") -> CorpusReader:
        """A corpus with the methods of an NLTK corpus reader, for NLTK's and gensim's tools.

        `word` is the column of `tokens` that gives the words: form, lemma or headword.
        `tag` is the one that gives the tags: pos, upos or xpos.

        >>> db.reader("noticias", word="lemma").tagged_sents()[0][:2]
        [('el', 'DET'), ('banco', 'NOUN')]
        """
        from vsdb.reader import CorpusReader

        return CorpusReader(self.store, corpus, word, tag)

    def info(self) -> Result:
        """What the database holds: a row for each corpus, lexicon, set of vectors and kind of model."""
        return self.store.query(sql("info"))

    def check(self) -> Result:
        """Test that the tables agree with each other: a row a check, with the number of rows that fail it."""
        from vsdb.store.checking import check

        return check(self.store)

    def losses(self, name: str) -> dict[str, int]:
        """How many labels and models dropping a corpus would remove, where that is any."""
        counts = self.store.rows(sql("corpus_losses"), [name])
        return {what: count for what, count in counts if count}

    def drop(self, name: str, *, force: Force = False) -> None:
        """Remove a corpus and all that derives from it, and shrink the file. Labels and models need `force`."""
        with self.store.write():
            corpora.find(self.store, name)
            consent.require(force, self.losses(name), f"Dropping {name!r}")
            corpora.delete(self.store, name)
        self.store.compact()
