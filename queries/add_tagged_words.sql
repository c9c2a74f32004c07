-- Notes the words of `batch` for run $run, each with the lexicon of its answers. Their digests are left empty.
-- The lexicon is the run's own $lexicon, unless a stored model answered in another.
INSERT INTO _tagged_words
SELECT DISTINCT $run, $corpus, lemma, coalesce(found, $lexicon), NULL
FROM batch LEFT JOIN (
    SELECT lemma, sense, first(lexicon ORDER BY lexicon IS DISTINCT FROM $lexicon, lexicon) AS found
    FROM senses SEMI JOIN batch USING (lemma, sense) WHERE lang = $lang GROUP BY ALL
) USING (lemma, sense)
EXCEPT SELECT run_id, corpus, lemma, lexicon, NULL FROM _tagged_words WHERE run_id = $run
