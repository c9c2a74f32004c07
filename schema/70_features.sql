-- What the classifiers read. An occurrence's row holds no label, and is valid while its corpus keeps
-- `revision` and queries/extract_features.sql keeps the digest in `definition`.
-- `features` are written kind=value, once for each time they occur; `words` are the 11 forms of the window.
CREATE TABLE IF NOT EXISTS _features (
    corpus VARCHAR NOT NULL,
    revision VARCHAR NOT NULL,
    definition VARCHAR NOT NULL,
    sentence_id INTEGER NOT NULL,
    position SMALLINT NOT NULL,
    length SMALLINT NOT NULL,
    features VARCHAR[] NOT NULL,
    words VARCHAR[] NOT NULL
);

CREATE OR REPLACE VIEW _instance_features AS
SELECT corpus, instance_id, lemma, pos, senses, features, words
FROM instances JOIN _features USING (corpus, sentence_id, position, length) JOIN corpora USING (corpus, revision);

CREATE OR REPLACE VIEW features AS
SELECT corpus, instance_id, lemma, pos, senses, split_part(feature, '=', 1) AS kind, feature, count(*) AS count
FROM (SELECT corpus, instance_id, lemma, pos, senses, unnest(features) AS feature FROM _instance_features)
GROUP BY ALL;
COMMENT ON VIEW features IS 'A handcrafted feature of an instance, written kind=value, and how often it occurs there. `vsdb features`, `train` and `evaluate` store them; those of a corpus that has changed since are not shown.';

CREATE OR REPLACE MACRO feature_bucket(feature, buckets) AS (md5_number_lower(feature) % buckets::UBIGINT)::INTEGER;
COMMENT ON MACRO feature_bucket IS 'The hashing trick: the column, from 0, that a feature is counted in when there are so many buckets.';
