"""The figures of Cardellino and Alonso i Alemany: box plots over lemmas, and learning curves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from vsdb.evaluation import METRICS

_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#999999")  # Okabe and Ito's
_SIDES: dict[str, Literal["--", "-"]] = {"train": "--", "test": "-"}
_WIDTH = 10


@dataclass(frozen=True)
class Series:
    """What is drawn of one run."""

    metrics: Mapping[str, Sequence[float]]  # each metric, with a value a lemma
    curve: Sequence[Mapping[str, Any]]  # rows of `learning_curves`


Panels = Mapping[str, Mapping[str, Series]]  # a panel's title -> a colour's name -> the run


def box_plots(panels: Panels) -> Figure:
    """A panel a row; in each, the five metrics side by side, with a box for each run."""
    colours = _colours(panels)
    figure = Figure(figsize=(_WIDTH, 0.9 + 2.7 * len(panels)), layout="constrained")
    step = 0.8 / len(colours)
    for axes, own in _axes(figure, panels, columns=1):
        for index, (name, colour) in enumerate(colours.items()):
            if name in own:
                axes.boxplot(
                    [own[name].metrics[metric] for metric in METRICS],
                    positions=np.arange(len(METRICS)) - 0.4 + step * (index + 0.5),
                    widths=min(step * 0.8, 0.3),
                    patch_artist=True,
                    manage_ticks=False,
                    boxprops={"facecolor": colour, "linewidth": 0.8},
                    medianprops={"color": "black", "linewidth": 1.5},
                    flierprops={"marker": ".", "markersize": 3, "alpha": 0.5},
                )
        axes.set_xticks(range(len(METRICS)), [metric.replace("_", " ") for metric in METRICS])
        axes.set(xlim=(-0.5, len(METRICS) - 0.5), ylim=(-0.02, 1.02), ylabel="score of a lemma")
    _legend(figure, [Patch(color=colour, label=name) for name, colour in colours.items()])
    return figure


def learning_curves(panels: Panels) -> Figure:
    """Each run's cross-entropy on both sides, with its variance as a ribbon. Each panel has its own scale."""
    colours = _colours(panels)
    columns = min(len(panels), 2 if len(panels) == 4 else 3)
    figure = Figure(figsize=(_WIDTH, 0.9 + 3.2 * -(-len(panels) // columns)), layout="constrained")
    for axes, own in _axes(figure, panels, columns):
        for name, series in own.items():
            for side, style in _SIDES.items():
                points = [
                    (row["share"], row["mean"], row["variance"])
                    for row in series.curve
                    if row["side"] == side
                ]
                share, mean, variance = np.array(sorted(points)).reshape(-1, 3).T
                axes.plot(share, mean, style, color=colours[name], marker="o", markersize=4)
                low = np.maximum(mean - variance, 0)
                axes.fill_between(share, low, mean + variance, color=colours[name], alpha=0.13, linewidth=0)
        axes.set_xticks(sorted({row["share"] for series in own.values() for row in series.curve}))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set(xlabel="share of the corpus", ylabel="cross-entropy", ylim=(0, None))
    lines = [Line2D([], [], color="black", linestyle=style, label=side) for side, style in _SIDES.items()]
    _legend(figure, [*(Patch(color=colour, label=name) for name, colour in colours.items()), *lines])
    return figure


def _colours(panels: Panels) -> dict[str, Any]:
    names = list(dict.fromkeys(name for own in panels.values() for name in own))
    palette = (
        _COLOURS if len(names) <= len(_COLOURS) else colormaps["turbo"](np.linspace(0.05, 0.95, len(names)))
    )
    return dict(zip(names, palette, strict=False))


def _axes(figure: Figure, panels: Panels, columns: int) -> Iterator[tuple[Axes, Mapping[str, Series]]]:
    for number, (title, own) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(-(-len(panels) // columns), columns, number)
        axes.set_title(title, loc="left", fontweight="bold", parse_math=False)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e5e5e5")
        axes.set_axisbelow(True)
        yield axes, own


def _legend(figure: Figure, handles: Sequence[Any]) -> None:
    longest = max(len(handle.get_label()) for handle in handles)
    columns = max(1, min(len(handles), 110 // (longest + 7)))
    legend = figure.legend(handles=handles, loc="outside upper center", ncols=columns, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
