-- (source, target): the edges to hypernyms and instance hypernyms above the synset $1, or all of them if it is NULL.
SELECT source, target FROM relations
WHERE relation IN ('hypernym', 'instance_hypernym')
  AND ($1 IS NULL OR source IN (SELECT ancestor FROM ancestors WHERE synset = $1))
ORDER BY ALL
