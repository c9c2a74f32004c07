"""The wordnet graph, and the closure of its hypernyms."""

from __future__ import annotations

import networkx as nx
import pyarrow as pa

from vsdb.queries import sql
from vsdb.store import Store


def graph(store: Store) -> nx.MultiDiGraph:
    """Every synset and relation. An edge's key is its relation; a node has its `pos` and `lexname`.

    The graph is shared between callers, and so frozen.
    """

    def build() -> nx.MultiDiGraph:
        whole = nx.MultiDiGraph()
        nodes = store.rows("SELECT synset, pos, lexname FROM synsets ORDER BY synset")
        whole.add_nodes_from((synset, {"pos": pos, "lexname": lexname}) for synset, pos, lexname in nodes)
        for edge in store.rows("SELECT source, target, relation FROM relations ORDER BY ALL"):
            whole.add_edge(*edge)
        return nx.freeze(whole)

    return store.cached("graph", build)


def taxonomy(store: Store) -> nx.DiGraph:
    """Every synset, with an edge to each hypernym and instance hypernym. It can have cycles."""
    upward = nx.DiGraph()
    upward.add_nodes_from(synset for (synset,) in store.rows("SELECT synset FROM synsets ORDER BY synset"))
    upward.add_edges_from(store.rows(sql("hypernym_edges"), [None]))
    return upward


def store_closure(store: Store) -> None:
    """Fill `ancestors` from `synsets` and `relations`, inside a write."""
    synsets: list[str] = []
    ancestors: list[str] = []
    distances: list[int] = []
    for synset, reached in nx.all_pairs_shortest_path_length(taxonomy(store)):
        synsets += [synset] * len(reached)
        ancestors += reached
        distances += reached.values()
    store.execute("DELETE FROM ancestors")
    if synsets:
        store.insert("ancestors", pa.table({"synset": synsets, "ancestor": ancestors, "distance": distances}))


def hypernym_path(store: Store, synset: str) -> list[str]:
    """The synsets from `synset` up to its farthest ancestor, by a shortest path; none if it is unknown."""
    with store.hold():
        above = "SELECT ancestor FROM ancestors WHERE synset = ? ORDER BY distance DESC, ancestor"
        ancestors = [name for (name,) in store.rows(above, [synset])]
        upward = nx.DiGraph(store.rows(sql("hypernym_edges"), [synset]))
    if not ancestors:
        return []
    upward.add_node(synset)
    # With multiple inheritance, a short cut can bring the root nearer than some other ancestor.
    top = next((name for name in ancestors if not upward.out_degree(name)), ancestors[0])
    return list(nx.shortest_path(upward, synset, top))
