-- The sentences of $corpus whose words, or whose source's own text, spell a `text` of `wanted`, spaces aside.
-- Only those that hold its `word` or its `lemma` are tried.
WITH texts AS (SELECT _unspaced(text) AS text FROM wanted),
holding AS (
    SELECT DISTINCT sentence_id FROM _tokens WHERE type_id IN (
        SELECT type_id FROM _types
        WHERE corpus = $corpus AND (form IN (SELECT word FROM wanted) OR headword IN (SELECT lemma FROM wanted)))
), joined AS (
    SELECT sentence_id, string_agg(form, '' ORDER BY position) AS forms
    FROM _tokens JOIN holding USING (sentence_id) JOIN _types USING (type_id) GROUP BY sentence_id
)
SELECT sentence_id FROM joined JOIN _sentences s USING (sentence_id)
WHERE _unspaced(forms) IN (FROM texts) OR _unspaced(s.text) IN (FROM texts)
