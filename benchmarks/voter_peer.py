"""python voter_peer.py PEER XML: print the seconds that a peer takes for each English noun of an all-words file.

This needs only the peer, so it can run in another environment: pywsd 1.2 pins an old `wn`.
"""

import sys
import time
from xml.etree import ElementTree

NOUNS = 500


def adapted_lesk():
    from pywsd.lesk import adapted_lesk

    def disambiguate(sentence, lemma):
        text = " ".join(word.get("lemma") for word in sentence)
        return adapted_lesk(text, lemma, pos="n", context_is_lemmatized=True)

    return disambiguate


def path_similarity():
    from nltk.corpus import wordnet

    def disambiguate(sentence, lemma):
        nouns = {word.get("lemma") for word in sentence if word.get("pos") == "NOUN"} - {lemma}
        context = [wordnet.synsets(noun, "n") for noun in nouns]

        def closeness(sense):
            return sum(max((sense.path_similarity(other) for other in own), default=0) for own in context)

        return max(wordnet.synsets(lemma, "n"), key=closeness, default=None)

    return disambiguate


def main(peer, path):
    disambiguate = path_similarity() if peer == "path" else adapted_lesk()
    nouns = [
        (sentence, word.get("lemma"))
        for sentence in ElementTree.parse(path).iter("sentence")
        for word in sentence.findall("instance[@pos='NOUN']")
    ]
    disambiguate(*nouns[-1])  # loads its data
    sample = nouns[:: len(nouns) // NOUNS]
    start = time.perf_counter()
    for sentence, lemma in sample:
        disambiguate(sentence, lemma)
    print((time.perf_counter() - start) / len(sample))


if __name__ == "__main__":
    main(*sys.argv[1:])
