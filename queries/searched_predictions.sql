-- The sense_id of each word that some runs answered. A template: `senses` is searched_senses.sql for the same `runs`.
SELECT sentence_id, position, sense_id FROM predicted_senses(runs := {runs}) p
JOIN {senses} s USING (run_id, sense, synsets) WHERE p.gloss IS NOT DISTINCT FROM s.gloss
