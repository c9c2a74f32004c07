-- Stores which vector each word of the set $1 has: its own, else the one in `aliases` (word, vector_id).
-- Returns the number of words.
INSERT INTO _vector_words
SELECT $1, word, arg_min(vector_id, (alias, vector_id))
FROM (
    SELECT word, vector_id, false AS alias FROM _vectors WHERE name = $1
    UNION ALL
    SELECT nfc_normalize(word), vector_id, true FROM aliases
)
GROUP BY word ORDER BY word
