import dataclasses
import shutil
import sys
import types

import pytest

import vsdb
from vsdb.wsd.registry import METHODS
from vsdb.wsd.task import Answer, Method

DICTIONARY = """word,pos,sense,definition,examples
banco,NOUN,1,Entidad de crédito,el banco le negó un préstamo para la casa
banco,NOUN,2,Asiento largo,se sentó en un banco
banco,NOUN,3,Grupo de peces,
órgano,NOUN,1,Instrumento,
órgano,NOUN,2,Parte del cuerpo,
tocar,VERB,1,Palpar,
tocar,VERB,2,Hacer sonar,
tarjeta de crédito,NOUN,1,Medio de pago,
llevar a cabo,VERB,1,Realizar,
"""


@pytest.fixture(scope="session")
def with_dictionary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dictionary")
    (folder / "dic.csv").write_text(DICTIONARY, encoding="utf-8")
    vsdb.open(folder / "dic.duckdb").load_lexicon(folder / "dic.csv", name="dic")
    return folder / "dic.duckdb"


@pytest.fixture
def dictionary(db, with_dictionary):
    """`db` starts with a small dictionary, called `dic`."""
    shutil.copy(with_dictionary, db.store.path)


@pytest.fixture
def labelled(db, tmp_path):
    """Load a labelled corpus. Words are `lemma[/POS]`, nouns by default; a target adds `=sense[,sense]`."""

    def run(sentences, corpus="gold", per_document=1):
        xml, key = ['<corpus lang="es">'], []
        for first in range(0, len(sentences), per_document):
            xml.append(f'<text id="d{first}">')
            for number, sentence in enumerate(sentences[first : first + per_document]):
                xml.append(f'<sentence id="d{first}.s{number}">')
                for position, word in enumerate(sentence.split()):
                    word, _, senses = word.partition("=")
                    lemma, _, pos = word.partition("/")
                    name, tags = f"d{first}.s{number}.t{position}", f'lemma="{lemma}" pos="{pos or "NOUN"}"'
                    xml.append(
                        f'<instance id="{name}" {tags}>{lemma}</instance>'
                        if senses
                        else f"<wf {tags}>{lemma}</wf>"
                    )
                    key += [f"{name} {senses.replace(',', ' ')}\n"] * bool(senses)
                xml.append("</sentence>")
            xml.append("</text>")
        (tmp_path / f"{corpus}.xml").write_text("\n".join([*xml, "</corpus>"]), encoding="utf-8")
        (tmp_path / f"{corpus}.key").write_text("".join(key), encoding="utf-8")
        db.load(tmp_path / f"{corpus}.xml", corpus=corpus, key=tmp_path / f"{corpus}.key")

    return run


@pytest.fixture
def register(monkeypatch):
    """Make a method of a function from (task, target) to an answer. Returns the tasks that it gets."""
    module = types.ModuleType("test_methods")
    monkeypatch.setitem(sys.modules, module.__name__, module)

    def run(name, answer=lambda task, target: Answer(), **members):
        tasks = []

        def predict(self, task):
            tasks.append(task)
            return [answer(task, target) for target in task.targets]

        kind = type(name, (Method,), {"predict": predict, "__module__": module.__name__, **members})
        setattr(module, name, dataclasses.dataclass(kind))
        monkeypatch.setitem(METHODS, name, f"{module.__name__}:{name}")
        return tasks

    return run
