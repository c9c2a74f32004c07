-- Gives the user's labels the new name of a sense that a lexicon renamed. `before` has rows of `senses` as they were.
-- A sense was renamed if no lexicon has its name now, and one new sense of the word has its definition and synsets.
WITH renamed AS (
    SELECT b.lang, b.lemma, b.pos, _folded(b.sense) AS old, min(s.sense) AS new
    FROM before b JOIN senses s USING (lexicon, lemma)
    WHERE (b.pos, b.definition, b.synsets) IS NOT DISTINCT FROM (s.pos, s.definition, s.synsets)
      AND (s.definition IS NOT NULL OR len(s.synsets) > 0)
      AND (b.lang, b.lemma, _folded(b.sense)) NOT IN (SELECT (lang, lemma, _folded(sense)) FROM senses SEMI JOIN before USING (lemma))
      AND (s.lexicon, s.lemma, s.sense) NOT IN (SELECT (lexicon, lemma, sense) FROM before)
    GROUP BY ALL HAVING count(DISTINCT s.sense) = 1
), names AS (
    SELECT instance_id, list(coalesce(new, sense) ORDER BY place) AS senses
    FROM (SELECT instance_id, lang, lemma, pos, unnest(senses) AS sense, generate_subscripts(senses, 1) AS place FROM _own_labels) l
    LEFT JOIN renamed r ON r.lang = l.lang AND r.lemma = l.lemma AND coalesce(r.pos, l.pos) = l.pos AND old = _folded(sense)
    GROUP BY instance_id HAVING count(new) > 0
)
UPDATE instances SET senses = names.senses FROM names WHERE names.instance_id = instances.instance_id
