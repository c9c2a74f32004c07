"""Word vectors, stored features, and training the per-lemma classifiers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from vsdb.api.base import Api
from vsdb.arguments import several
from vsdb.errors import VsdbError, unknown
from vsdb.queries import sql
from vsdb.result import Result


class ClassifiersApi(Api):
    def train_embeddings(
        self,
        corpus: str,
        name: str | None = None,
        *,
        dimensions: int = 50,
        min_count: int = 3,
        window: int = 5,
        epochs: int = 5,
        sample: int | None = None,
        without_test: bool = False,
        without_runs: Sequence[int] = (),
        seed: int = 0,
        workers: int = 1,
        replace: bool = False,
    ) -> Result:
        """Train skip-gram vectors on a corpus's forms, and store them as `name`, by default the corpus's.

        `sample` takes so many tokens, in whole sentences chosen by `seed`. `without_test` leaves out the
        sentences of the corpus's own test part, and `without_runs` those that these runs answered.
        One worker gives the same vectors every time; more are faster, and do not.
        """
        from vsdb.embeddings.sets import check_name
        from vsdb.embeddings.skipgram import SkipGram

        name = corpus if name is None else name
        settings = SkipGram(
            dimensions, min_count, window, epochs, sample, without_test, without_runs, seed, workers
        )
        check_name(self.store, name, replace)
        settings.train(self.store, corpus, name)
        return self.embeddings(name)

    def load_embeddings(
        self,
        source: str | Path,
        name: str | None = None,
        *,
        lang: str = "es",
        encoding: str | None = None,
        skip_bad: bool = False,
        replace: bool = False,
    ) -> Result:
        """Store word vectors as `name`, by default the source's.

        `source` is a word2vec file (text or binary, compressed or not), a fastText .vec file, a spaCy model's
        name or folder, or "spacy" for the model that tags `lang`.
        """
        from vsdb.embeddings import sets

        name = (Path(source).name.split(".")[0] or "vectors") if name is None else name
        sets.check_name(self.store, name, replace)
        if model := sets.spacy_source(str(source), lang):
            sets.load_spacy(self.store, model, name)
        else:
            sets.load_file(self.store, source, name, lang, encoding, skip_bad)
        return self.embeddings(name)

    def embeddings(self, name: str | None = None) -> Result:
        """The stored sets of word vectors, or the one named."""
        return self.store.query(sql("list_embeddings"), [name])

    def drop_embeddings(self, name: str) -> None:
        """Remove a set of word vectors. Refused while a stored model reads it."""
        from vsdb.embeddings.sets import delete, embedding_set

        with self.store.write():
            name = embedding_set(self.store, name).name
            for (model,) in self.store.rows(
                "SELECT model FROM models WHERE (settings ->> 'embeddings') = ?", [name]
            ):
                raise VsdbError(f"The model {model} reads {name}. Remove it first, with `vsdb models drop`.")
            delete(self.store, name)
        self.store.compact()

    def neighbours(self, word: str, name: str | None = None, limit: int = 10) -> Result:
        """The words nearest to `word` by cosine, in the set of vectors named, or the only one."""
        from vsdb.embeddings.sets import embedding_set

        with self.store.hold():
            name = embedding_set(self.store, name).name
            if not self.store.rows("FROM _vector_ids([?], ?)", [word, name]):
                raise VsdbError(f"The embeddings {name!r} have no vector for {word!r}.")
        return self.store.query("FROM neighbours(?, name := ?, n := ?)", [word, name, limit])

    def features(
        self,
        corpus: str,
        lemma: str | None = None,
        *,
        pos: str | None = None,
        hashed: int | None = None,
        best: int | None = None,
    ) -> Result:
        """Store the handcrafted features of a corpus's instances, parsing it if need be, and count them.

        With `lemma`, list the features of its instances instead: in so many buckets with `hashed`, and with
        `best`, so many of them by their ANOVA F-value over the senses with two or more examples.
        """
        from vsdb.wsd.methods.classifiers.listing import list_features

        return list_features(self.store, corpus, lemma, pos, hashed, best)

    def train(
        self,
        corpus: str,
        method: str = "svm",
        *,
        features: str = "handcrafted",
        embeddings: str | None = None,
        settings: Mapping[str, Any] | None = None,
        name: str | None = None,
        pos: str | None = None,
        words: str | Sequence[str] = (),
        lexicon: str | None = None,
        without_test: bool = False,
        seed: int = 0,
    ) -> Result:
        """Fit a classifier for each labelled lemma of a corpus, and store them as the model `name`.

        `method` is svm, logreg, nb, tree or mlp, and `features` handcrafted, embeddings or combined.
        `settings` are the method's others, such as {"reduction": "hashed"}. `words` keeps to these lemmas.
        The name defaults to corpus-method-features. Training again replaces those lemmas' classifiers.
        """
        from vsdb.wsd.methods.classifiers.training import train

        settings = {"features": features, "embeddings": embeddings, **(settings or {})}
        lemmas = several(words)
        name = train(self.store, corpus, method, settings, name, pos, lemmas, lexicon, without_test, seed)
        return self.models(name)

    def models(self, name: str | None = None) -> Result:
        """The stored models, or the one named. `classifiers` counts the lemmas that have several senses."""
        return self.store.query(sql("list_models"), [name])

    def drop_model(self, name: str) -> None:
        """Remove a stored model."""
        with self.store.write():
            if not self.store.scalar("DELETE FROM _models WHERE model = ?", [name]):
                raise unknown("model", name, dict.fromkeys(self.models().column("model")))
        self.store.compact()
