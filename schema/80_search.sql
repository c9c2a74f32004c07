-- Predicted senses as attributes of tokens. CQL itself is compiled in Python.

CREATE OR REPLACE MACRO predicted_senses(runs := NULL) AS TABLE
SELECT p.corpus, p.sentence_id, p.position, p.sense, p.gloss, p.synsets, p.confidence, p.run_id,
       printf('run %d (%s)', p.run_id, r.method) AS predicted_by
FROM predictions p JOIN runs r USING (run_id)
WHERE p.sense IS NOT NULL AND coalesce(list_contains(runs::INTEGER[], p.run_id), r.kind = 'tagging')
QUALIFY row_number() OVER (PARTITION BY p.sentence_id, p.position ORDER BY p.run_id DESC, p.length, p.sense) = 1;
COMMENT ON MACRO TABLE predicted_senses IS 'The predicted sense of each tagged token: that of the latest tagging run that gave it one, or of the latest in the list `runs`. A multiword''s sense is on its first token.';
