-- What SQL and CQL share: the words and tags that a query can name. CQL itself is compiled in Python.
-- A column named `query` holds the CQL for the concordance behind the row's frequency, in the same corpora.
-- Columns are qualified throughout, since DuckDB would take a bare one for a macro's parameter of that name.

-- Text as a CQL string that matches only itself.
CREATE OR REPLACE MACRO _cql(text_) AS '"' || regexp_replace(text_, '[\\.^$|?*+()\[\]{}"]', '\\\0', 'g') || '"';

-- What CQL calls a feature or a metadata key.
CREATE OR REPLACE MACRO _cql_name(key_) AS trim(regexp_replace(key_, '[^\pL\pN]+', '_', 'g'), '_');

-- The CQL condition for the tokens that `word_frequencies` counts.
CREATE OR REPLACE MACRO _cql_word(word_, pos_) AS CASE pos_
    WHEN 'ADJ' THEN '(headword=' || _cql(word_) || ' & wordclass="ADJ" | participle=' || _cql(word_) || ')'
    ELSE 'headword=' || _cql(word_) || ' & wordclass="' || CASE WHEN pos_ = 'NOUN' THEN 'NOUN|PROPN' ELSE pos_ END || '"' END;

-- The word that each type counts as. A participle counts as its verb and as an adjective, since patterns use both.
CREATE OR REPLACE MACRO _words(corpus_, lang_) AS TABLE
SELECT t.type_id, t.headword AS word, CASE WHEN t.pos = 'PROPN' THEN 'NOUN' ELSE t.pos END AS pos, t.frequency
FROM _types t WHERE t.corpus IN (FROM search_corpora(corpus := corpus_, lang := lang_))
UNION ALL
SELECT t.type_id, t.participle, 'ADJ', t.frequency
FROM _types t WHERE t.corpus IN (FROM search_corpora(corpus := corpus_, lang := lang_))
  AND t.participle IS NOT NULL AND NOT (t.pos = 'ADJ' AND t.participle = t.headword);

CREATE OR REPLACE MACRO _size(corpus_, lang_) AS (
    SELECT sum(c.tokens)::BIGINT FROM corpora c WHERE c.corpus IN (FROM search_corpora(corpus := corpus_, lang := lang_))
);

CREATE OR REPLACE MACRO word_frequencies(corpus := NULL, lang := NULL) AS TABLE
SELECT w.word, w.pos, sum(w.frequency)::BIGINT AS frequency, '[' || _cql_word(w.word, w.pos) || ']' AS query
FROM _words(corpus, lang) w GROUP BY w.word, w.pos;
COMMENT ON MACRO TABLE word_frequencies IS 'The frequency of each headword and part of speech, as sketches count them: NOUN covers proper nouns, and ADJ covers participles, which also count as their verbs.';

CREATE OR REPLACE MACRO attribute_values(corpus := NULL, lang := NULL) AS TABLE
WITH ours AS (FROM search_corpora(corpus := corpus, lang := lang)),
tags AS (
    SELECT coalesce(t.upos, t.pos) AS upos, t.xpos, t.feats, sum(t.frequency) AS n
    FROM _types t WHERE t.corpus IN (FROM ours) GROUP BY ALL
), found(kind, attribute, value, n) AS (
    SELECT 'tag', 'pos', upos, n FROM tags
    UNION ALL
    SELECT 'tag', 'xpos', xpos, n FROM tags
    UNION ALL
    SELECT 'feature', _cql_name(split_part(feature, '=', 1)), substr(feature, strpos(feature, '=') + 1), n
    FROM (SELECT unnest(string_split(feats, '|')) AS feature, n FROM tags) WHERE contains(feature, '=')
    UNION ALL
    SELECT 'relation', 'deprel', deprel, n
    FROM _links l JOIN (SELECT link_id, count(*) AS n FROM _tokens GROUP BY ALL) USING (link_id) WHERE l.corpus IN (FROM ours)
    UNION ALL
    SELECT 'metadata', 'text_' || _cql_name(unnest(map_keys(metadata))), unnest(map_values(metadata)), n
    FROM documents d JOIN (SELECT document_id, sum(length) AS n FROM _sentences GROUP BY ALL) USING (document_id)
    WHERE d.corpus IN (FROM ours)
)
SELECT kind, attribute, value, sum(n)::BIGINT AS frequency, '[' || attribute || '=' || _cql(value) || ']' AS query
FROM found WHERE value != '' GROUP BY kind, attribute, value
ORDER BY list_position(['tag', 'feature', 'relation', 'metadata'], kind), attribute, frequency DESC, value;
COMMENT ON MACRO TABLE attribute_values IS 'Each value of each tag, feature, dependency relation and metadata key, with the number of tokens that have it.';
