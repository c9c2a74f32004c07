-- The types of the words that make up each form of multiword token in $corpora. It is given multiwords.sql.
WITH words AS (
    SELECT sentence_id, unnest(generate_series(position, last)) AS position, multiword_id
    FROM ({multiwords}) WHERE list_contains($corpora, corpus)
)
SELECT DISTINCT multiword_id, type_id FROM words JOIN _tokens USING (sentence_id, position)
