-- The features and the sense of the instances of corpus $1, lemma $2 and part of speech $3.
-- A sense with only one example is left out, since all its words would have an infinite F-value.
SELECT features, senses[1] AS sense FROM _instance_features
WHERE corpus = $1 AND lemma = coalesce($2, lemma) AND pos = coalesce(upper($3), pos) AND len(senses) > 0
QUALIFY count(*) OVER (PARTITION BY sense) > 1
