-- What is tagged for a corpus: how many patterns and words, and how many of its tokens they pre-disambiguate.
SELECT origin, pos, count(DISTINCT (kind, x, r, y)) AS patterns, count(DISTINCT lemma) AS words,
       count(DISTINCT (sentence_id, position)) AS tokens
FROM tagged_occurrences WHERE corpus = $1 AND tagged_in = $1
GROUP BY ALL ORDER BY ALL
