-- Stores the rows of `restored` as labels given in the explorer, each with the synsets of the sense that it names.
INSERT INTO instances BY NAME
SELECT r.*, $corpus AS corpus, 'explorer' AS origin, coalesce(s.synsets, []) AS synsets
FROM restored r LEFT JOIN (
    SELECT lemma, sense, any_value(synsets) AS synsets FROM senses SEMI JOIN restored USING (lemma)
    WHERE lang = $lang GROUP BY ALL HAVING count(DISTINCT synsets) = 1
) s ON s.lemma = r.lemma AND s.sense = r.senses[1]
QUALIFY row_number() OVER (PARTITION BY sentence_id, position ORDER BY instance_id DESC) = 1
ORDER BY instance_id
