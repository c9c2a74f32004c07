-- The first and last sentence id of each run of about $tokens tokens in $corpus.
SELECT min(sentence_id), max(sentence_id)
FROM (SELECT sentence_id, sum(length) OVER (ORDER BY sentence_id) // $tokens AS page FROM _sentences WHERE corpus = $corpus)
GROUP BY page ORDER BY page
