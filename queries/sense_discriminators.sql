-- The Sense Discriminators of the senses in `wanted` (lexicon, lemma, pos, sense, synsets): the words of $lang,
-- of the lemma's part of speech, that are related to one of its senses and to no other.
-- Hypernymy, hyponymy, holonymy and meronymy are each followed for $depth steps without turning into one
-- another, and every other relation for one step.
WITH RECURSIVE origins AS (
    SELECT lexicon, lemma, pos, sense, unnest(synsets) AS origin FROM wanted
), steps AS MATERIALIZED (
    SELECT source, target, relation, regexp_extract(relation, 'hypernym|hyponym|holonym|meronym') AS direction
    FROM relations
), reached(origin, synset, relation, direction, distance) AS (
    SELECT source, target, relation, direction, 1
    FROM steps JOIN synsets a ON a.synset = source JOIN synsets b ON b.synset = target
    WHERE source IN (SELECT origin FROM origins)
      AND nullif(a.pos, b.pos) IS NULL  -- not `=`, on which the planner might join every noun to every noun
    UNION
    SELECT origin, target, reached.relation, direction, distance + 1
    FROM reached JOIN steps USING (direction)
    WHERE source = synset AND direction <> '' AND distance < $depth
), related AS (
    SELECT origin, lemma AS word, relation, distance
    FROM (
        SELECT origin, synset, relation, distance FROM reached WHERE distance <= $depth
        UNION ALL
        SELECT DISTINCT origin, origin, 'synonym', 0 FROM origins
    ) JOIN synset_words USING (synset)
    WHERE lang = $lang
)
SELECT lexicon, $lang AS lang, lemma, pos, min(sense) AS sense, word,
       substr(min(chr(65 + distance) || relation), 2) AS relation, min(distance) AS distance
FROM origins JOIN related USING (origin)
WHERE word <> lemma
GROUP BY lexicon, lemma, pos, word
HAVING min(sense) = max(sense)
