import networkx as nx
import pytest

from vsdb.errors import InputError, VsdbError
from vsdb.lexicon import default_store
from vsdb.lexicon.graph import hypernym_path
from vsdb.lexicon.inventory import candidates, default_lexicon, multiwords

pytestmark = pytest.mark.usefixtures("mini")
TABLES = (
    "lexicons synsets senses relations ancestors glosses synset_examples synset_words sense_discriminators"
)
GLOSSES = ',Synset,Glosa\n0,100000005,"empresa que guarda, y presta, dinero"\n1,100000006,None\n'
EXAMPLES = "banco\t1\tel banco cerró\tn\tspa-30-00000005-n\n \t0\t \tn\tspa-30-00000006-n\n"


def senses(db, word, lang="es", pos="NOUN", lexicon=None):
    return candidates(db.store, lang, [(word, pos)], lexicon)[word, pos]


def content(db):
    return {table: db.store.rows(f"FROM {table} ORDER BY ALL") for table in TABLES.split()}


def test_wordnet_keeps_its_order_counts_glosses_and_examples(db):
    db.load_lexicon("wordnet")
    assert [(s.sense, s.rank, s.count, s.synonyms) for s in senses(db, "bank", "en")] == [
        ("00000004-n", 1, 25, ("slope",)),
        ("00000005-n", 2, 20, ("lender",)),
    ]
    assert db.store.rows(
        "SELECT gloss, examples, lexname, count FROM synsets WHERE synset = '00000005-n'"
    ) == [("a firm that keeps money", ["the bank shut", "ask a bank"], "noun.Tops", 21)]
    assert senses(db, "unripe", "en", "ADJ")[0].synsets == ("00000002-a",)


def test_closure_copes_with_instances_multiple_inheritance_and_cycles(db):
    db.load_lexicon("wordnet")

    def above(synset):
        return dict(db.store.rows("SELECT ancestor, distance FROM ancestors WHERE synset = ?", [synset]))

    assert above("00000007-n") == {"00000007-n": 0, "00000005-n": 1, "00000002-n": 2, "00000001-n": 3}
    assert above("00000008-n") == {"00000008-n": 0, "00000006-n": 1, "00000003-n": 2, "00000001-n": 1}
    assert above("00000001-v") == {"00000001-v": 0, "00000002-v": 1}
    assert hypernym_path(db.store, "00000008-n") == ["00000008-n", "00000001-n"]
    assert hypernym_path(db.store, "00000001-v") == ["00000001-v", "00000002-v"]
    assert hypernym_path(db.store, "00000001-n") == ["00000001-n"]
    assert hypernym_path(db.store, "nothing") == []
    assert db.graph().has_edge("00000005-n", "00000007-n", "instance_hyponym")
    assert nx.number_of_nodes(db.graph()) == 14


def test_omw_brings_the_graph_and_ranks_by_english_counts(db, cli):
    assert [row["lexicon"] for row in cli.rows("lexicon", "load", "omw-es")] == ["omw-es"]
    assert [row["lexicon"] for row in cli.rows("lexicon", "list")] == ["wordnet", "omw-es"]
    firm, seat = cli.rows("senses", "Banco")
    assert (firm["sense"], firm["gloss"], firm["synonyms"]) == (
        "00000005-n",
        "a firm that keeps money",
        ["caja"],
    )
    assert {"caja", "institución"} <= set(firm["discriminators"])
    assert seat["discriminators"] == ["escaño", "mueble"]
    assert db.store.scalar("SELECT sense FROM sense_discriminators WHERE word = 'mueble'") == "00000006-n"
    assert db.hypernym_path("00000005-n").column("words") == [["banco", "caja"], ["institución"], ["entidad"]]
    assert multiwords(db.store, "es") == {"banco_de_españa": {"NOUN"}}
    assert cli.rows("senses", "bench")[0]["lexicon"] == "wordnet"
    assert cli.rows("senses", "banco", "--pos", "verb") == []


