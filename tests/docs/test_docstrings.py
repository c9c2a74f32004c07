"""The examples in the docstrings of `Database`."""

import doctest
import shutil

import pytest

import vsdb

NEWS = [
    "El/DET banco/NOUN central/ADJ publica/VERB/publicar un/DET/uno informe/NOUN anual/ADJ",
    "Los/DET/el bancos/NOUN/banco suben/VERB/subir los/DET/el tipos/NOUN/tipo",
    "La/DET/el comisión/NOUN lee/VERB/leer hoy/ADV el/DET informe/NOUN de/ADP gestión/NOUN",
]
USES = {
    "text": [
        f"El [[banco]] {end}." for end in ("presta dinero", "cobra intereses", "quebró", "es de madera")
    ],
    "sense": ["1", "1", "1", "2"],
}
EXAMPLES = [
    test
    for part in vsdb.Database.__mro__[:-1]
    for test in doctest.DocTestFinder().find(part)
    if test.examples
]


@pytest.fixture(scope="module")
def small(tmp_path_factory, conllu):
    folder = tmp_path_factory.mktemp("docstrings")
    (folder / "noticias.conllu").write_text(conllu(*NEWS), encoding="utf-8")
    (folder / "diccionario.csv").write_text(
        "word,pos,sense,definition\nbanco,NOUN,1,Entidad de crédito\nbanco,NOUN,2,Asiento largo\n",
        encoding="utf-8",
    )
    db = vsdb.open(folder / "small.duckdb")
    db.load(folder / "noticias.conllu", "noticias")
    db.load_lexicon(folder / "diccionario.csv")
    db.load(USES, "bancos")
    return db.store.path


def test_the_main_methods_have_examples():
    main = {"load", "sql", "search", "sketch", "senses", "disambiguate", "tag_senses", "evaluate", "reader"}
    assert main <= {test.name.rpartition(".")[2] for test in EXAMPLES}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda test: test.name)
def test_an_example_prints_what_it_shows(example, small, db):
    shutil.copy(small, db.store.path)
    example.globs = {"db": db}
    report = []
    assert not doctest.DocTestRunner(verbose=False).run(example, out=report.append).failed, "".join(report)
