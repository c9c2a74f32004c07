-- Sketches by predicted sense. They read stored predictions: `vsdb sketch WORD --by-sense` makes those.

-- Unless they are named, runs of the kind 'search' are left out: a query's matches are no random sample.
CREATE OR REPLACE MACRO _sensed(word_, pos_, corpus_, lang_, runs_) AS TABLE
FROM _sense_answers(runs_, ['tagging']) a SEMI JOIN _node_tokens(word_, pos_, corpus_, lang_) USING (sentence_id, position)
QUALIFY row_number() OVER (PARTITION BY a.sentence_id, a.position ORDER BY a.precedence) = 1;

CREATE OR REPLACE MACRO _cql_runs(runs_) AS  -- labels, as run 0, go with any other run
    ' by run ' || array_to_string(list_sort(list_distinct([n FOR n IN runs_ IF n > 0 OR list_max(runs_) = 0])), ', ');

CREATE OR REPLACE MACRO sense_shares(word, grouped_by := NULL, corpus := NULL, lang := NULL, pos := NULL, runs := NULL) AS TABLE
WITH tagged AS (
    SELECT s.*, CASE WHEN grouped_by = 'corpus' THEN d.corpus WHEN grouped_by = 'document' THEN d.name
                     WHEN grouped_by IS NOT NULL THEN coalesce(d.metadata[grouped_by], '') END AS part
    FROM _sensed(word, pos, corpus, lang, runs) s JOIN _sentences USING (sentence_id) JOIN documents d USING (document_id)
)
SELECT t.part, t.sense, min(t.gloss) AS gloss, count(*) AS frequency,
       count(*) / sum(count(*)) OVER (PARTITION BY t.part) AS share,
       sum(count(*)) OVER (PARTITION BY t.part)::BIGINT AS tagged, n.frequency AS occurrences,
       string_agg(DISTINCT t.predicted_by, ', ' ORDER BY t.predicted_by) AS predicted_by,
       concat('[', _cql_word(n.word, n.pos), ' & sense=', _cql(t.sense),
              ' & ' || CASE WHEN grouped_by IN ('corpus', 'document') THEN grouped_by ELSE 'text_' || _cql_name(grouped_by) END || '=' || _cql(t.part),
              ']', (SELECT _cql_runs(list(a.run_id)) FROM tagged a)) AS query
FROM tagged t, _node(word, pos, corpus, lang) n
GROUP BY t.part, t.sense, n.word, n.pos, n.frequency ORDER BY t.part, count(*) DESC, t.sense;
COMMENT ON MACRO TABLE sense_shares IS 'The share of each predicted sense among a word''s tagged occurrences, in each part that grouped_by gives: ''corpus'', ''document'' or a metadata key. occurrences counts all of the word''s, tagged or not.';

CREATE OR REPLACE MACRO sense_sketch(word, corpus := NULL, lang := NULL, pos := NULL, family := NULL, runs := NULL) AS TABLE
WITH tagged AS (FROM _sensed(word, pos, corpus, lang, runs)),
senses AS (
    SELECT t.sense, min(t.gloss) AS gloss, count(*) AS frequency, sum(count(*)) OVER () AS tagged,
           string_agg(DISTINCT t.predicted_by, ', ' ORDER BY t.predicted_by) AS predicted_by
    FROM tagged t GROUP BY t.sense
), pairs AS (
    SELECT t.sense, s.relation, s.kind, s.r, s.side, s.only_in, s.collocate, s.collocate_pos, count(*) AS frequency
    FROM _occurrences o JOIN _sketch_slots(word, pos, corpus, lang, family) s USING (kind_id, x_id, r_id, y_id)
    JOIN tagged t ON t.sentence_id = o.sentence_id AND t.position = CASE WHEN s.x_open THEN o.y_position ELSE o.x_position END
    GROUP BY ALL
)
SELECT p.sense, e.gloss, e.frequency / e.tagged AS share, p.relation, p.collocate, p.frequency,
       -- Only a sample may be tagged, so the collocate's frequency is scaled to that.
       logdice(p.frequency, e.frequency, greatest(p.frequency, w.frequency * e.tagged / n.frequency)) AS logdice,
       p.collocate_pos, sum(p.frequency) OVER (PARTITION BY p.sense, p.relation)::BIGINT AS relation_frequency, e.predicted_by,
       printf('%s :: %s.sense=%s%s', _cql_pattern(n.word, p.r, p.collocate, p.kind, p.side) || p.only_in,
              left(p.side, 1), _cql(p.sense), (SELECT _cql_runs(list(t.run_id)) FROM tagged t)) AS query
FROM pairs p JOIN senses e USING (sense)
JOIN word_frequencies(corpus := corpus, lang := lang) w ON w.word = p.collocate AND w.pos = p.collocate_pos,
     _node(word, pos, corpus, lang) n
ORDER BY share DESC, p.sense, relation_frequency DESC, p.relation, logdice DESC, p.collocate;
COMMENT ON MACRO TABLE sense_sketch IS 'The sketch of each predicted sense of a word, from its tagged occurrences.';
