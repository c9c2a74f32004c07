-- The examples that the classifiers with the ids in the list $1 were fitted on, in the order of their fitting.
SELECT sentence_id, position, length, m.lemma, m.pos, instance_id, m.senses[label + 1] AS sense
FROM (SELECT model_id, lemma, pos, senses, unnest(instance_ids) AS instance_id, unnest(labels) AS label,
             generate_subscripts(labels, 1) AS place
      FROM _models WHERE model_id IN $1) m
JOIN instances USING (instance_id)
ORDER BY model_id, place
