"""The real WordNet 3.0, as vsdb stores it and as NLTK reads it."""

import pytest

from vsdb import resources
from vsdb.lexicon import default_store
from vsdb.lexicon.graph import graph
from vsdb.loaders.maps import TAGS

# Our name of each relation, and the method that NLTK gives to a synset, a lemma or both.
RELATIONS = {
    "hypernym": "hypernyms", "instance_hypernym": "instance_hypernyms",
    "hyponym": "hyponyms", "instance_hyponym": "instance_hyponyms",
    "member_holonym": "member_holonyms", "member_meronym": "member_meronyms",
    "substance_holonym": "substance_holonyms", "substance_meronym": "substance_meronyms",
    "part_holonym": "part_holonyms", "part_meronym": "part_meronyms",
    "domain_topic": "topic_domains", "has_domain_topic": "in_topic_domains",
    "domain_region": "region_domains", "has_domain_region": "in_region_domains",
    "domain_usage": "usage_domains", "has_domain_usage": "in_usage_domains",
    "attribute": "attributes", "entails": "entailments", "causes": "causes", "also": "also_sees",
    "verb_group": "verb_groups", "similar": "similar_tos",
    "antonym": "antonyms", "derivation": "derivationally_related_forms", "pertainym": "pertainyms",
}  # fmt: skip
SAMPLED = 25  # one synset in this many has its edges and ancestors compared


def name(synset):
    return f"{synset.offset():08}-{synset.pos().replace('s', 'a')}"


def edges(synset):
    found = set()
    for relation, method in RELATIONS.items():
        found.update((name(other), relation) for other in getattr(synset, method, list)())
        for lemma in synset.lemmas():
            found.update((name(other.synset()), relation) for other in getattr(lemma, method)())
    return {(target, relation) for target, relation in found if target != name(synset)}


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_the_graph_and_its_closure_are_those_of_nltk(monkeypatch):
    import nltk.data
    from nltk.corpus.reader import WordNetCorpusReader

    folder = resources.locate("wordnet").resolve()
    monkeypatch.setattr(nltk.data, "path", [str(folder.parents[1])])
    theirs = list(WordNetCorpusReader(str(folder), None).all_synsets())
    store = default_store("es")
    ours = graph(store)
    assert dict(ours.nodes(data=True)) == {
        name(synset): {"pos": TAGS[synset.pos()], "lexname": synset.lexname()} for synset in theirs
    }
    sample = {name(synset): synset for synset in theirs[::SAMPLED]}
    query = "SELECT synset, map(list(ancestor), list(distance)) FROM ancestors WHERE synset IN ? GROUP BY ALL"
    ancestors = dict(store.rows(query, [list(sample)]))
    seen = set()
    for key, synset in sample.items():
        # NLTK has no method for the pointer from a participle to its verb.
        own = {edge[1:] for edge in ours.edges(key, keys=True) if edge[2] != "participle"}
        assert own == edges(synset), key
        farthest_first = sorted(synset.hypernym_distances(), key=lambda pair: -pair[1])
        assert ancestors[key] == {name(above): distance for above, distance in farthest_first}, key
        seen.update(relation for _, relation in own)
    assert seen == set(RELATIONS)
