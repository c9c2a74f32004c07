-- The row of `lemma_scores` of run $1 and that of run $2, as two structs, for each lemma that both scored.
SELECT a, b FROM (FROM lemma_scores WHERE run_id = $1) a JOIN (FROM lemma_scores WHERE run_id = $2) b USING (lemma, pos)