def test_dropped_accents_are_forgiven_only_where_one_word_fits(db, write):
    db.load_lexicon(write("a.src", "00000009-n órgano término\n00000001-n terminó papa\n00000002-n papá\n"))
    assert [sense.lemma for sense in senses(db, "organo")] == ["órgano"]
    assert [sense.lemma for sense in senses(db, "papa")] == ["papa"]
    assert senses(db, "termino") == senses(db, "orgáno") == senses(db, "órgano", pos="VERB") == []


def test_a_folder_is_its_largest_release_with_the_glosses_and_loads_twice_as_once(db, write, mini):
    write("mcr/wn-data-spa.tab", mini.tab)
    write("mcr/senses30.src", mini.senses + "00000004-n ribera\n80000001-n banco\n")
    write("mcr/glosses.csv", GLOSSES)
    write("mcr/notes.txt", "Some notes.\n")
    folder = write("mcr/examples.tsv", EXAMPLES).parent
    assert db.load_lexicon(folder).rows == [("mcr", "es", "wordnet", True, 10, 12, 11, 1)]
    assert [(s.gloss, s.synsets) for s in senses(db, "banco")] == [
        ("empresa que guarda, y presta, dinero", ("00000005-n",)),
        ("a long seat", ("00000006-n",)),
        (None, ()),
    ]
    assert db.senses("banco").column("examples") == [["el banco cerró"], [], []]
    before = content(db)
    db.load_lexicon(folder)
    db.load_lexicon("wordnet")
    assert content(db) == before


def test_glosses_loaded_later_show_and_go_again(db, write):
    db.load_lexicon("omw")
    before = content(db)
    db.load_lexicon(write("glosses.csv", GLOSSES))
    assert senses(db, "caja")[0].gloss == "empresa que guarda, y presta, dinero"
    assert default_lexicon(db.store, "es") == "omw-es"
    db.drop_lexicon("glosses")
    assert content(db) == before


def test_a_tab_file_states_its_language_glosses_and_examples(db, write):
    text = "# Mini\tcat\turl\tCC0\n00000006-n\tcat:lemma\tbanc\n00000006-n\tcat:def\t0\tseient llarg\n"
    path = write("cat.tab", text + "00000006-n\tcat:exe\t0\tun banc de fusta\n00000002-s\tcat:lemma\tverd\n")
    with pytest.raises(InputError, match="its language is ca"):
        db.load_lexicon(path, lang="es")
    db.load_lexicon(path)
    (row,) = db.senses("banc").to_dicts()
    assert (row["gloss"], row["examples"]) == ("seient llarg", ["un banc de fusta"])
    assert senses(db, "verd", "ca", "ADJ")[0].sense == "00000002-a"


def test_offsets_of_another_wordnet_need_their_map(db, write, maps):
    path = write("senses15.src", "00000015-n banco\n00000016-n banco\n")
    with pytest.raises(InputError, match="--map"):
        db.load_lexicon(path)
    assert not db.store.path.exists()
    db.load_lexicon(path, map=maps / "15")
    assert [sense.sense for sense in senses(db, "banco")] == ["00000005-n", "00000006-n"]


def test_the_default_is_the_largest_wordnet(db, write):
    rows = "".join(f"palabra{number},1,algo\n" for number in range(50))
    db.load_lexicon(write("big.csv", f"word,sense,definition\n{rows}"))
    assert default_lexicon(db.store, "es") == "big"
    db.load_lexicon([write("small.src", "00000005-n banco\n"), "omw-es"])
    assert default_lexicon(db.store, "es") == "omw-es"
    with pytest.raises(VsdbError, match="Choose from: omw-es, big, small"):
        senses(db, "banco", lexicon="wordnet")


