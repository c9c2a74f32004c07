"""The front page, and the pages on a word."""

from __future__ import annotations

from typing import Any

from flask import Blueprint, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from vsdb.sketches.sense_sample import SAMPLE
from vsdb.web.context import corpus, db, here, language, lexicons, shown, text
from vsdb.wsd.registry import METHODS

pages = Blueprint("words", __name__)
_CONTENT = {"NOUN": "Nouns", "VERB": "Verbs", "ADJ": "Adjectives"}


@pages.get("/")
def home() -> str:
    held = db().info().to_dicts() if db().store.path.exists() else []
    common = {
        title: db().words(corpus=corpus(), pos=pos, limit=12).to_dicts()
        for pos, title in _CONTENT.items()
        if g.corpora
    }
    return render_template("home.html", held=held, common=common)


@pages.get("/word")
def word() -> ResponseReturnValue:
    asked = text("word")
    if not asked:
        return redirect(here(".home"))
    uses, use = find(asked)
    lemma, pos = (use["word"], use["pos"]) if use else (asked, None)
    senses = []
    if lexicons() and pos in (None, "ADV", *_CONTENT):
        lexicon = (
            text("lexicon") if text("lexicon") in lexicons() else None
        )  # a corpus's labels have no glosses
        senses = db().senses(lemma, lang=language(), pos=pos, lexicon=lexicon, limit=0).to_dicts()
    page = {"word": lemma, "uses": uses, "use": use, "senses": senses, "lexicons": lexicons()}
    if not use:
        like = db().suggestions(asked, corpus=corpus()) if g.corpora else []
        return render_template("word.html", like=like, **page), 200 if senses else 404
    return render_template("word.html", methods=METHODS, sample=SAMPLE, **page | _entry(use, senses))


def find(asked: str) -> tuple[list[dict[str, Any]], dict[str, Any] | None]:
    """A word's parts of speech, and the one that the address names, else the commonest."""
    uses = db().words(asked, corpus=corpus()).to_dicts() if g.corpora else []
    return uses, next((use for use in uses if use["pos"] == text("pos")), uses[0] if uses else None)


def _entry(use: dict[str, Any], senses: list[dict[str, Any]]) -> dict[str, Any]:
    """What the corpus says of a word. Senses come from stored runs alone, so that looking changes nothing."""
    lemma, scope = use["word"], {"corpus": corpus(), "pos": use["pos"]}
    runs = db().sense_runs(lemma, **scope)
    by_sense = bool(runs) and text("by") == "sense"
    shares, sketch = [], []
    if by_sense:
        shares = db().entry(lemma, runs=runs, **scope).to_dicts()
    else:
        shares = db().sense_shares(lemma, runs=runs, **scope).to_dicts() if runs else []
        sketch = db().sketch(lemma, relations=12, limit=8, **scope).to_dicts()
    listed = {sense["sense"]: sense for sense in senses}
    return {
        "senses": [listed.pop(share["sense"], {}) | {"found": share} for share in shares]
        + [*listed.values()],
        "shares": shares,
        "labelled": sorted(set(db().labels(lemma, **scope).column("corpus"))),
        "by_sense": by_sense,
        "sketch": sketch,
        "similar": db().similar(lemma, limit=12, **scope).to_dicts(),
        "patterns": db()
        .pattern_queries(db().patterns(lemma, corpus=corpus(), kind="basic", limit=12))
        .to_dicts(),
        "examples": [] if by_sense else db().examples(use["query"], corpus=corpus(), limit=3).to_dicts(),
    }


@pages.post("/word")
def tag() -> ResponseReturnValue:
    db().tag_word(
        request.args["word"],
        corpus=corpus(),
        pos=text("pos"),
        method=text("method") or "auto",
        lexicon=text("lexicon"),
    )
    if not db().sense_runs(request.args["word"], corpus=corpus(), pos=text("pos")):
        g.error = "The method gave no occurrence of this word a sense. Try another method."
        return word()
    return redirect(here(".word", lexicon=text("lexicon")), 303)


@pages.get("/diff")
def diff() -> str:
    rows = []
    if text("word") and text("other"):
        with shown():
            rows = db().diff(request.args["word"], text("other"), corpus=corpus(), pos=text("pos")).to_dicts()
    return render_template("diff.html", rows=rows)
