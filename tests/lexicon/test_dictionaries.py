import json

import pytest

from vsdb.errors import InputError, VsdbError
from vsdb.lexicon.inventory import candidates
from vsdb.loaders.lexicons import read_path

pytestmark = pytest.mark.usefixtures("mini")

SENSEVAL = """# A DICTIONARY\r
\r
banco#NCMS#1#Empresa de crédito: fue al banco; un banco suizo#SIN: caja, entidad#00000015n/00000099n#\r
bancos#NCMP#2#Asientos#SIN:?#00000016#\r
banco#NCMS##3#Grupo de peces#SIN: cardumen#SIN:?#?#\r
bancar#VM#1#Costear#SIN:?#?#\r
"""
MINIDIR = """<lexelt>
<sense id="banco.1" definition="Empresa de crédito" used="yes">
<example text="fue al banco"/><collocation text="banco central"/>
<synset wordnet="1.5" id="00000015n"/></sense>
<sense id="banco.2" definition="Grupo de peces" used="yes"/>
<sense id="banco.3" definition="Asiento" used="no"><synset wordnet="1.6" id="00000015n"/></sense>
</lexelt>
<lexelt item="tocar.v"><sense id="tocar.1" definition="Palpar"/></lexelt>
"""
OWN = [
    {"word": "banco", "sense": "A", "definition": "Empresa, de crédito", "examples": ["uno; y otro", "dos"]},
    {"word": "banco", "sense": "B", "definition": "Asiento", "examples": []},
]
NESTED = [{name: value for name, value in sense.items() if name != "word"} for sense in OWN]


def senses(db, word="banco", pos="NOUN", lang="es"):
    return candidates(db.store, lang, [(word, pos)])[word, pos]


def test_the_senseval_dictionary_with_its_quirks(db, write, maps):
    db.load_lexicon(write("senseval.dict", SENSEVAL, "latin-1"), map=maps)
    assert [(s.sense, s.definition, s.examples, s.synonyms, s.synsets) for s in senses(db)] == [
        ("1", "Empresa de crédito", ("fue al banco", "un banco suizo"), ("caja", "entidad"), ("00000005-n",)),
        ("2", "Asientos", (), (), ("00000006-n",)),
        ("3", "Grupo de peces", (), ("cardumen",), ()),
    ]
    assert senses(db, "bancar", "VERB")[0].sense == "1"


def test_old_offsets_are_not_read_as_new_ones(db, cli, write):
    path = write("senseval.dict", "banco#NCMS#1#Asiento#SIN:?#00000005n#\n")
    assert "--map" in cli("lexicon", "load", path).stderr
    assert senses(db)[0].synsets == ()


def test_minidir(db, write, maps):
    db.load_lexicon(write("minidir.xml", MINIDIR), map=maps)
    assert [(s.sense, s.examples, s.synsets) for s in senses(db)] == [
        ("banco.1", ("fue al banco", "banco central"), ("00000005-n",)),
        ("banco.2", (), ()),
    ]
    assert db.store.rows("SELECT sense, synsets FROM senses WHERE NOT used") == [("banco.3", ["00000009-n"])]
    assert (len(senses(db, "tocar", "VERB")), senses(db, "tocar")) == (1, [])


def test_inventories_take_their_language_and_are_ranked(db, write, maps):
    write("xl/inventory.ca.txt", "banc#NOUN\tbn:02n\n")
    write("xl/dev.gold.key.txt", "d000.s000.t000 bn:01n\n")
    folder = write("xl/inventory.es.txt", "banco#NOUN\tbn:02n\tbn:09n\tbn:01n\nverde#ADJ\tbn:03a\n").parent
    assert db.load_lexicon(folder, map=maps).column("lexicon") == ["inventory.ca", "inventory.es"]
    assert [(s.sense, s.gloss) for s in senses(db)] == [
        ("bn:01n", "a firm that keeps money"),
        ("bn:02n", "a long seat"),
        ("bn:09n", None),
    ]
    with pytest.raises(VsdbError, match="cannot be one lexicon"):
        db.load_lexicon(folder, name="both")


