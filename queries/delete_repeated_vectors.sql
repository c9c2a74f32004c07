-- Keeps only the first vector of each word of the set $1. Returns the number deleted.
DELETE FROM _vectors
WHERE name = $1 AND vector_id NOT IN (SELECT min(vector_id) FROM _vectors WHERE name = $1 GROUP BY word)
