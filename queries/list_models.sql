-- The stored models, or the one named, each with its numbers of lemmas, classifiers, senses and examples.
SELECT model, corpus, method, settings ->> 'features' AS features, settings ->> 'embeddings' AS embeddings,
       count(*) AS lemmas, count(*) FILTER (len(senses) > 1) AS classifiers,
       sum(len(senses))::BIGINT AS senses, sum(examples)::BIGINT AS examples
FROM models WHERE model = coalesce(?, model) GROUP BY ALL ORDER BY ALL
