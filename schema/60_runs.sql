-- Runs of a method, their answers, and the scores that follow from them.

CREATE TABLE IF NOT EXISTS runs (
    run_id INTEGER NOT NULL,
    corpus VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    variant VARCHAR NOT NULL,
    lexicon VARCHAR,
    settings JSON NOT NULL,
    protocol JSON NOT NULL,
    seed BIGINT NOT NULL,
    used JSON NOT NULL,
    versions JSON NOT NULL,
    started TIMESTAMP NOT NULL,
    finished TIMESTAMP,
    fingerprint VARCHAR,
    last_sentence INTEGER
);
COMMENT ON TABLE runs IS 'One method run on one corpus, with all that is needed to run it again.';
COMMENT ON COLUMN runs.kind IS '''evaluation''; ''tagging'', of a corpus or a random sample of it; or ''search'', which tags only what queries asked about.';
COMMENT ON COLUMN runs.variant IS 'The settings that the user gave, as name=value.';
COMMENT ON COLUMN runs.settings IS 'All the settings of the method, defaults included.';
COMMENT ON COLUMN runs.protocol IS 'How the occurrences were chosen, and split into folds.';
COMMENT ON COLUMN runs.used IS 'What the method drew on: corpora, labels, vectors.';
COMMENT ON COLUMN runs.versions IS 'The versions of vsdb and its main libraries.';
COMMENT ON COLUMN runs.started IS 'In UTC.';
COMMENT ON COLUMN runs.finished IS 'In UTC; NULL while a tagging run is under way or interrupted.';
COMMENT ON COLUMN runs.fingerprint IS 'A digest of all that a tagging run''s answers depend on. Later calls add to the run only while that stays the same.';
COMMENT ON COLUMN runs.last_sentence IS 'The last sentence that the corpus had when it was tagged. Later ones were added since.';

CREATE TABLE IF NOT EXISTS predictions (
    run_id INTEGER NOT NULL,
    corpus VARCHAR NOT NULL,
    sentence_id INTEGER NOT NULL,
    position SMALLINT NOT NULL,
    length SMALLINT NOT NULL,
    instance_id INTEGER,
    lemma VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    sense VARCHAR,
    senses VARCHAR[] NOT NULL,
    synsets VARCHAR[] NOT NULL,
    gloss VARCHAR,
    confidence DOUBLE,
    fallback VARCHAR,
    probabilities MAP(VARCHAR, FLOAT),
    fold SMALLINT,
    gold VARCHAR[],
    credit DOUBLE
);
COMMENT ON TABLE predictions IS 'A run''s answer for one occurrence. It joins `tokens` on (sentence_id, position).';
COMMENT ON COLUMN predictions.sense IS 'The first of `senses`; NULL where the method abstained.';
COMMENT ON COLUMN predictions.senses IS 'The answer. Several senses are a tie.';
COMMENT ON COLUMN predictions.synsets IS 'The WordNet 3.0 synsets that `sense` stands for.';
COMMENT ON COLUMN predictions.fallback IS 'What answered, if not the method itself. ''label'' is a label of your own.';
COMMENT ON COLUMN predictions.probabilities IS 'Of each sense, in evaluations of methods that give them.';
COMMENT ON COLUMN predictions.fold IS 'The fold that it was tested in, from 1; NULL without folds or a split.';
COMMENT ON COLUMN predictions.gold IS 'In an evaluation, the correct senses.';
COMMENT ON COLUMN predictions.credit IS 'In an evaluation, its Senseval score: the share of `senses` that are correct, and 0 for an abstention.';

-- The sentences that a tagging run has done: for one word, or for all where `word` is NULL.
CREATE TABLE IF NOT EXISTS _tagged (run_id INTEGER NOT NULL, corpus VARCHAR NOT NULL, sentence_id INTEGER NOT NULL, word VARCHAR);

-- The words that a tagging run has answered, with the lexicon of the answers and a digest of the senses that
-- they were chosen from. See `_outdated`.
CREATE TABLE IF NOT EXISTS _tagged_words (
    run_id INTEGER NOT NULL, corpus VARCHAR NOT NULL, lemma VARCHAR NOT NULL, lexicon VARCHAR, digest VARCHAR
);

CREATE TABLE IF NOT EXISTS curve_losses (
    run_id INTEGER NOT NULL,
    corpus VARCHAR NOT NULL,
    lemma VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    share DOUBLE NOT NULL,
    fold SMALLINT NOT NULL,
    side VARCHAR NOT NULL,
    instances INTEGER NOT NULL,
    loss DOUBLE NOT NULL
);
COMMENT ON TABLE curve_losses IS 'The cross-entropy of one lemma''s model on the ''train'' or ''test'' side of one fold of a share of the corpus.';

CREATE OR REPLACE VIEW learning_curves AS
SELECT run_id, corpus, share, side, count(*) AS lemmas, avg(mean) AS mean, avg(variance) AS variance
FROM (SELECT run_id, corpus, share, side, lemma, pos, avg(loss) AS mean, var_pop(loss) AS variance
      FROM curve_losses GROUP BY ALL)
GROUP BY ALL;
COMMENT ON VIEW learning_curves IS 'A point of a learning curve: the mean of the cross-entropy and its variance between folds, each averaged over lemmas.';

CREATE OR REPLACE VIEW confusions AS
SELECT run_id, corpus, lemma, pos, CASE WHEN list_contains(labels, answer) THEN answer ELSE labels[1] END AS gold, answer,
       sum(weight) AS instances
FROM (SELECT run_id, corpus, lemma, pos, gold AS labels, 1 / greatest(len(senses), 1) AS weight,
             unnest(CASE WHEN sense IS NULL THEN [NULL] ELSE senses END) AS answer
      FROM predictions WHERE credit IS NOT NULL)
GROUP BY ALL;
COMMENT ON VIEW confusions IS 'How often a correct sense got an answer, which is NULL for an abstention. A tie is shared out. Of several correct senses, the one answered counts, else the first.';

CREATE OR REPLACE VIEW sense_scores AS
SELECT run_id, corpus, lemma, pos, gold AS sense, sum(instances) AS instances,
       sum(CASE WHEN answer = gold THEN instances / answered ELSE 0 END) AS precision,
       sum(CASE WHEN answer = gold THEN instances ELSE 0 END) / sum(instances) AS recall
FROM (SELECT *, sum(instances) OVER (PARTITION BY run_id, lemma, pos, answer) AS answered FROM confusions)
GROUP BY ALL;
COMMENT ON VIEW sense_scores IS 'The precision and recall of a sense that is correct somewhere in a run. One that is never answered has precision 0.';

CREATE OR REPLACE VIEW lemma_scores AS
SELECT run_id, corpus, lemma, pos, round(sum(s.instances))::BIGINT AS instances, count(*) AS senses,
       weighted_avg(recall, s.instances) AS accuracy,
       avg(precision) AS macro_precision, avg(recall) AS macro_recall,
       weighted_avg(precision, s.instances) AS weighted_precision, weighted_avg(recall, s.instances) AS weighted_recall
FROM sense_scores s GROUP BY run_id, corpus, lemma, pos;
COMMENT ON VIEW lemma_scores IS 'The five metrics of Cardellino and Alonso i Alemany for one lemma, over the answers of all folds.';

CREATE OR REPLACE VIEW calibration AS
SELECT run_id, corpus, least(floor(p.confidence * 10), 9) / 10 AS bin, count(*) AS instances,
       avg(p.confidence) AS confidence, avg(credit) AS accuracy
FROM predictions p WHERE credit IS NOT NULL AND sense IS NOT NULL AND p.confidence IS NOT NULL
GROUP BY ALL;
COMMENT ON VIEW calibration IS 'The answers whose confidence lies in the tenth that starts at `bin`: their mean confidence, and how many were right.';

-- Senseval's scores, from the number of instances, the number that were answered, and the sum of their credits.
CREATE OR REPLACE MACRO _senseval_scores(asked_, answered_, credit_) AS {
    'instances': asked_,
    'precision': credit_ / greatest(answered_, 1),
    'recall': credit_ / greatest(asked_, 1),
    'coverage': answered_ / greatest(asked_, 1),
    'f1': 2 * credit_ / greatest(asked_ + answered_, 1)
};

CREATE OR REPLACE VIEW run_scores AS
WITH totals AS (
    SELECT run_id, _senseval_scores(count(*), count(sense), sum(credit)) AS scores,
           -- Wilson's 95% interval, with the variance of the credits; 3.8415 is z squared.
           (sum(credit) + 3.8415 / 2) / (count(*) + 3.8415) AS centre,
           sqrt(3.8415 * (count(*) * var_pop(credit) + 3.8415 / 4)) / (count(*) + 3.8415) AS margin
    FROM predictions WHERE credit IS NOT NULL GROUP BY run_id
), means AS (
    SELECT run_id, count(*) AS lemmas, avg(accuracy) AS lemma_accuracy,
           avg(macro_precision) AS lemma_macro_precision, avg(macro_recall) AS lemma_macro_recall,
           avg(weighted_precision) AS lemma_weighted_precision, avg(weighted_recall) AS lemma_weighted_recall
    FROM lemma_scores GROUP BY run_id
), errors AS (
    SELECT run_id, weighted_avg(abs(confidence - accuracy), instances) AS calibration_error FROM calibration GROUP BY run_id
)
SELECT run_id, corpus, method, variant, scores.*,
       greatest(centre - margin, 0) AS recall_low, least(centre + margin, 1) AS recall_high,
       calibration_error, means.* EXCLUDE (run_id)
FROM runs JOIN totals USING (run_id) JOIN means USING (run_id) LEFT JOIN errors USING (run_id);
COMMENT ON VIEW run_scores IS 'An evaluation''s Senseval scores, the 95% interval of its recall, its expected calibration error, and the means over lemmas of the five metrics.';
