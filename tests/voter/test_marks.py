import pytest

from vsdb.lexicon.inventory import candidates
from vsdb.wsd.methods.marks.clues import Clues


@pytest.mark.parametrize(
    ("heuristic", "word", "sense"),
    [
        ("core", "piano", "pipes-n"),
        ("hypernym", "música", "pipes-n"),
        ("definition", "iglesia", "pipes-n"),
        ("gloss-hypernym", "tejido", "viscus-n"),
        ("gloss-hyponym", "bilis", "viscus-n"),
        ("common-mark", "consejo", "agency-n"),
        ("domain", "piano", "pipes-n"),
    ],
)
def test_each_heuristic_alone(organs, ask, heuristic, word, sense):
    answer = ask(f"órgano . {word}", name="marks", heuristics=heuristic)
    assert answer.senses == (sense,)
    assert {"source": heuristic, "sense": sense, "detail": f"context words: {word}"} in answer.evidence


def test_the_cascade_stops_at_the_first_decision_and_the_vote_hears_all(organs, ask):
    text, heuristics = "órgano . consejo . tejido . bilis", "core,gloss-hypernym,gloss-hyponym"
    assert ask(text, name="marks", heuristics=heuristics, combine="cascade").senses == ("agency-n",)
    assert ask(text, name="marks", heuristics=heuristics, combine="vote").senses == ("viscus-n",)


def test_the_articles_leaf_scores_four_sixths_and_five_sixths(db, fill, ask):
    chain = ["leaf", "plant_organ", "plant_part", "natural_object", "object", "entity"]
    words = {f"{word}-n": word for word in chain} | {"page-n": "leaf", "flyleaf-n": "book_leaf"}
    edges = [(f"{chain[n]}-n", "hypernym", f"{chain[n + 1]}-n") for n in range(5)]
    fill(db.store, words, [*edges, ("flyleaf-n", "hypernym", "page-n")], "en")
    senses = candidates(db.store, "en", [("leaf", "NOUN")])["leaf", "NOUN"]
    clues = Clues(db.store, "en", "NOUN", senses, ["plant"], 2)
    assert clues.scores(clues.index(senses), ["plant"]) == {
        "hypernym": {"leaf-n": {"plant": pytest.approx(4 / 6 + 5 / 6)}}
    }
    assert ask("leaf . book", "leaf", "marks", lang="en", heuristics="hyponym").senses == ("page-n",)


def test_english_glosses_are_matched_through_translations(db, organs, ask):
    with db.store.write():
        db.store.execute("UPDATE synsets SET words = ['keyboard'] WHERE synset = 'keyboard-n'")
        db.store.execute("UPDATE synsets SET gloss = 'it has several keyboards' WHERE synset = 'pipes-n'")
    assert ask("órgano . teclado", name="marks", heuristics="definition").senses == ("pipes-n",)
