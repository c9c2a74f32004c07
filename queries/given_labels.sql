-- The latest $limit labels that people gave, of $word, $pos and $corpus where those are given.
SELECT name AS id, corpus, lemma, pos, senses[1] AS sense, sentence_id, position
FROM instances
WHERE origin = 'explorer' AND lemma = coalesce($word, lemma) AND pos = coalesce($pos, pos) AND corpus = coalesce($corpus, corpus)
ORDER BY instance_id DESC LIMIT $limit
