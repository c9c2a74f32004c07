"""Stored runs and their reports."""

from __future__ import annotations

from flask import Blueprint, Response, abort, render_template, request

from vsdb.web.context import db, download, text, whole
from vsdb.web.guards import REPORT_POLICY

pages = Blueprint("runs", __name__)


@pages.get("/runs")
def listing() -> str:
    found = db().runs(text("corpus")).to_dicts() if db().store.path.exists() else []
    return render_template("runs.html", runs=found[::-1])


@pages.get("/runs/<int:run_id>")
def run(run_id: int) -> str:
    found = next((row for row in db().runs().to_dicts() if row["run_id"] == run_id), None)
    if not found:
        abort(404, f"There is no run {run_id}.")
    recipe = db().sql("SELECT settings, protocol, used, seed, versions FROM runs WHERE run_id = ?", [run_id])
    tables = {}
    if found["kind"] == "evaluation":
        tables = {
            "Scores": db().scores([run_id]),
            "Confidence beside accuracy": db().calibration(run_id),
            "By lemma": db().lemma_scores(run_id),
        }
    return render_template("run.html", run=found, recipe=recipe.to_dicts()[0], tables=tables)


@pages.get("/runs/predictions")
def predictions() -> Response:
    return download(db().predictions(whole("run", request.args["run"])), "predictions")


@pages.get("/runs/report")
def report() -> Response:
    page = db().report([whole("run", run_id) for run_id in request.args.getlist("run")])
    return Response(page, headers={"Content-Security-Policy": REPORT_POLICY})
