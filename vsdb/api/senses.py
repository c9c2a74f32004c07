"""Disambiguating text and corpora, and evaluating methods."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from vsdb import corpora
from vsdb.api.base import Api
from vsdb.arguments import several
from vsdb.errors import VsdbError
from vsdb.evaluation import stored_runs
from vsdb.evaluation.outputs import outputs
from vsdb.result import Result
from vsdb.wsd.sizes import BATCH_SIZE


class SensesApi(Api):
    def disambiguate(
        self,
        text: str | Iterable[str | None],
        method: str = "auto",
        *,
        lang: str | None = None,
        lexicon: str | None = None,
        words: str | Iterable[str] | None = None,
        min_confidence: float = 0.0,
        explain: bool = False,
        seed: int = 0,
        settings: Mapping[str, Any] | None = None,
    ) -> Result:
        """The sense of each content word of `text`, or only of the lemmas in `words`. Writes nothing.

        `text[start:end]` is the word. `sense` is None where the lexicon lacks the word, the method abstains,
        or the confidence is under `min_confidence`. `explain` adds the columns `candidates` and `evidence`.
        `lexicon` is a lexicon, or a labelled corpus whose senses to use; `settings` are the method's.
        `lang` defaults to that of `lexicon`, else to the database's only language, else to Spanish.

        `text` can also be a list, a Series or a dictionary of texts. Each is read apart from the others.
        A first column `text_id` then has its position from 0, or its key in a pandas Series or a dictionary.

        >>> texts = ["Llueve.", "El banco sube los tipos."]
        >>> found = db.disambiguate(texts, "first-sense", words="banco")
        >>> [(row["text_id"], row["start"], row["gloss"]) for row in found.to_dicts()]
        [(1, 3, 'Entidad de crédito')]
        """
        from vsdb.wsd import given_texts
        from vsdb.wsd.disambiguator import Disambiguator
        from vsdb.wsd.inventory import likely_language
        from vsdb.wsd.registry import Choice

        texts = given_texts.identified(text)
        lang = lang or likely_language(self.store, lexicon)
        engine = Disambiguator(
            self.store, lang, Choice(method, settings or {}), lexicon, min_confidence, seed
        )
        engine.use_default_lexicon_if_needed()
        return given_texts.disambiguate(engine, texts, several(words), explain, not isinstance(text, str))

    def tag_senses(
        self,
        corpus: str,
        words: str | Iterable[str] | None = None,
        sample: int | None = None,
        method: str = "auto",
        *,
        sentences: Iterable[int] | None = None,
        lexicon: str | None = None,
        min_confidence: float = 0.0,
        seed: int = 0,
        settings: Mapping[str, Any] | None = None,
        batch_size: int = BATCH_SIZE,
        processes: int | None = None,
        scheduler: str | None = None,
        shards: str | Path | None = None,
    ) -> int:
        """Sense-tag a stored corpus into `predictions`, and return the `run_id`.

        `words` keeps to these lemmas, `sentences` to these sentence ids, and `sample` to so many sentences
        (for each word). Calls with the same method and settings add to one run, and skip what it has,
        while the corpora, labels, lexicons and models stay the same. So an interrupted call resumes.
        `scheduler` is the address of a Dask scheduler, and `shards` a folder that its workers can see.

        >>> run_id = db.tag_senses("noticias", "banco", method="first-sense")
        >>> db.predictions(run_id).column("sense")
        ['1', '1']
        """
        from vsdb.wsd.disambiguator import Disambiguator
        from vsdb.wsd.registry import Choice
        from vsdb.wsd.sense_tagging import Pool, tag_corpus

        lang = corpora.find(self.store, corpus).lang
        engine = Disambiguator(
            self.store, lang, Choice(method, settings or {}), lexicon, min_confidence, seed
        )
        pool = Pool(batch_size, processes, scheduler, Path(shards) if shards else None)
        return tag_corpus(engine, corpus, pool, several(words), sample, sentences)

    def evaluate(
        self,
        corpus: str,
        methods: str | Iterable[str] = "auto",
        *,
        features: str | Iterable[str] | None = None,
        settings: Mapping[str, Any] | None = None,
        words: str | Iterable[str] | None = None,
        curve: bool | tuple[int, int] | None = None,
        report: str | Path | None = None,
        figures: str | Path | None = None,
        answers: str | Path | None = None,
        **protocol: Any,
    ) -> Result:
        """Score methods on a labelled corpus: a row for the baseline, then one a method. Each is a run.

        `settings` go to the methods that have them; a list of values gives a run for each, as `features`
        does. `curve` asks for learning curves, of 3 parts by 3 folds or of (parts, folds); a `report` has
        those of the supervised methods anyway. `figures` is a folder for its PNG and SVG files. `answers`
        is a Senseval answer file to write. The other keywords are options of `vsdb evaluate`: `pos`,
        `lexicon`, `folds`, `split`, `min_examples`, `max_examples`, `keep_rare`, `lemma_part`,
        `withhold_examples`, `min_confidence` and `seed`.

        >>> scores = db.evaluate("bancos", "first-sense")
        >>> scores.column("instances")[-1], scores.column("recall")[-1]
        (4, 0.75)
        """
        from vsdb.evaluation.curves import Curve
        from vsdb.evaluation.protocol import Protocol
        from vsdb.evaluation.running import evaluate
        from vsdb.wsd.registry import choices

        grid = ({"features": list(several(features))} if features else {}) | dict(settings or {})
        chosen = choices(several(methods), grid)
        if answers and len(chosen) != 1:
            raise VsdbError(
                "An answer file holds one method's answers. Evaluate one, or use `vsdb runs answers`."
            )
        shape = Curve(*curve) if isinstance(curve, tuple) else Curve() if curve else None
        if curve is None and (report or figures):
            shape = Curve(only_supervised=True)
        plan = Protocol(words=several(words), **protocol)
        with outputs(report, figures, answers) as files:
            run_ids = evaluate(self.store, corpus, chosen, plan, shape, unlabelled=bool(answers))
            files.write_answers(self.store, run_ids[-1])
            if report or figures:
                files.write_report(self.store, run_ids)
        return stored_runs.scores(self.store, run_ids)

    def label_statistics(
        self, corpus: str, *, words: str | Iterable[str] | None = None, **protocol: Any
    ) -> Result:
        """Table I of Cardellino and Alonso i Alemany: a labelled corpus's size, once filtered and split.

        The keywords are those of `evaluate`.
        """
        from vsdb.evaluation.experiment import prepare
        from vsdb.evaluation.protocol import Protocol
        from vsdb.evaluation.statistics import corpus_statistics

        protocol.setdefault("split", "auto")
        experiment = prepare(self.store, corpus, Protocol(words=several(words), **protocol))
        return Result(["statistic", "value"], corpus_statistics(experiment).items())
