-- Lists as rejected each vector of the set $1 whose word an earlier one has. Returns their number.
INSERT INTO rejected_vectors
SELECT name, NULL, 'an earlier vector has this word', word FROM _vectors
WHERE name = $1 QUALIFY vector_id > min(vector_id) OVER (PARTITION BY word)
