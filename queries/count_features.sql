-- For each kind of feature of the instances of corpus $1, lemma $2 and part of speech $3, how many there are and how often they occur.
SELECT kind, count(DISTINCT feature) AS features, sum(count)::BIGINT AS occurrences FROM features
WHERE corpus = $1 AND lemma = coalesce($2, lemma) AND pos = coalesce(upper($3), pos)
GROUP BY kind ORDER BY kind
