-- The lines of a Senseval answer file for one run: the lexical item (or else the text), the instance, and the senses.
-- An abstention has no line. The format parts its fields by spaces, so any inside one become _.
SELECT array_to_string(list_transform(
           [coalesce(item, if(contains(i.name, '.'), split_part(i.name, '.', 1), i.lemma)), i.name] || p.senses,
           lambda field: regexp_replace(field, '\s+', '_', 'g')), ' ') AS line
FROM predictions p JOIN instances i USING (instance_id)
WHERE run_id = ? AND sense IS NOT NULL
ORDER BY instance_id
