"""Labelling one word's occurrences with the keyboard."""

from __future__ import annotations

from flask import Blueprint, Response, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from vsdb.web.context import corpus, db, download, here, lexicons, text, whole
from vsdb.web.words import find

pages = Blueprint("labelling", __name__)
KEYS = "1234567890abcdefhijklmopqrtvwxyz"  # g, n, s and u have other jobs
_SKIPS = 500  # that an address remembers


def _place(written: str) -> tuple[int, int]:
    sentence_id, _, position = written.partition(".")
    return whole("The sentence", sentence_id), whole("The position", position)


@pages.get("/label")
def ask() -> ResponseReturnValue:
    asked = text("word")
    uses, use = find(asked) if asked else ([], None)
    if not use:
        like = db().suggestions(asked, corpus=corpus()) if asked and g.corpora else []
        recent = db().labels(corpus=text("corpus"), limit=20).to_dicts() if g.corpora else []
        return render_template("labels.html", word=asked, like=like, recent=recent), 404 if asked else 200
    skipped = request.args.getlist("skip")[-_SKIPS:]
    queue = db().least_sure(
        use["word"],
        corpus=corpus(),
        pos=use["pos"],
        lexicon=text("lexicon"),
        skip=set(map(_place, skipped)),
        limit=4,
    )
    return render_template(
        "label.html", word=use["word"], uses=uses, use=use, queue=queue.to_dicts(), waiting=queue.waiting,
        senses=queue.senses.to_dicts(), keys=KEYS, skipped=skipped, lexicons=lexicons(),
        recent=db().labels(use["word"], corpus=corpus(), pos=use["pos"], limit=5).to_dicts(),
    )  # fmt: skip


@pages.post("/label")
def give() -> ResponseReturnValue:
    db().label(
        request.args["word"], *_place(request.form["place"]), request.form["sense"],
        corpus=corpus(), pos=text("pos"), lexicon=text("lexicon"),
    )  # fmt: skip
    return redirect(here(".ask"), 303)


@pages.post("/label/undo")
def undo() -> ResponseReturnValue:
    db().undo_labels(ids=[request.form["id"]])
    return redirect(here(".ask"), 303)


@pages.get("/label/export")
def export() -> Response:
    return download(db().export_labels(text("word"), corpus=text("corpus"), pos=text("pos")), "labels")