def test_wordnet_is_dropped_only_after_what_links_to_it(db, cli):
    db.load_lexicon("wordnet", lang="es")
    assert "omw-es" in cli("lexicon", "drop", "wordnet", status=1).stderr
    cli("lexicon", "drop", "omw-es")
    cli("lexicon", "drop", "wordnet")
    assert not any(content(db).values())


def test_reading_uses_the_cached_store_and_creates_no_database(db, cli):
    assert len(cli.rows("senses", "banco")) == 2
    assert not db.store.path.exists()
    built = default_store("es").path.stat().st_mtime_ns
    db.ensure_lexicon("es")
    assert default_store("es").path.stat().st_mtime_ns == built
    copied = content(db)
    db.load_lexicon(["wordnet", "omw-es"])
    assert content(db) == copied


LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource><Lexicon id="mini" language="es-ES" version="1">
<LexicalEntry id="e1"><Lemma writtenForm="banco" partOfSpeech="n"/>
  <Sense id="s1" synset="mini-a"/><Sense id="s2" synset="mini-b"><Count>7</Count></Sense></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="banco de peces" partOfSpeech="n"/>
  <Sense id="s3" synset="mini-c"/></LexicalEntry>
<Synset id="mini-a" ili="{}" partOfSpeech="n"><Definition>guarda dinero</Definition></Synset>
<Synset id="mini-b" ili="{}" partOfSpeech="n"><Example>un banco de piedra</Example></Synset>
<Synset id="mini-c" ili="in" partOfSpeech="n"><SynsetRelation relType="hypernym" target="mini-b"/></Synset>
</Lexicon></LexicalResource>"""


def test_lmf_links_by_ili_and_adds_its_own_synsets(db, write):
    db.load_lexicon(write("w.xml", LMF.format("i10", "i11")))  # five adjectives, adverbs and verbs come first
    assert [(s.sense, s.count, s.gloss) for s in senses(db, "banco")] == [
        ("00000006-n", 7, "a long seat"),
        ("00000005-n", 0, "guarda dinero"),
    ]
    assert hypernym_path(db.store, "mini-c") == ["mini-c", "00000006-n", "00000003-n", "00000001-n"]
    assert db.graph().has_edge("00000006-n", "mini-c", "hyponym")
    db.drop_lexicon("mini")
    assert "mini-c" not in db.graph()


def test_lmf_without_links_stands_alone(db, write):
    db.load_lexicon(write("w.xml", LMF.format("", "")))
    assert db.lexicons().column("lexicon") == ["mini"]
    assert [sense.synsets for sense in senses(db, "banco")] == [("mini-a",), ("mini-b",)]
    assert db.hypernym_path("mini-c").column("words") == [["banco_de_peces"], ["banco"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("00000005-n banco\n00000006-n banco\nbanco\n", "line 3: expected a synset"),
        ("00000005-n\tlemma\tbanco\n5-n\tlemma\tbanco\n", "line 2: expected a synset"),
        (GLOSSES + "2,banco,algo\n", "line 4: 'banco' is not a synset"),
        (LMF.replace('synset="mini-c"', 'synset="lost"'), "line 7: there is no Synset"),
        (LMF[:400], "not well formed"),
        ("Érase una vez.\n", "this is not a lexicon"),
        ("", "this is not a lexicon"),
    ],
    ids=["freeling", "omw", "glosses", "lmf", "cut", "prose", "empty"],
)
def test_bad_input_names_its_line_and_creates_nothing(db, cli, write, text, message):
    assert message in cli("lexicon", "load", write("bad", text), status=1).stderr
    assert not db.store.path.exists()


def test_another_version_of_wordnet_is_refused(db, mini):
    nouns = mini.wordnet / "data.noun"
    nouns.write_text(nouns.read_text().replace("WordNet 3.0", "WordNet 3.1"))
    with pytest.raises(InputError, match=r"this is WordNet 3\.1"):
        db.load_lexicon(mini.wordnet)
