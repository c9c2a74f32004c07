-- For each word of the table `wanted` (headword, pos): up to $most of its places (sentence_id, position) in $corpora,
-- one a sentence. Short sentences are quick to encode, and reading only the first of them bounds the time. They are
-- drawn in one scrambled order, so that words tend to share them.
WITH short AS MATERIALIZED (
    SELECT sentence_id, (sentence_id - min(sentence_id) OVER ())::BIGINT * 2654435761 % 4294967296 AS draw
    FROM (SELECT sentence_id FROM _sentences WHERE list_contains($corpora, corpus) AND length BETWEEN 8 AND 24 LIMIT 300000)
), types AS MATERIALIZED (
    SELECT type_id, headword, pos FROM _types SEMI JOIN wanted USING (headword, pos) WHERE list_contains($corpora, corpus)
), places AS (
    SELECT headword, pos, sentence_id, draw, min(position) AS position
    FROM _tokens JOIN types USING (type_id) JOIN short USING (sentence_id) GROUP BY ALL
)
SELECT headword, pos, min_by([sentence_id, position], draw, $most) FROM places GROUP BY ALL
