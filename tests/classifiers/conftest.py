import random

import pytest

CONTEXTS = {
    "tocar.music": ["guitarra", "piano", "violín", "flauta"],
    "tocar.touch": ["pared", "mano", "suelo", "puerta"],
    "tocar.win": ["lotería", "premio", "viaje", "sorteo"],
}


@pytest.fixture
def label(db):
    """Label the word at `position` of each sentence of the database, in order."""

    def run(senses, position=2, length=1):
        with db.store.write():
            db.store.execute(
                """INSERT INTO instances BY NAME
                   SELECT corpus, sentence_id AS instance_id, 'i' || sentence_id AS name, sentence_id, position,
                          $3 AS length, headword AS lemma, pos, [$1[sentence_id]] AS senses
                   FROM tokens WHERE position = $2 ORDER BY sentence_id""",
                [senses, position, length],
            )

    return run


@pytest.fixture
def tocar(db, load, label):
    """The corpus `c`: 48 uses of a verb whose object gives its sense away, among words that do not."""
    chance = random.Random(0)
    rows = [(sense, word) for sense, words in CONTEXTS.items() for word in words] * 4
    load(
        *(
            f"n{chance.randrange(30)}/NOUN//2/nsubj toca/VERB/tocar/0/root la/DET/el/4/det {word}/NOUN//2/obj "
            f"a{index}/ADV//2/advmod"
            for index, (_, word) in enumerate(rows)
        )
    )
    label([sense for sense, _ in rows])
    return db


@pytest.fixture
def vectors(db, tmp_path):
    """Store a set in which the objects of each sense lie together; `turn` moves them to other axes."""

    def run(name="v", turn=0):
        lines = [
            f"{word} " + " ".join(str(2.0 * ((axis + turn) % 3 == group) + 0.01 * index) for axis in range(3))
            for group, words in enumerate(CONTEXTS.values())
            for index, word in enumerate(words)
        ]
        path = tmp_path / "vectors.vec"
        path.write_text("12 3\n" + "\n".join(lines) + "\n", encoding="utf-8")
        db.load_embeddings(path, name, replace=True)

    return run
