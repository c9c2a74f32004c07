-- (row, vector) for each of `forms` (form, row) that the set of embeddings $1 has in some case.
SELECT row, vector FROM forms
JOIN _vector_ids((SELECT list(form) FROM forms), $1) USING (form)
JOIN (FROM _vectors WHERE name = $1) USING (vector_id)
