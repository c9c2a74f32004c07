-- The stored classifiers of $method in $lang, the oldest first; only those of the model $name, if that is given.
SELECT model_id, lemma, pos, model, corpus, settings, seed, stamp, lexicon FROM _models
WHERE lang = $lang AND method = $method AND model = coalesce($name, model)
ORDER BY model_id
