"""The SQL console."""

from __future__ import annotations

from flask import Blueprint, g, render_template

from vsdb.api.browsing import ROWS, SECONDS
from vsdb.web.context import db, shown, text

pages = Blueprint("console", __name__)


@pages.get("/sql")
def ask() -> tuple[str, int]:
    found, names = None, []
    if db().store.path.exists():
        names = db().store.cached("public names", lambda: db().schema().to_dicts())
        if query := text("q"):
            with shown():
                found = db().guarded_sql(query)
    page = render_template("sql.html", found=found, names=names, seconds=SECONDS, most=ROWS)
    return page, 400 if "error" in g else 200
