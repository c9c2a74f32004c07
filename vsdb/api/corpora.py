"""Loading, describing, checking and dropping corpora, and raw SQL."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from vsdb import consent, corpora
from vsdb.api.base import Api
from vsdb.consent import Force
from vsdb.queries import sql
from vsdb.result import Result
from vsdb.store import Parameters


class CorporaApi(Api):
    def load(
        self,
        paths: str | Path | Sequence[str | Path],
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
        """Add files, folders or archives to a corpus, in one transaction, and return what was added.

        `lang` is Spanish unless given.
        "-" is standard input, and the name of a corpus that `fetch` lists stands for its files. `key` holds
        the answers of a Senseval file, and `map` takes its sense ids to WordNet 3.0. A corpus with labels gets
        the `role` "evaluation", and others "search". With `replace`, the files take the place of the corpus's
        text. Labels stay wherever their sentence does, and losing any other label or model needs `force`.
        Raw text is tagged by `processes` local workers, or on the Dask cluster at `scheduler`,
        whose workers write to the shared folder `shards`; with `tag` false it is only tokenised.
        With `retag`, tagged text gets the tagger's parts of speech too, and keeps its own tags in `xpos`.
        """
        from vsdb.ingest.load import Load
        from vsdb.loaders.records import Options
        from vsdb.workers import Workers

        given = [paths] if isinstance(paths, str | Path) else list(paths)
        names = tuple(columns) if columns else None
        options = Options(
            lang or Options.lang, Path(key) if key else None, names, text_column, bool(lang), retag
        )
        sense_map = Path(map) if map else None
        located = [_located(path, options.lang) for path in given]
        load = Load(
            self.store,
            located,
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
        """
        return self.store.user_sql(query, parameters, write)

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


def _located(path: str | Path, lang: str) -> str | Path:
    """The path, or the files of the catalogue's corpus of that name."""
    if path == "-" or Path(path).expanduser().exists():
        return path if path == "-" else Path(path).expanduser()
    from vsdb import resources

    return resources.locate_corpus(str(path), lang) if str(path) in resources.names("corpus") else path
