"""The stored order of precision, which settles ties between the voter's heuristics."""

from collections.abc import Mapping, Sequence

from vsdb.result import Result
from vsdb.store import Store
from vsdb.wsd.labels import Labels
from vsdb.wsd.methods.voter.combination import HEURISTICS, PUBLISHED_ORDER, heuristics_named


def precision_order(labels: Labels, named: Sequence[str] = ()) -> list[str]:
    """The six heuristics, most precise first: as `named`, else as stored, and the rest as in Table 2."""
    return heuristics_named([*(named or labels.heuristic_order()), *PUBLISHED_ORDER])


def describe_order(store: Store) -> Result:
    """A row for each heuristic, most precise first."""
    with store.hold():
        stored = {
            name: rest
            for name, *rest in store.rows("SELECT heuristic, precision, measured_on FROM heuristic_order")
        }
        order = precision_order(Labels(store))
    return Result(
        ["rank", "heuristic", "set", "algorithm", "precision", "measured_on"],
        (
            (rank, name, *HEURISTICS[name], *stored.get(name, (None, None)))
            for rank, name in enumerate(order, 1)
        ),
    )


def store_order(store: Store, precisions: Mapping[str, float | None], measured_on: str | None = None) -> None:
    """Replace the stored order with the keys of `precisions`. An empty one restores the paper's."""
    with store.write():
        store.execute("DELETE FROM heuristic_order")
        for rank, (heuristic, precision) in enumerate(precisions.items(), 1):
            store.execute(
                "INSERT INTO heuristic_order VALUES (?, ?, ?, ?)", [rank, heuristic, precision, measured_on]
            )
