"""A pasted text with its senses marked, and the way up the wordnet from each."""

from __future__ import annotations

from flask import Blueprint, g, render_template, request

from vsdb import VsdbError
from vsdb.web.context import db, language, lexicons, shown, text
from vsdb.wsd.registry import METHODS

pages = Blueprint("reading", __name__)
MAX_TEXT = 20_000  # characters


@pages.route("/text", methods=["GET", "POST"])  # POST is for a text too long for an address
def read() -> tuple[str, int]:
    pasted, words = request.values.get("text", "").replace("\r\n", "\n"), None
    if pasted.strip():
        with shown():
            if len(pasted) > MAX_TEXT:
                raise VsdbError(
                    f"This page takes {MAX_TEXT:,} characters. For more, run `vsdb disambiguate`."
                )
            words = db().disambiguate(
                pasted, text("method") or "auto", lang=language(), lexicon=text("lexicon"), explain=True
            ).to_dicts()  # fmt: skip
    page = render_template(
        "text.html", pasted=pasted, words=words, methods=METHODS, lexicons=lexicons(), most=MAX_TEXT
    )
    return page, 400 if "error" in g else 200


@pages.get("/synset")
def synset() -> tuple[str, int]:
    path = db().hypernym_path(request.args["id"], lang=language()).to_dicts()
    return render_template("synset.html", path=path), 200 if path else 404
