-- The tokens of the instances of corpus $1, lemma $2 and part of speech $3; NULL chooses all.
SELECT sentence_id, position, length FROM instances
WHERE corpus = $1 AND lemma = coalesce($2, lemma) AND pos = coalesce(upper($3), pos)
