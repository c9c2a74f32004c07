-- A row for each corpus, lexicon, set of vectors and stored model, with the counts that apply to it.
SELECT type, name, lang, kind, documents, sentences, tokens, instances, words FROM (
    SELECT 1 AS place, 'corpus' AS type, corpus AS name, lang, role AS kind, documents, sentences, tokens, instances
    FROM corpora LEFT JOIN (SELECT corpus, count(*) AS instances FROM instances GROUP BY corpus) USING (corpus)
    UNION ALL BY NAME
    SELECT 2 AS place, 'lexicon' AS type, lexicon AS name, lang, kind, words
    FROM lexicons LEFT JOIN (SELECT lexicon, count(DISTINCT (lemma, pos)) AS words FROM senses GROUP BY lexicon) USING (lexicon)
    UNION ALL BY NAME
    SELECT 3 AS place, 'embeddings' AS type, name, lang, dimensions || ' dimensions' AS kind, words FROM embedding_sets
    UNION ALL BY NAME
    SELECT 4 AS place, 'model' AS type, model AS name, lang, method AS kind, sum(examples)::BIGINT AS instances, count(*) AS words
    FROM models GROUP BY ALL
) ORDER BY place, name
