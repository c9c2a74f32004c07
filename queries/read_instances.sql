-- The instances of $corpora, in their order, with whether each is the user's own. Those with no sense need $unlabelled.
-- Where they are given, only those of $pos, and those of $lemmas with any accents.
SELECT instance_id, corpus, sentence_id, position, length, lemma,
       CASE pos WHEN 'PROPN' THEN 'NOUN' WHEN 'AUX' THEN 'VERB' ELSE pos END AS tag,
       senses, synsets, split, instance_id IN (SELECT instance_id FROM _own_labels) AS own
FROM instances
WHERE list_contains($corpora::VARCHAR[], corpus) AND ($unlabelled OR len(senses) > 0) AND tag = coalesce($pos, tag)
  AND ($lemmas::VARCHAR[] IS NULL OR strip_accents(lemma) IN (SELECT strip_accents(unnest($lemmas::VARCHAR[]))))
ORDER BY instance_id
