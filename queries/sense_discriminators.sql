-- The Sense Discriminators of the senses in `wanted` (lexicon, lemma, pos, sense, synsets): the words of $lang that
-- are related to one of the lemma's senses and to no other. `reached` (origin, synset, relation, distance) has the
-- synsets that the graph relates to each of theirs. The columns are those of the table `sense_discriminators`.
WITH origins AS (
    SELECT lexicon, lemma, pos, sense, unnest(synsets) AS origin FROM wanted
), related AS (
    SELECT origin, lemma AS word, relation, distance FROM reached JOIN synset_words USING (synset) WHERE lang = $lang
)
SELECT lexicon, $lang AS lang, lemma, pos, min(sense) AS sense, word,
       substr(min(chr(65 + distance) || relation), 2) AS relation, min(distance) AS distance
FROM origins JOIN related USING (origin)
WHERE word <> lemma
GROUP BY lexicon, lemma, pos, word
HAVING min(sense) = max(sense)
ORDER BY lemma, distance, word
