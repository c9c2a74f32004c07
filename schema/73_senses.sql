-- The sense of each token: a user's own label, else the latest prediction that still holds.
-- Columns are qualified where DuckDB would take a bare one for the parameter of a calling macro.

CREATE OR REPLACE MACRO _folded(name_) AS strip_accents(lower(name_));

-- The labels that a user gave, unlike those of a published corpus.
CREATE OR REPLACE VIEW _own_labels AS
SELECT i.corpus, c.lang, instance_id, sentence_id, position, length, lemma,
       CASE i.pos WHEN 'PROPN' THEN 'NOUN' WHEN 'AUX' THEN 'VERB' ELSE i.pos END AS pos, senses, synsets
FROM instances i JOIN corpora c ON c.corpus = i.corpus
WHERE len(senses) > 0
  AND (origin = 'explorer' OR EXISTS (SELECT 1 FROM _from_tables t WHERE t.corpus = i.corpus AND t.instance_id = i.instance_id));

-- The senses that a user's labels name, and no lexicon has for the word. Each keeps its first spelling.
CREATE OR REPLACE VIEW _own_senses AS
SELECT l.lang, lemma, l.pos, arg_min(sense, instance_id) AS sense, arg_min(synsets, instance_id) AS synsets
FROM (SELECT o.*, unnest(senses) AS sense FROM _own_labels o) l
WHERE NOT EXISTS (
    SELECT 1 FROM senses s WHERE s.lang = l.lang AND s.lemma = l.lemma AND _folded(s.sense) = _folded(l.sense)
                             AND coalesce(s.pos, l.pos) = l.pos AND s.used)
GROUP BY l.lang, lemma, l.pos, _folded(sense);

-- Each row of `_tagged_words`, with the digest of the senses that its word has now.
CREATE OR REPLACE VIEW _word_digests AS
WITH words AS (
    SELECT DISTINCT c.lang AS code, lexicon, lemma FROM _tagged_words w JOIN corpora c ON c.corpus = w.corpus
), entries AS (
    SELECT code, lexicon, lemma, concat_ws(' ', s.pos, sense, gloss) AS entry
    FROM words JOIN senses s USING (lexicon, lemma) WHERE used
    UNION
    SELECT code, lexicon, lemma, concat_ws(' ', s.pos, sense) FROM words JOIN _own_senses s USING (lemma) WHERE s.lang = code
    UNION  -- a labelled corpus can stand in for a lexicon
    SELECT code, lexicon, lemma, unnest(senses) FROM words JOIN instances i USING (lemma) WHERE i.corpus = lexicon
), digests AS (
    SELECT code, lexicon, lemma, md5(string_agg(entry, chr(10) ORDER BY entry)) AS digest FROM entries GROUP BY ALL
)
SELECT w.*, coalesce(d.digest, '') AS current
FROM _tagged_words w JOIN corpora c ON c.corpus = w.corpus
LEFT JOIN digests d ON d.code = c.lang AND d.lemma = w.lemma AND d.lexicon IS NOT DISTINCT FROM w.lexicon;

-- The words whose senses have changed since a run answered them.
CREATE OR REPLACE VIEW _outdated AS SELECT DISTINCT run_id, d.corpus, lemma FROM _word_digests d WHERE digest != current;

-- The answers of the runs in the list `runs_`, or else those that still hold in all runs of `kinds_`. A user's labels
-- are among them as run 0, unless only evaluations are named. Of a token's answers, the lowest `precedence` counts.
CREATE OR REPLACE MACRO _sense_answers(runs_, kinds_) AS TABLE
WITH chosen AS (
    SELECT u.run_id, u.kind, u.lexicon, printf('run %d (%s)', u.run_id, u.method) AS predicted_by FROM runs u
    WHERE coalesce(list_contains(runs_::INTEGER[], u.run_id), list_contains(kinds_, u.kind))
), labels AS (
    FROM _own_labels
    WHERE coalesce(list_contains(runs_::INTEGER[], 0), true) OR EXISTS (FROM chosen c WHERE c.kind != 'evaluation')
), names AS (  -- what a label may be called: a sense that it names, or one with its synsets in the lexicon of a run
    SELECT l.instance_id, s.sense, s.gloss, s.synsets, _folded(s.sense) = _folded(l.senses[1]) AS named,
           (s.lexicon, s.lemma) IN (SELECT (w.lexicon, w.lemma) FROM _tagged_words w JOIN chosen USING (run_id)) AS in_use
    FROM labels l JOIN (
        SELECT e.lexicon, e.lang, e.lemma, e.pos, e.sense, e.gloss, e.synsets FROM senses e
        UNION ALL SELECT NULL, o.lang, o.lemma, o.pos, o.sense, NULL, o.synsets FROM _own_senses o
    ) s ON s.lang = l.lang AND s.lemma = l.lemma AND coalesce(s.pos, l.pos) = l.pos
    WHERE named OR in_use AND list_has_any(s.synsets, l.synsets)
    QUALIFY row_number() OVER (PARTITION BY l.instance_id ORDER BY coalesce(in_use, false) DESC, named DESC, s.lexicon, s.sense) = 1
)
SELECT p.corpus, p.sentence_id, p.position, p.length, p.sense, p.gloss, p.synsets, p.confidence, p.run_id, c.predicted_by,
       (1, -p.run_id, p.length, p.sense) AS precedence
FROM predictions p JOIN chosen c USING (run_id)
ANTI JOIN (FROM _outdated WHERE runs_ IS NULL) o ON o.run_id = p.run_id AND o.lemma = p.lemma
WHERE p.sense IS NOT NULL AND p.fallback IS DISTINCT FROM 'label'
UNION ALL
SELECT l.corpus, l.sentence_id, l.position, l.length, coalesce(n.sense, l.senses[1]), n.gloss, coalesce(n.synsets, l.synsets),
       1, 0, 'your labels', (0, -l.instance_id, l.length, '')
FROM labels l LEFT JOIN names n USING (instance_id);

CREATE OR REPLACE MACRO predicted_senses(runs := NULL) AS TABLE
SELECT a.* EXCLUDE (precedence) FROM _sense_answers(runs, ['tagging', 'search']) a
QUALIFY row_number() OVER (PARTITION BY a.sentence_id, a.position ORDER BY a.precedence) = 1;
COMMENT ON MACRO TABLE predicted_senses IS 'The sense of each tagged token: your own label, with run_id 0; else that of the latest run that tagged it, unless the word''s senses have changed since. With `runs`, it is that of the latest in the list, changed or not. A multiword''s sense is on its first token.';
