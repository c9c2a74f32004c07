-- A classifier a lemma. `parameters` are arrays in the safetensors format, which holds no code.
-- `labels` index `senses`, from 0, for each of `instance_ids`. `stamp` names the feature definition and the
-- vectors that it was fitted with, and `model_id` rises with time. `lexicon` gave the senses, if any did.
CREATE TABLE IF NOT EXISTS _models (
    corpus VARCHAR NOT NULL,
    model_id INTEGER NOT NULL,
    model VARCHAR NOT NULL,
    lang VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    settings JSON NOT NULL,
    seed BIGINT NOT NULL,
    lemma VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    senses VARCHAR[] NOT NULL,
    instance_ids INTEGER[] NOT NULL,
    labels INTEGER[] NOT NULL,
    columns VARCHAR[] NOT NULL,
    stamp VARCHAR NOT NULL,
    parameters BLOB NOT NULL,
    lexicon VARCHAR
);

CREATE OR REPLACE VIEW models AS
SELECT corpus, model, lang, method, lemma, pos, senses, len(instance_ids) AS examples, settings, seed, columns
FROM _models;
COMMENT ON VIEW models IS 'The classifier of one lemma in a model that `vsdb train` stored. columns are the handcrafted features that it reads, after any hashing or selection.';
