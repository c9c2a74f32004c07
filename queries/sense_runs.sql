-- The tagging runs that hold the latest answer for some occurrence of a word, where its senses have not changed since.
SELECT DISTINCT max(run_id) AS run_id
FROM predictions SEMI JOIN _node_tokens($word, $pos, $corpus, $lang) USING (sentence_id, position)
SEMI JOIN (FROM runs WHERE kind = 'tagging') USING (run_id) ANTI JOIN _outdated USING (run_id, lemma)
WHERE sense IS NOT NULL GROUP BY sentence_id, position ORDER BY 1
