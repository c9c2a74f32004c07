-- Stores each of `edges` (source, relation, target) once, with the first word of each end. Returns nothing.
INSERT INTO relations
SELECT source, relation, target, s.words[1], t.words[1], $lexicon, $origin
FROM (SELECT DISTINCT * FROM edges WHERE source <> target)
JOIN synsets s ON s.synset = source JOIN synsets t ON t.synset = target
ORDER BY source, relation, target
