-- Up to three values of an attribute that $value may be a slip for, as CQL strings. Those that differ only in
-- case or accents come first. With $closed, one of the two may also be the start of the other.
WITH known AS (
    SELECT {column} AS value, {weight} AS weight FROM {table} GROUP BY ALL
), plain AS (
    SELECT value, weight, strip_accents(lower(value)) AS theirs, strip_accents(lower($value)) AS ours
    FROM known WHERE value NOT IN ('', $value)
), near AS (
    SELECT value, weight, CASE
        WHEN theirs = ours THEN 0
        WHEN $closed AND least(length(ours), length(theirs)) > 1
             AND (starts_with(ours, theirs) OR starts_with(theirs, ours)) THEN 1
        WHEN length(ours) BETWEEN 3 AND 40 AND abs(length(ours) - length(theirs)) <= 2
            THEN damerau_levenshtein(ours, theirs) END AS distance
    FROM plain WHERE distance <= CASE WHEN length(ours) < 7 THEN 1 ELSE 2 END
)
SELECT _cql(value) FROM near QUALIFY distance = min(distance) OVER () ORDER BY weight DESC, value LIMIT 3
