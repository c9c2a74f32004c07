-- For each synset of the table `wanted`: its English words, gloss, examples and tag count, the first words of
-- a few close relatives, its words, examples and gloss in the language $lang, and `typicality`: the largest share
-- that it has of the tags of one of its English words.
WITH relatives AS (
    SELECT source AS synset, list(words[1] ORDER BY contains(relation, 'hyponym'), count DESC, target)[:4] AS relatives
    FROM relations JOIN synsets ON synset = target
    WHERE source IN (FROM wanted) AND len(words) > 0
      AND relation IN ('hypernym', 'instance_hypernym', 'hyponym', 'similar', 'attribute', 'pertainym')
    GROUP BY source
), own_words AS (
    SELECT synset, list(DISTINCT lemma ORDER BY lemma) AS own_words
    FROM synset_words WHERE lang = $lang AND synset IN (FROM wanted) GROUP BY synset
), own_examples AS (
    SELECT synset, list(DISTINCT text ORDER BY text) AS own_examples
    FROM synset_examples WHERE lang = $lang AND synset IN (FROM wanted) GROUP BY synset
), own_glosses AS (
    SELECT synset, min(gloss) AS own_gloss FROM glosses WHERE lang = $lang AND synset IN (FROM wanted) GROUP BY synset
), shares AS (
    SELECT synset, max(share) AS typicality
    FROM (SELECT sense AS synset, (count + 0.5) / sum(count + 0.5) OVER (PARTITION BY lexicon, lemma, pos) AS share
          FROM senses
          WHERE lang = 'en' AND lemma IN (SELECT lemma FROM synset_words WHERE lang = 'en' AND synset IN (FROM wanted)))
    GROUP BY synset
)
SELECT synset, words, coalesce(gloss, ''), examples, count, coalesce(relatives, []), coalesce(own_words, []),
       coalesce(own_examples, []), if($lang = 'en', gloss, own_gloss), coalesce(typicality, 0.5)
FROM synsets LEFT JOIN relatives USING (synset) LEFT JOIN own_words USING (synset)
     LEFT JOIN own_examples USING (synset) LEFT JOIN own_glosses USING (synset) LEFT JOIN shares USING (synset)
WHERE synset IN (FROM wanted)
