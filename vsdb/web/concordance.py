"""CQL queries: their lines and frequency lists, and the tags to build them from."""

from __future__ import annotations

from typing import Any

from flask import Blueprint, Response, g, render_template, request

from vsdb import Result
from vsdb.web.context import corpus, db, download, number, shown, text

pages = Blueprint("concordance", __name__)
LINES = 50
GROUPS = 200
VALUES = 60  # of each attribute
_CONTEXT = 12


def _keys(name: str) -> list[str]:
    return [key.strip() for key in (text(name) or "").split(",") if key.strip()]


def _result(limit: int | None, offset: int = 0) -> Result:
    """The frequency list or the lines that the address asks for."""
    only = {key: value for key, _, value in (pair.partition("=") for pair in request.args.getlist("only"))}
    scope: dict[str, Any] = {"corpus": corpus(), "only": only, "limit": limit}
    if group := _keys("group"):
        return db().frequencies(request.args["q"], group, show_tokens=True, **scope)
    context = None if text("sentences") else _CONTEXT
    return db().search(
        request.args["q"],
        context=context,
        sort=_keys("sort"),
        sample=number("sample"),
        offset=offset,
        **scope,
    )


@pages.get("/search")
def search() -> tuple[str, int]:
    found, rows, page = None, [], max(number("page") or 1, 1)
    if text("q") and g.corpora:
        with shown():
            found = _result(GROUPS + 1) if _keys("group") else _result(LINES + 1, (page - 1) * LINES)
            rows = found.to_dicts()
    size = GROUPS if _keys("group") else LINES
    return render_template(
        "search.html", found=found, rows=rows[:size], more=len(rows) > size, page=page, size=size,
        keys=list(dict.fromkeys(_keys("group"))),
    ), 400 if "error" in g else 200  # fmt: skip


@pages.get("/search/export")
def export() -> Response:
    return download(_result(None), "frequencies" if _keys("group") else "concordance")


@pages.get("/search/tags")
def tags() -> str:
    rows = db().attributes(corpus=corpus()).to_dicts() if g.corpora else []
    return render_template("tags.html", rows=rows, most=VALUES)
