"""A corpus in which `banco` is a bank beside money, and a bench beside a park."""

import shutil
from html.parser import HTMLParser

import pytest

import vsdb
from vsdb.web.app import create_app

DICTIONARY = """word,pos,sense,definition
banco,NOUN,1,Entidad de crédito
banco,NOUN,2,Asiento <b>largo</b>
parque,NOUN,1,Jardín público
"""
BANKS = ["dinero", "crédito", "interés", "préstamo", "ahorro", "capital"]
BENCHES = ["parque", "jardín", "paseo", "patio", "parque", "camino"]
HOSTILE = '<img src=x onerror="alert(1)">'
SENTENCES = [  # form/UPOS/lemma/head/deprel; sentence ids are 1-6, 7-12, 13 and 14
    *(
        f"El/DET/el/2/det banco/NOUN/banco/4/nsubj central/ADJ/central/2/amod presta/VERB/prestar/0/root "
        f"{thing}/NOUN/{thing}/4/obj"
        for thing in BANKS
    ),
    *(
        f"Duerme/VERB/dormir/0/root en/ADP/en/4/case un/DET/uno/4/det banco/NOUN/banco/1/obl "
        f"de/ADP/de/6/case {place}/NOUN/{place}/4/nmod"
        for place in BENCHES
    ),
    "La/DET/el/2/det caja/NOUN/caja/4/nsubj central/ADJ/central/2/amod presta/VERB/prestar/0/root "
    "dinero/NOUN/dinero/4/obj",
    "Vende/VERB/vender/0/root bancos/NOUN/banco/1/obj HOSTILE/ADJ/HOSTILE/2/amod",
]


@pytest.fixture(scope="session")
def prepared(tmp_path_factory, conllu):
    folder = tmp_path_factory.mktemp("explorer")
    text = "# newdoc id = <i>d</i>\n" + conllu(*SENTENCES).replace("HOSTILE", HOSTILE)
    (folder / "c.conllu").write_text(text, encoding="utf-8")
    (folder / "dic.csv").write_text(DICTIONARY, encoding="utf-8")
    db = vsdb.open(folder / "prepared.duckdb")
    db.load(folder / "c.conllu", corpus="c")
    db.load_lexicon(folder / "dic.csv", name="dic")
    return db.store.path


@pytest.fixture
def banks(db, prepared):
    """`db`, with the corpus `c` and the dictionary `dic`."""
    shutil.copy(prepared, db.store.path)
    return db


class Page(HTMLParser):
    """A response's elements as dictionaries of their attributes, `tag` and `text`."""

    def __init__(self, response):
        super().__init__()
        self.status, self.elements, self._open = response.status_code, [], []
        self.feed(response.text)
        self.text = " ".join(self.find("main")[0]["text"].split())

    def handle_starttag(self, tag, attributes):
        self.elements.append(dict(attributes, tag=tag, text=""))
        self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        while self._open.pop()["tag"] != tag:
            pass

    def handle_data(self, data):
        for element in self._open:
            element["text"] += data

    def find(self, tag, **attributes):
        wanted = {name.rstrip("_"): value for name, value in attributes.items()} | {"tag": tag}
        return [element for element in self.elements if wanted.items() <= element.items()]


@pytest.fixture
def client(db):
    """The explorer of `db`. `client.page(path, **arguments)` gets a page and parses it."""
    app = create_app(db)
    app.testing = True
    client = app.test_client()
    client.page = lambda path, **arguments: Page(client.get(path, query_string=arguments or None))
    return client
