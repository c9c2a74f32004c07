-- The columns of `runs` and `run_scores` for the run $1. There is no row if it has no scores.
FROM (FROM runs WHERE run_id = $1) NATURAL JOIN (FROM run_scores WHERE run_id = $1)
