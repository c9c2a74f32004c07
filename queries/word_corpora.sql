-- The frequency of a headword in each corpus that has it.
SELECT corpus, sum(frequency) FROM _types
WHERE type_id IN (SELECT unnest(type_ids) FROM _node($word, $pos, $corpus, $lang))
GROUP BY ALL ORDER BY ALL
