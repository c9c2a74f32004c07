-- Adds the rows of `batch` to run $run, but for those occurrences that an earlier call answered.
INSERT INTO predictions BY NAME
SELECT $run AS run_id, $corpus AS corpus, *
FROM batch ANTI JOIN (
    SELECT sentence_id, position FROM predictions WHERE run_id = $run AND sentence_id BETWEEN $first AND $last
) USING (sentence_id, position)
ORDER BY sentence_id, position
