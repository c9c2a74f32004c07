-- From format 1 to the current one, in one transaction: new columns, then the current schema, then what they hold.

ALTER TABLE sources ADD COLUMN options JSON;
ALTER TABLE runs ADD COLUMN last_sentence INTEGER;
ALTER TABLE _models ADD COLUMN lexicon VARCHAR;
DROP MACRO TABLE IF EXISTS _sense_answers;

-- {script}

UPDATE _format SET version = 2;

-- `sources` has a file's full path, and `documents` the path as it was typed.
INSERT INTO _from_tables SELECT corpus, instance_id FROM instances
WHERE origin = 'file' AND sentence_id IN (
    SELECT sentence_id FROM _sentences JOIN documents d USING (corpus, document_id) JOIN sources s USING (corpus)
    WHERE s.format = 'labels' AND parse_filename(s.source) = parse_filename(d.source));

-- Format 1 marked a search's run by the seed 1. A search never tags whole sentences, and takes no settings.
UPDATE runs SET kind = 'search'
WHERE kind = 'tagging' AND seed = 1 AND variant = '' AND run_id NOT IN (SELECT run_id FROM _tagged WHERE word IS NULL);

-- A run that did every sentence up to some point ended there. Of a sample, nothing tells which text it was drawn from.
UPDATE runs SET last_sentence = coalesce(
    (SELECT max(t.sentence_id) FROM _tagged t WHERE t.run_id = runs.run_id AND t.word IS NULL
     HAVING count(*) = (SELECT count(*) FROM _sentences s WHERE s.corpus = runs.corpus AND s.sentence_id <= (
         SELECT max(u.sentence_id) FROM _tagged u WHERE u.run_id = runs.run_id))),
    (SELECT max(s.sentence_id) FROM _sentences s WHERE s.corpus = runs.corpus))
WHERE kind != 'evaluation';

-- A word's answers still hold if each is a sense that it has today. queries/fill_word_digests.sql then gives their digests.
INSERT INTO _tagged_words
SELECT run_id, r.corpus, lemma, r.lexicon, CASE WHEN bool_or(sense IS NOT NULL AND known IS NULL) THEN 'outdated' END
FROM (SELECT DISTINCT run_id, lemma, sense FROM predictions) JOIN runs r USING (run_id)
LEFT JOIN (SELECT lemma, sense, true AS known FROM senses UNION SELECT lemma, unnest(senses), true FROM instances) USING (lemma, sense)
WHERE r.kind != 'evaluation' GROUP BY run_id, r.corpus, lemma, r.lexicon;

-- A classifier's lexicon is the one that has all its senses.
UPDATE _models SET lexicon = found.lexicon
FROM (
    SELECT model_id, min(name) AS lexicon
    FROM _models JOIN (SELECT lexicon AS name, lang, lemma, list(sense) AS listed FROM senses
                       WHERE lemma IN (SELECT lemma FROM _models) GROUP BY ALL) USING (lang, lemma)
    WHERE list_has_all(listed, senses) GROUP BY model_id
) found
WHERE found.model_id = _models.model_id;
