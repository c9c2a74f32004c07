-- Occurrences with sense labels.

CREATE TABLE IF NOT EXISTS instances (
    corpus VARCHAR NOT NULL,
    instance_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    item VARCHAR,
    sentence_id INTEGER NOT NULL,
    position SMALLINT NOT NULL,
    length SMALLINT NOT NULL DEFAULT 1,
    lemma VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    senses VARCHAR[] NOT NULL,
    synsets VARCHAR[] NOT NULL DEFAULT [],
    split VARCHAR,
    origin VARCHAR NOT NULL DEFAULT 'file'
);
COMMENT ON TABLE instances IS 'An occurrence to be disambiguated, with its correct senses where they are known.';
COMMENT ON COLUMN instances.name IS 'The id that the source gave it.';
COMMENT ON COLUMN instances.item IS 'The lexical item (lexelt) that the source filed it under.';
COMMENT ON COLUMN instances.length IS 'How many tokens it covers, from position.';
COMMENT ON COLUMN instances.senses IS 'Its correct senses, as the source names them; empty if it is unlabelled.';
COMMENT ON COLUMN instances.synsets IS 'The WordNet 3.0 synsets of those senses, such as 08420278-n, where the source or --map gives them.';
COMMENT ON COLUMN instances.split IS '''train'' or ''test'', where the source has a split.';
COMMENT ON COLUMN instances.origin IS '''file'', or ''explorer'' for a label given in the browser.';

-- The instances that came from a table of labels. Those and the explorer's are the user's own: see `_own_labels`.
CREATE TABLE IF NOT EXISTS _from_tables (corpus VARCHAR NOT NULL, instance_id INTEGER NOT NULL);
