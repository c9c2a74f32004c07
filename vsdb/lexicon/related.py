"""The synsets that the wordnet graph relates to a synset (section 3.2 of Nica et al.)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

import networkx as nx
import pyarrow as pa

from vsdb.queries import sql
from vsdb.store import Store

_TRANSITIVE = ("hypernym", "hyponym", "holonym", "meronym")


class Related(NamedTuple):
    origin: str
    synset: str
    relation: str  # of the first step
    distance: int


def related_synsets(graph: nx.MultiDiGraph, origins: Collection[str], depth: int) -> Iterator[Related]:
    """Each origin as its own synonym, and what its relations lead to within its part of speech.

    Hypernymy, hyponymy, holonymy and meronymy are each followed for `depth` steps without turning into one
    another, and every other relation for one step. A synset comes once for each first step that leads to it.
    """
    families: defaultdict[str, nx.DiGraph] = defaultdict(nx.DiGraph)
    for source, target, relation in graph.edges(keys=True):
        if family := _family(relation):
            families[family].add_edge(source, target)

    @cache
    def onward(start: str, family: str) -> dict[str, int]:
        if not family:
            return {start: 0}
        return dict(nx.single_source_shortest_path_length(families[family], start, cutoff=depth - 1))

    yield from (Related(origin, origin, "synonym", 0) for origin in origins)
    pos = dict(graph.nodes(data="pos"))
    for origin, start, relation in graph.edges(origins if depth else (), keys=True):
        if pos[start] == pos[origin]:
            for synset, steps in onward(start, _family(relation)).items():
                yield Related(origin, synset, relation, 1 + steps)


def neighbourhood(store: Store, origins: Collection[str], depth: int) -> nx.MultiDiGraph:
    """The part of the wordnet graph that `related_synsets` needs. The whole is slow to build."""
    graph = nx.MultiDiGraph()
    front = {(origin, "") for origin in origins}
    followed: set[tuple[str, str]] = set()
    with store.hold():
        for _ in range(depth):
            if not front:
                break
            synsets, families = zip(*front, strict=True)
            edges = store.rows(sql("edges_from"), front=pa.table({"synset": synsets, "family": families}))
            for edge in edges:
                graph.add_edge(*edge)
            followed |= front
            ends = {(target, family) for _, target, relation in edges if (family := _family(relation))}
            front = {end for end in ends - followed if (end[0], "") not in followed}
        nodes = pa.table({"synset": pa.array(list(graph), pa.string())})
        tags = store.rows("SELECT synset, pos FROM synsets SEMI JOIN nodes USING (synset)", nodes=nodes)
    nx.set_node_attributes(graph, dict(tags), "pos")
    return graph


@cache
def _family(relation: str) -> str:
    """`meronym` for `part_meronym`; empty for a relation that is followed for one step only."""
    return next((family for family in _TRANSITIVE if family in relation), "")
