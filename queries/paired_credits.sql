-- The credit of run $1 and that of run $2, for each instance that both scored.
SELECT a.credit, b.credit FROM predictions a JOIN predictions b USING (instance_id)
WHERE a.run_id = $1 AND b.run_id = $2 AND a.credit + b.credit IS NOT NULL
