-- For each labelled corpus of $lang, part of speech and lexicon: how many labels there are, how many have
-- synsets, how many name a sense of the lexicon by id, how many do by id or through a synset, and how many are of
-- a word that it has. Lemmas and ids are compared without case or accents.
WITH labels AS MATERIALIZED (
    SELECT corpus, CASE pos WHEN 'PROPN' THEN 'NOUN' WHEN 'AUX' THEN 'VERB' ELSE pos END AS pos,
           strip_accents(lemma) AS word, senses, synsets, count(*) AS n, row_number() OVER () AS label
    FROM instances SEMI JOIN (FROM corpora WHERE lang = $lang) USING (corpus)
    WHERE len(senses) > 0
    GROUP BY corpus, pos, word, senses, synsets
), entries AS (
    SELECT lexicon, strip_accents(lemma) AS word, strip_accents(lower(sense)) AS id, synsets FROM senses WHERE lang = $lang
), by_id AS (
    SELECT DISTINCT label, lexicon
    FROM (SELECT label, word, strip_accents(lower(unnest(senses))) AS id FROM labels) JOIN entries USING (word, id)
), by_synset AS (
    SELECT DISTINCT label, lexicon
    FROM (SELECT label, word, unnest(synsets) AS synset FROM labels)
    JOIN (SELECT lexicon, word, unnest(synsets) AS synset FROM entries) USING (word, synset)
)
SELECT corpus, pos, lexicon, sum(n) AS labels, coalesce(sum(n) FILTER (len(synsets) > 0), 0) AS linked,
       coalesce(sum(n) FILTER (by_id.label IS NOT NULL), 0) AS by_id,
       coalesce(sum(n) FILTER (by_id.label IS NOT NULL OR by_synset.label IS NOT NULL), 0) AS matched,
       coalesce(sum(n) FILTER (known.word IS NOT NULL), 0) AS known
FROM labels CROSS JOIN (SELECT DISTINCT lexicon FROM entries)
LEFT JOIN by_id USING (label, lexicon)
LEFT JOIN by_synset USING (label, lexicon)
LEFT JOIN (SELECT DISTINCT lexicon, word FROM entries) known USING (lexicon, word)
GROUP BY corpus, pos, lexicon
ORDER BY corpus, pos, lexicon
