-- Lexicons, and the wordnet graph that they share. A synset is named by its WordNet 3.0 offset and part of
-- speech, as 08420278-n (satellites end in -a); one that a WN-LMF file adds keeps the id that it has there.
-- `lexicon` and `origin` say which lexicon and file a row came from, so that a load can replace it.

CREATE TABLE IF NOT EXISTS lexicons (lexicon VARCHAR NOT NULL, lang VARCHAR NOT NULL, kind VARCHAR NOT NULL);
COMMENT ON TABLE lexicons IS 'A lexicon. kind is ''wordnet'', ''dictionary'', ''inventory'', or ''glosses'' for one with no senses of its own.';

CREATE TABLE IF NOT EXISTS _lexicon_files (lexicon VARCHAR NOT NULL, origin VARCHAR NOT NULL, digest VARCHAR NOT NULL);

CREATE TABLE IF NOT EXISTS synsets (
    synset VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    gloss VARCHAR,
    examples VARCHAR[] NOT NULL DEFAULT [],
    lexname VARCHAR,
    words VARCHAR[] NOT NULL DEFAULT [],
    count INTEGER NOT NULL DEFAULT 0,
    lexicon VARCHAR,
    origin VARCHAR
);
COMMENT ON TABLE synsets IS 'A node of the wordnet graph, with its English words, gloss and examples.';
COMMENT ON COLUMN synsets.lexname IS 'Its lexicographer file, such as noun.group.';
COMMENT ON COLUMN synsets.count IS 'How often its English words were tagged with it, by WordNet''s own counts.';

CREATE TABLE IF NOT EXISTS glosses (
    synset VARCHAR NOT NULL, lang VARCHAR NOT NULL, gloss VARCHAR NOT NULL, lexicon VARCHAR, origin VARCHAR
);
COMMENT ON TABLE glosses IS 'A gloss that a lexicon gives to a synset. WordNet''s own English ones are in synsets.';

CREATE TABLE IF NOT EXISTS synset_examples (
    synset VARCHAR NOT NULL, lang VARCHAR NOT NULL, text VARCHAR NOT NULL, lemma VARCHAR, lexicon VARCHAR, origin VARCHAR
);
COMMENT ON TABLE synset_examples IS 'An example that a lexicon gives of a synset, and the word that it shows, if known. WordNet''s own English ones are in synsets.';

CREATE TABLE IF NOT EXISTS synset_words (synset VARCHAR NOT NULL, lang VARCHAR NOT NULL, lemma VARCHAR NOT NULL);
COMMENT ON TABLE synset_words IS 'A word of a synset, in any wordnet of the language.';

CREATE TABLE IF NOT EXISTS relations (
    source VARCHAR NOT NULL,
    relation VARCHAR NOT NULL,
    target VARCHAR NOT NULL,
    source_word VARCHAR,
    target_word VARCHAR,
    lexicon VARCHAR,
    origin VARCHAR
);
COMMENT ON TABLE relations IS 'An edge of the wordnet graph: target is the hypernym (hyponym, part_meronym, ...) of source. Each synset is shown by its first word.';

CREATE TABLE IF NOT EXISTS ancestors (synset VARCHAR NOT NULL, ancestor VARCHAR NOT NULL, distance SMALLINT NOT NULL);
COMMENT ON TABLE ancestors IS 'The closure of hypernym and instance_hypernym, with the length of the shortest path. A synset is its own ancestor, at 0.';

CREATE TABLE IF NOT EXISTS senses (
    lexicon VARCHAR NOT NULL,
    lang VARCHAR NOT NULL,
    lemma VARCHAR NOT NULL,
    pos VARCHAR,
    sense VARCHAR NOT NULL,
    rank INTEGER NOT NULL,
    synsets VARCHAR[] NOT NULL DEFAULT [],
    definition VARCHAR,
    examples VARCHAR[] NOT NULL DEFAULT [],
    synonyms VARCHAR[] NOT NULL DEFAULT [],
    count INTEGER NOT NULL DEFAULT 0,
    gloss VARCHAR,
    sense_key VARCHAR,
    used BOOLEAN NOT NULL DEFAULT true,
    origin VARCHAR
);
COMMENT ON TABLE senses IS 'A sense of a word in a lexicon.';
COMMENT ON COLUMN senses.pos IS 'NOUN, VERB, ADJ or ADV; NULL where a dictionary does not say, and the sense then fits any.';
COMMENT ON COLUMN senses.sense IS 'What answers and labels call it: a wordnet''s synset, or a dictionary''s own id.';
COMMENT ON COLUMN senses.rank IS 'From 1, in the lexicon''s order. Where it has none, the order is estimated from English tag counts.';
COMMENT ON COLUMN senses.synsets IS 'The synsets that it stands for, if any.';
COMMENT ON COLUMN senses.definition IS 'A dictionary''s own definition.';
COMMENT ON COLUMN senses.count IS 'The lexicon''s own tag count.';
COMMENT ON COLUMN senses.gloss IS 'The definition, else a gloss in the lexicon''s language, else the English one.';
COMMENT ON COLUMN senses.used IS 'False for a sense that a MiniDir entry marks as not used in its task; it is not a candidate.';
