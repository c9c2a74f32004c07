-- Corpora and their text. Names that start with an underscore are internal.
-- Every table derived from a corpus has a `corpus` column, by which `vsdb drop` finds its rows.
-- Token-sized tables have no keys or indexes, so that a load runs in bounded memory.

CREATE TABLE IF NOT EXISTS _format AS SELECT 2 AS version;

CREATE TABLE IF NOT EXISTS corpora (
    corpus VARCHAR NOT NULL,
    lang VARCHAR NOT NULL,
    role VARCHAR NOT NULL,
    documents BIGINT NOT NULL,
    sentences BIGINT NOT NULL,
    tokens BIGINT NOT NULL,
    parsed BOOLEAN NOT NULL,
    revision VARCHAR NOT NULL
);
COMMENT ON TABLE corpora IS 'A corpus, with its language and size.';
COMMENT ON COLUMN corpora.role IS '''search'', or ''evaluation'' for a corpus that the macros and methods leave out unless it is named.';
COMMENT ON COLUMN corpora.parsed IS 'Whether every sentence has a dependency parse.';
COMMENT ON COLUMN corpora.revision IS 'Changes whenever the tokens do.';

CREATE TABLE IF NOT EXISTS sources (
    corpus VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    format VARCHAR NOT NULL,
    digest VARCHAR NOT NULL,
    options JSON
);
COMMENT ON TABLE sources IS 'A file that was loaded into a corpus. A file with the same digest is not loaded into it again.';
COMMENT ON COLUMN sources.options IS 'The options that decided how it was read, with a digest for a key or a map. NULL if format 1 stored it.';

CREATE TABLE IF NOT EXISTS rejected (
    corpus VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    line BIGINT,
    reason VARCHAR NOT NULL,
    record VARCHAR
);
COMMENT ON TABLE rejected IS 'A record that a load set aside, with the reason.';

CREATE TABLE IF NOT EXISTS documents (
    corpus VARCHAR NOT NULL,
    document_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    metadata MAP(VARCHAR, VARCHAR) NOT NULL
);
COMMENT ON TABLE documents IS 'A document, with the metadata that its source gave: metadata[''date''].';

-- Sentence ids are unique in the file and rise in corpus order. `comments` are the sentence's CoNLL-U
-- comment lines, and `text` is set where the source gave it.
CREATE TABLE IF NOT EXISTS _sentences (
    corpus VARCHAR NOT NULL,
    document_id INTEGER NOT NULL,
    sentence_id INTEGER NOT NULL,
    length SMALLINT NOT NULL,
    name VARCHAR,
    text VARCHAR,
    comments VARCHAR
);

-- The distinct tagged words of each load, so the same word can have several ids.
-- `pos` and `headword` are the repaired tag and lemma; `participle` is the masculine singular of one.
CREATE TABLE IF NOT EXISTS _types (
    corpus VARCHAR NOT NULL,
    type_id INTEGER NOT NULL,
    form VARCHAR NOT NULL,
    lemma VARCHAR NOT NULL,
    upos VARCHAR,
    xpos VARCHAR,
    feats VARCHAR,
    headword VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    participle VARCHAR,
    frequency BIGINT NOT NULL
);

-- The distinct values of the remaining CoNLL-U columns, likewise. Link 0 has none of them.
CREATE TABLE IF NOT EXISTS _links (corpus VARCHAR, link_id INTEGER NOT NULL, deprel VARCHAR, deps VARCHAR, misc VARCHAR);
INSERT INTO _links (link_id) SELECT 0 WHERE NOT EXISTS (FROM _links);

-- In the order of (sentence_id, position). `head` is 0 for the root and -1 where there is no parse.
CREATE TABLE IF NOT EXISTS _tokens (
    sentence_id INTEGER NOT NULL,
    position SMALLINT NOT NULL,
    type_id INTEGER NOT NULL,
    head SMALLINT NOT NULL DEFAULT -1,
    link_id INTEGER NOT NULL DEFAULT 0
);

-- CoNLL-U lines that are not words, each standing before the word at `position`: multiword tokens,
-- which cover the words up to `last`, and empty nodes, where `last` is NULL.
CREATE TABLE IF NOT EXISTS _nonwords (
    corpus VARCHAR NOT NULL,
    sentence_id INTEGER NOT NULL,
    position SMALLINT NOT NULL,
    last SMALLINT,
    line VARCHAR NOT NULL
);

CREATE OR REPLACE VIEW tokens AS
SELECT _types.corpus, sentence_id, position, form, lemma, headword, upos, xpos, feats,
       nullif(head, -1) AS head, deprel, deps, misc, pos
FROM _tokens JOIN _types USING (type_id) JOIN _links USING (link_id);
COMMENT ON VIEW tokens IS 'A syntactic word. position counts from 1, and head is a position, or 0 for the root. lemma and upos are as the file gave them; headword and pos are the repaired ones that patterns, sketches and look-ups use.';

CREATE OR REPLACE VIEW dependencies AS
SELECT d.corpus, d.sentence_id, h.headword AS head, d.deprel AS relation, d.headword AS dependent,
       h.pos AS head_pos, d.pos AS dependent_pos, h.position AS head_position, d.position AS dependent_position
FROM tokens d JOIN tokens h ON h.sentence_id = d.sentence_id AND h.position = d.head;
COMMENT ON VIEW dependencies IS 'A dependency triple: head word, relation, dependent word.';

CREATE OR REPLACE MACRO _spaced(form, misc) AS
    CASE WHEN contains(misc, 'SpaceAfter=No') THEN form ELSE form || ' ' END;

-- The multiword tokens, such as del, which cover the words from `position` to `last`.
CREATE OR REPLACE MACRO _multiwords() AS TABLE
SELECT n.corpus, n.sentence_id, n.position, n.last,
       nfc_normalize(split_part(n.line, chr(9), 2)) AS form, split_part(n.line, chr(9), 10) AS misc
FROM _nonwords n WHERE n.last > n.position;

-- The same, as lists for each sentence that has some. `covered` has the positions of their words after the first.
CREATE OR REPLACE MACRO _multiword_lists() AS TABLE
SELECT m.sentence_id, list({'position': m.position, 'form': m.form, 'misc': m.misc}) AS tokens,
       flatten(list(generate_series(m.position + 1, m.last))) AS covered
FROM _multiwords() m GROUP BY m.sentence_id;

CREATE OR REPLACE MACRO _multiword_at(tokens_, position_) AS list_filter(tokens_, lambda token: token.position = position_)[1];

-- What a word adds to its sentence's text, given the sentence's `_multiword_lists`.
CREATE OR REPLACE MACRO _written(tokens_, covered_, position_, form_, misc_) AS
    CASE WHEN tokens_ IS NULL THEN _spaced(form_, misc_)
         WHEN NOT list_contains(covered_, position_) THEN coalesce(
             _spaced(_multiword_at(tokens_, position_)['form'], _multiword_at(tokens_, position_)['misc']), _spaced(form_, misc_)) END;

CREATE OR REPLACE MACRO _unspaced(text_) AS regexp_replace(text_, '[\s\pZ_]+', '', 'g');

CREATE OR REPLACE VIEW sentences AS
SELECT corpus, document_id, sentence_id, name, length, coalesce(text, joined) AS text
FROM _sentences LEFT JOIN (
    SELECT sentence_id, rtrim(string_agg(_written(w.tokens, covered, position, form, misc), '' ORDER BY position)) AS joined
    FROM tokens t LEFT JOIN _multiword_lists() w USING (sentence_id) GROUP BY sentence_id
) USING (sentence_id);
COMMENT ON VIEW sentences IS 'A sentence, with its text as the source gave it, or else joined from its tokens.';

CREATE OR REPLACE MACRO search_corpora(corpus := NULL, lang := NULL) AS TABLE
SELECT name AS corpus FROM corpora c(name, language)
WHERE CASE WHEN corpus IS NOT NULL THEN name = corpus
           ELSE role = 'search' AND language = coalesce(
               lang, (SELECT arg_max(s.language, s.tokens) FROM corpora s(name, language) WHERE s.role = 'search')) END;
COMMENT ON MACRO TABLE search_corpora IS 'The corpora that a macro draws on: the one named, else the search corpora of lang, which defaults to the language of the largest.';
