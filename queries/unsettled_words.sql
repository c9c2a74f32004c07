-- The words whose senses in $corpora may be out of date or incomplete; NULL stands for all words. That is when a word
-- has been tagged, and some corpus has no tagging run for it that saw all its text and the senses that it has now.
WITH tagged AS (SELECT DISTINCT run_id, word FROM _tagged WHERE list_contains($corpora, corpus)),
ends AS (SELECT corpus, max(sentence_id) AS last_sentence FROM _sentences WHERE list_contains($corpora, corpus) GROUP BY ALL),
whole AS (
    SELECT corpus, word FROM runs JOIN ends USING (corpus, last_sentence) JOIN tagged USING (run_id)
    WHERE kind = 'tagging' AND run_id NOT IN (SELECT run_id FROM _outdated)
)
SELECT DISTINCT t.word FROM tagged t, ends e
WHERE NOT EXISTS (FROM whole w WHERE w.corpus = e.corpus AND (w.word IS NULL OR w.word = t.word))
