import subprocess
import sys
from dataclasses import replace

import networkx as nx
import pytest

from vsdb.lexicon.discriminators import discriminators, store_discriminators
from vsdb.lexicon.inventory import candidates
from vsdb.lexicon.related import neighbourhood, related_synsets

pytestmark = pytest.mark.usefixtures("mini")
DICTIONARY = "lemma,sense,definition,synsets\nbanco,1,empresa,00000005-n\nbanco,2,asiento,00000006-n\n"


def stored(db):
    return db.store.rows("FROM sense_discriminators ORDER BY ALL")


def test_a_chain_keeps_its_direction_and_part_of_speech_and_is_named_by_its_first_step():
    graph = nx.MultiDiGraph()
    graph.add_nodes_from("abcdefg", pos="NOUN")
    graph.add_node("v", pos="VERB")
    edges = "a b instance_hypernym, b c hypernym, c d hypernym, b e hyponym, a f antonym, f g antonym, a v derivation"
    for edge in edges.split(","):
        graph.add_edge(*edge.split())
    assert {row[1:] for row in related_synsets(graph, {"a"}, 2)} == {
        ("a", "synonym", 0),
        ("b", "instance_hypernym", 1),
        ("c", "instance_hypernym", 2),
        ("f", "antonym", 1),
    }


def test_a_neighbourhood_gives_what_the_whole_graph_does(db):
    db.load_lexicon("wordnet")
    whole = db.graph()
    with db:
        for origins in {"00000007-n"}, {"00000001-n", "00000006-n"}, {"00000001-v"}, {"unknown"}:
            for depth in 0, 1, 2, 20:
                part = neighbourhood(db.store, origins, depth)
                assert set(related_synsets(part, origins, depth)) == set(
                    related_synsets(whole, origins, depth)
                )
    assert set(neighbourhood(db.store, {"00000007-n"}, 2)) == {"00000007-n", "00000005-n", "00000002-n"}


def test_the_table_answers_only_for_its_own_depth_and_senses(db):
    db.load_lexicon("omw-es")
    firm, seat = candidates(db.store, "es", [("banco", "NOUN")])["banco", "NOUN"]
    key = "banco", "NOUN", seat.sense
    assert discriminators(db.store, "es", [firm, seat])[key] == ["escaño", "mueble"]
    assert discriminators(db.store, "es", [firm, seat], depth=0)[key] == ["escaño"]
    assert discriminators(db.store, "es", [seat])[key] == ["escaño", "mueble", "entidad"]
    twin = replace(firm, synsets=seat.synsets)
    assert discriminators(db.store, "es", [twin, seat]) == {}


def test_the_default_lexicon_needs_no_graph_for_an_ambiguous_word(db):
    db.senses("banco")  # builds it
    script = f"""import sys, vsdb
print(vsdb.open({str(db.store.path)!r}).senses("banco").column("discriminators")[1][1], "networkx" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["mueble", "False"]


def test_the_table_follows_every_change_of_lexicons(db, write):
    tables = []
    for change in (
        lambda: db.ensure_lexicon("es"),
        lambda: db.load_lexicon(write("own.csv", DICTIONARY)),
        lambda: db.load_lexicon(write("more.src", "00000003-n enser\n")),
        lambda: db.drop_lexicon("more"),
        lambda: db.drop_lexicon("own"),
    ):
        change()
        tables.append(stored(db))
        store_discriminators(db.store, "es")
        assert stored(db) == tables[-1]
    assert [len(table) for table in tables[:3]] == sorted({len(table) for table in tables})
    assert tables[3:] == tables[1::-1]
