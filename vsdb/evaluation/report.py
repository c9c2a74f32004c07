"""One self-contained HTML page on some evaluations, built from what they stored."""

from __future__ import annotations

import base64
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
from matplotlib.figure import Figure

from vsdb.errors import VsdbError
from vsdb.evaluation import METRICS
from vsdb.evaluation.figures import Panels, Series, box_plots, learning_curves
from vsdb.evaluation.significance import compare
from vsdb.files import replacing
from vsdb.queries import sql
from vsdb.store import Store

_BOXES = "Each box holds a value a lemma: the median, the quartiles, and whiskers to 1.5 times their range."
_CURVES = (
    "Lines are the mean over lemmas; ribbons are the variance between a lemma's folds, either side of it."
)


@dataclass(frozen=True)
class _Run:
    row: dict[str, Any]  # of `runs` and `run_scores`, with the JSON decoded
    series: Series
    confusions: list[dict[str, Any]]

    @property
    def features(self) -> str | None:
        features: str | None = self.row["settings"].get("features")
        return features

    @property
    def embeddings(self) -> str | None:
        """The set of vectors that it read, whether the user named it or not."""
        if self.features in (None, "handcrafted"):
            return None
        return str(self.row["settings"].get("embeddings") or self.row["used"].get("embeddings"))

    def name(self, *without: str) -> str:
        """The method and the settings that the user gave, less those named."""
        pairs = (pair.partition("=") for pair in re.split(r" (?=\w+=)", self.row["variant"]) if pair)
        styles = {"features": "{1}", "embeddings": "({1})"}
        shown = [
            styles.get(key, "{0}={1}").format(key, value) for key, _, value in pairs if key not in without
        ]
        return " ".join([self.row["method"], *shown])


def build_report(store: Store, run_ids: Sequence[int], folder: Path | None = None) -> str:
    """The page. Runs are tested against the first. The figures also go to `folder`, as PNG and SVG."""
    with store.hold():
        runs = [_read(store, run_id) for run_id in dict.fromkeys(run_ids)]
        tests = [(run, compare(store, run.row["run_id"], runs[0].row["run_id"])) for run in runs[1:]]
    figures = []
    for name, title, caption, figure in _figures(runs):
        svg = _saved(figure, "svg")
        figures.append({"title": title, "caption": caption, "svg": base64.b64encode(svg).decode()})
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            for suffix, content in (("svg", svg), ("png", _saved(figure, "png"))):
                with replacing(folder / f"{name}.{suffix}") as draft:
                    draft.write_bytes(content)
    template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template).render(
        runs=runs,
        corpora=list(dict.fromkeys(run.row["corpus"] for run in runs)),
        metrics=METRICS,
        figures=figures,
        tests=[(run, rows) for run, rows in tests if rows],
    )


def _read(store: Store, run_id: int) -> _Run:
    rows = store.query(sql("scored_run"), [run_id]).to_dicts()
    if not rows:
        raise VsdbError(f"Run {run_id} answered only unlabelled instances, so there is nothing to report.")
    row = rows[0] | {name: json.loads(rows[0][name]) for name in ("settings", "protocol", "used", "versions")}
    lemmas = store.query("FROM lemma_scores WHERE run_id = ?", [run_id])
    curve = store.query("FROM learning_curves WHERE run_id = ?", [run_id]).to_dicts()
    confusions = store.query(sql("worst_confusions"), [run_id]).to_dicts()
    return _Run(row, Series({metric: lemmas.column(metric) for metric in METRICS}, curve), confusions)


def _panels(runs: Sequence[_Run], panel: Callable[[_Run], str], colour: Callable[[_Run], object]) -> Panels:
    panels: defaultdict[str, dict[str, Series]] = defaultdict(dict)
    several = len({run.row["corpus"] for run in runs}) > 1
    for run in runs:
        own = panels[" ".join(filter(None, [panel(run), run.row["corpus"] * several]))]
        name = str(colour(run))
        own[f"{name}, run {run.row['run_id']}" if name in own else name] = run.series
    return panels


def _figures(runs: Sequence[_Run]) -> Iterator[tuple[str, str, str, Figure]]:
    """Each figure that the runs allow: its file's name, its title, its caption and itself."""

    def classifier(run: _Run) -> str:
        return run.name("features", "embeddings")

    with_vectors = [run for run in runs if run.embeddings]
    first_set = with_vectors[0].embeddings if with_vectors else None
    by_features = [run for run in runs if run.features and run.embeddings in (None, first_set)]
    by_set = [run for run in with_vectors if run.features == "embeddings"] or with_vectors
    views = [
        ("representation", _panels(by_features, classifier, lambda run: run.features), first_set),
        ("embedding set", _panels(by_set, classifier, lambda run: run.embeddings), None),
    ]
    if not by_features or any(run.features is None for run in runs[1:]):
        views.append(("method", _panels(runs, lambda run: "", _Run.name), None))
    for what, panels, vectors in views:
        note, name = f" The vectors are the set {vectors}." if vectors else "", what.replace(" ", "-")
        if panels:
            yield f"scores-by-{name}", f"Scores by {what}", _BOXES + note, box_plots(panels)
        if curved := {title: own for title, own in panels.items() if any(s.curve for s in own.values())}:
            yield f"curves-by-{name}", f"Learning curves by {what}", _CURVES + note, learning_curves(curved)


def _saved(figure: Figure, suffix: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=suffix, dpi=150)
    return buffer.getvalue()
