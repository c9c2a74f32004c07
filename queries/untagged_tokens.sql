-- How many tokens of `asked` (sentence_id, position) wait to be tagged, by corpus and headword, the most first.
-- A token waits unless it has a label, or a run that still holds for its word has tagged its sentence or sampled its text.
WITH needed AS MATERIALIZED (
    SELECT corpus, sentence_id, position, headword, list_distinct([headword, strip_accents(headword), lower(form), '']) AS names
    FROM asked JOIN tokens USING (sentence_id, position) ANTI JOIN _own_labels USING (sentence_id, position)
), outdated AS (
    SELECT DISTINCT run_id, headword FROM predictions JOIN _outdated USING (run_id, lemma) JOIN needed USING (sentence_id, position)
), spelled AS (SELECT corpus, sentence_id, position, headword, unnest(names) AS word FROM needed),
done AS (SELECT run_id, sentence_id, coalesce(word, '') AS word FROM _tagged),
sampled AS (
    SELECT DISTINCT run_id, corpus, last_sentence, word FROM done JOIN runs USING (run_id) WHERE kind = 'tagging'
), settled AS (
    SELECT sentence_id, position FROM (
        SELECT sentence_id, position, headword, run_id FROM spelled JOIN done USING (sentence_id, word)
        UNION ALL
        SELECT sentence_id, position, headword, run_id FROM spelled JOIN sampled USING (corpus, word) WHERE sentence_id <= last_sentence
    ) ANTI JOIN outdated USING (run_id, headword)
)
SELECT corpus, headword, count(*) AS tokens FROM needed ANTI JOIN settled USING (sentence_id, position)
GROUP BY ALL ORDER BY tokens DESC, corpus, headword
