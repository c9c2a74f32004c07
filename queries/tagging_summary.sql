-- One row for a run: its corpus and method, how many occurrences it holds, and how many have a sense.
SELECT run_id, r.corpus, method, count(sentence_id) AS predictions, count(sense) AS answered
FROM runs r LEFT JOIN predictions USING (run_id) WHERE run_id = ? GROUP BY ALL
