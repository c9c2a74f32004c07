-- A row for each column of `runs` and `run_scores`, with its value in one run as text.
WITH run AS (SELECT COLUMNS(*)::VARCHAR FROM runs NATURAL LEFT JOIN run_scores WHERE run_id = ?)
FROM run UNPIVOT (value FOR name IN (COLUMNS(*)))