@pytest.mark.parametrize(
    "text",
    [
        'word,sense,definition,examples\nbanco,A,"Empresa, de crédito",uno; y otro | dos\nbanco,B,Asiento,\n',
        '\ufeffPalabra;Sentido;Definición;Ejemplo\r\nBanco;A;Empresa,\xa0de crédito;"uno; y otro|"\r\n'
        "banco;B;Asiento;\r\nbanco;A;;dos\r\n",
        'lemma\tid\tgloss\texamples\nbanco\tA\tEmpresa, de crédito\t["uno; y otro", "dos"]\n'
        "banco\tB\tAsiento\t\n",
        json.dumps(OWN, indent=1),
        "\n".join(map(json.dumps, OWN)),
        json.dumps({"entries": [{"word": "banco", "senses": NESTED}]}),
        json.dumps({"banco": NESTED}),
        json.dumps({"banco": {"senses": NESTED}}),
    ],
    ids=["csv", "spreadsheet", "tsv", "json", "jsonl", "nested", "keyed", "keyed-nested"],
)
def test_a_dictionary_as_people_save_it(write, text):
    (part,) = read_path(write("own", text))
    assert [(e.lemma, e.sense, e.definition, e.examples) for e in part.entries] == [
        tuple(sense.values()) for sense in OWN
    ]


def test_a_dictionary_with_no_links_or_tags_needs_no_wordnet_and_fits_any_tag(db, write):
    db.load_lexicon(write("own.csv", "word,definition,example\nbajo,Grave,a\nbajo,Piso,b\nbajo,Grave,c\n"))
    assert db.lexicons().column("lexicon") == ["own"]
    assert [(s.sense, s.pos, s.examples) for s in senses(db, "bajo", "ADJ")] == [
        ("bajo.1", "ADJ", ("a", "c")),
        ("bajo.2", "ADJ", ("b",)),
    ]
    assert db.senses("bajo").column("pos") == [None, None]


def test_links_in_any_spelling(db, write):
    links = ["00000005-n", "wn:00000005n", "bank%1:03:02::", "bank.n.02", "i10", "spa-30-00000005-n"]
    rows = "".join(f"banco,{number},{link}\n" for number, link in enumerate(links))
    db.load_lexicon(write("own.csv", f"word,sense,synset\n{rows}banco,00000005-n,\n"))
    assert [sense.synsets for sense in senses(db)] == [("00000005-n",)] * 7


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("banco,1,Otra,n,", "has another definition"),
        ("banco,,,,", "has no sense, definition or synset"),
        (",2,Otra,n,", "the word is missing"),
        ("banco,2,Otra,cosa,", "part of speech 'cosa'"),
        ("banco,2,Otra,n,00000099-n", "'00000099-n' is not a WordNet 3.0 synset"),
        ("banco,2,Otra, y más,n,00000005-n", "more cells"),
    ],
)
def test_mistakes_name_their_line(db, write, row, message):
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        db.load_lexicon(write("own.csv", f"word,sense,definition,pos,synset\nbanco,1,Una,n,\n{row}\n"))


def test_a_file_replaces_itself_and_another_joins_only_by_name(db, write):
    header = "word,sense,definition\n"
    db.load_lexicon(write("a/own.csv", f"{header}banco,1,Vieja\nbanco,2,Borrada\n"))
    db.load_lexicon(write("a/own.csv", f"{header}banco,1,Nueva\n"))
    other = write("b/own.csv", f"{header}banco,3,Añadida\n")
    with pytest.raises(VsdbError, match="already a lexicon 'own'"):
        db.load_lexicon(other)
    with pytest.raises(VsdbError, match="cannot take"):
        db.load_lexicon(other, name="own", lang="ca")
    db.load_lexicon(other, name="own")
    assert [(sense.rank, sense.gloss) for sense in senses(db)] == [(1, "Nueva"), (2, "Añadida")]
    with pytest.raises(InputError, match="already defined"):
        db.load_lexicon([other, write("c.csv", f"{header}banco,3,Distinta\n")], name="new")


def test_the_real_senseval_dictionary(shared):
    (part,) = read_path(shared / "senseval2-es")
    assert (len(part.entries), len({entry.lemma for entry in part.entries})) == (199, 40)
    assert [entry.sense for entry in part.entries if entry.lemma == "gracia"] == ["1", "2", "3", "4"]
