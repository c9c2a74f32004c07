-- Stores the words of each synset in the wordnets of language $1. Returns nothing.
INSERT INTO synset_words
SELECT DISTINCT synsets[1] AS synset, lang, lemma
FROM senses SEMI JOIN (FROM lexicons WHERE kind = 'wordnet') USING (lexicon)
WHERE lang = $1 AND len(synsets) > 0
ORDER BY synset, lemma
