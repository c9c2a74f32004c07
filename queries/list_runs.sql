-- Each run, of one corpus if it is named, with its number of answers and an evaluation's main scores.
SELECT run_id, r.corpus, kind, r.method, r.variant, lexicon, protocol ->> 'design' AS design,
       coalesce(predictions, 0) AS predictions, f1, recall, recall_low, recall_high, calibration_error,
       date_trunc('second', finished) AS finished
FROM runs r
LEFT JOIN (SELECT run_id, count(*) AS predictions FROM predictions GROUP BY run_id) USING (run_id)
LEFT JOIN run_scores USING (run_id)
WHERE r.corpus = coalesce(?, r.corpus)
ORDER BY run_id
