-- The occurrences of the patterns that dependency triples define: kind_id, the token indexes x (the head),
-- r (the marker, such as Y's preposition, or -1) and y, and `label`, the word id of R where there is no marker.
-- `arcs` has a row a token; `key` packs its relation, its head's symbol and its own.
WITH markers AS (
    SELECT head AS token, relation AS marker, min(token) AS r
    FROM arcs WHERE relation IN (SELECT marker FROM rules WHERE marker > 0) GROUP BY ALL
), matched AS (
    SELECT kind_id, token, head, marker, label FROM arcs JOIN rules USING (key)
)
SELECT kind_id, head AS x, coalesce(r, -1) AS r, token AS y, label
FROM matched LEFT JOIN markers USING (token, marker)
WHERE marker = 0 OR r IS NOT NULL
