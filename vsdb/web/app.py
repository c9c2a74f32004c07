"""The Flask application, and how it shares the database: one request at a time, and open for no longer."""

from __future__ import annotations

import logging
import threading
from contextlib import ExitStack
from typing import Any

from flask import Flask, Response, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import serving
from werkzeug.exceptions import HTTPException

from vsdb import Database, StoreError, VsdbError
from vsdb.progress import log
from vsdb.web import concordance, console, context, guards, labelling, reading, runs, words
from vsdb.web.filters import FILTERS

PAGE_WAIT = 2.0  # seconds that a page waits for another program's lock
TURN_WAIT = 30.0  # and for the explorer's other requests
_MAX_BODY = 2 << 20


class _Warnings(logging.Handler):
    """Collects what the library would tell a terminal."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.thread, self.messages = threading.get_ident(), list[str]()

    def emit(self, record: logging.LogRecord) -> None:
        if threading.get_ident() == self.thread:
            self.messages.append(record.getMessage())


def create_app(db: Database) -> Flask:
    """The explorer of a database, which need not exist yet."""
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=_MAX_BODY, MAX_FORM_MEMORY_SIZE=_MAX_BODY)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(here=context.here, language=context.language, exports=context.EXPORTS)
    app.jinja_env.filters.update(FILTERS)
    turn, patience = threading.Lock(), db.store.wait

    def open_database() -> None:
        if request.endpoint in (None, "static"):
            return
        g.db, g.held, g.warnings = db, ExitStack(), _Warnings()
        if not turn.acquire(timeout=TURN_WAIT):
            raise StoreError("The explorer is still working on an earlier request, such as tagging a word.")
        g.held.callback(turn.release)
        db.store.wait = min(patience, PAGE_WAIT)
        if request.method == "GET" and request.blueprint != reading.pages.name:
            g.held.enter_context(db)  # one opening for a quick page; slow work leaves gaps for other programs
        g.corpora = []
        if db.store.path.exists():
            g.corpora = db.sql("FROM corpora ORDER BY role DESC, tokens DESC, corpus").to_dicts()
        log.addHandler(g.warnings)
        g.held.callback(log.removeHandler, g.warnings)
        if request.method == "POST":  # work that is done is worth waiting to store
            db.store.wait = patience

    app.before_request(guards.refuse_strangers)
    app.before_request(open_database)
    app.after_request(guards.add_headers)
    app.teardown_request(lambda error: g.pop("held", ExitStack()).close())
    app.url_defaults(_keep_corpus)
    app.context_processor(lambda: {"database": db.store.path})
    app.register_error_handler(VsdbError, _refused)
    app.register_error_handler(HTTPException, _failed)
    for module in (words, concordance, reading, labelling, runs, console):
        app.register_blueprint(module.pages)
    return app


def make_server(db: Database, port: int) -> serving.BaseWSGIServer:
    """A server on the loopback interface, already listening."""
    return serving.make_server(guards.HOST, port, create_app(db), threaded=True)


def _keep_corpus(endpoint: str, values: dict[str, Any]) -> None:
    """Every link stays in the corpus that was chosen."""
    if endpoint != "static":
        values.setdefault("corpus", request.args.get("corpus") or None)


def _refused(error: VsdbError) -> ResponseReturnValue:
    if not isinstance(error, StoreError):
        return render_template("error.html", title="That did not work", message=str(error)), 400
    page = render_template(
        "error.html", title="The database is not available", message=str(error), retry=True
    )
    return page, 503


def _failed(error: HTTPException) -> ResponseReturnValue:
    page = render_template("error.html", title=error.name, message=error.description)
    return Response(page, error.code)
