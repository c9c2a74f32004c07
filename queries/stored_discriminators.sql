-- (lemma, pos, sense, words): the stored Sense Discriminators, nearest first, of each word in `wanted` (lemma, pos,
-- sense, synsets) that has exactly these senses in a lexicon of $lang. A word that has none gets a NULL sense.
WITH asked AS (
    SELECT lemma, pos, list_sort(list((sense, synsets))) AS inventory FROM wanted GROUP BY ALL HAVING count(*) > 1
), listed AS (
    SELECT lexicon, lemma, pos, list_sort(list((sense, synsets))) AS inventory
    FROM senses SEMI JOIN wanted USING (lemma, pos) WHERE lang = $lang GROUP BY ALL
), same AS (
    SELECT lemma, pos, min(lexicon) AS lexicon FROM asked JOIN listed USING (lemma, pos, inventory) GROUP BY ALL
), stored AS (
    FROM sense_discriminators SEMI JOIN same USING (lexicon, lemma, pos) WHERE lang = $lang
)
SELECT lemma, pos, sense, list(word ORDER BY distance, word)
FROM same LEFT JOIN stored USING (lexicon, lemma, pos) GROUP BY ALL
