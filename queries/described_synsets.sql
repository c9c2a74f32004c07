-- The synsets in the list $path, in order, with their words and gloss in $lang, else in English.
SELECT step - 1 AS distance, s.synset,
       coalesce((SELECT list(lemma ORDER BY lemma) FROM synset_words w WHERE w.synset = s.synset AND lang = $lang), words) AS words,
       coalesce((SELECT min(g.gloss) FROM glosses g WHERE g.synset = s.synset AND lang = $lang), s.gloss) AS gloss
FROM (SELECT unnest($path::VARCHAR[]) AS synset, generate_subscripts($path::VARCHAR[], 1) AS step) p
JOIN synsets s USING (synset)
ORDER BY step
