-- X-R-Y patterns. Each load appends its own counts, and the public names add them up.

CREATE TABLE IF NOT EXISTS pattern_kinds (
    kind_id SMALLINT NOT NULL,
    kind VARCHAR NOT NULL,
    family VARCHAR NOT NULL,
    x_pos VARCHAR NOT NULL,
    y_pos VARCHAR NOT NULL,
    x_symbol VARCHAR NOT NULL,
    y_symbol VARCHAR NOT NULL,
    schemes VARCHAR[] NOT NULL
);
COMMENT ON TABLE pattern_kinds IS 'A kind of pattern, with the schemes that find it. family is ''basic'' (the seven of Nica et al.), ''verb'', ''user'' or ''dependency''.';

-- Every pattern twice, once with each slot open, sorted by the fixed word so that a look-up reads one row group.
-- (kind_id, x_id, r_id, y_id) leads to its occurrences; those word ids are unique to the load.
CREATE TABLE IF NOT EXISTS _slots (
    corpus VARCHAR NOT NULL,
    fixed VARCHAR NOT NULL,
    r VARCHAR NOT NULL,
    x_open BOOLEAN NOT NULL,
    word VARCHAR NOT NULL,
    kind_id SMALLINT NOT NULL,
    frequency INTEGER NOT NULL,
    x_id INTEGER NOT NULL,
    r_id INTEGER NOT NULL,
    y_id INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS _occurrences (
    kind_id SMALLINT NOT NULL,
    x_id INTEGER NOT NULL,
    r_id INTEGER NOT NULL,
    y_id INTEGER NOT NULL,
    sentence_id INTEGER NOT NULL,
    x_position SMALLINT NOT NULL,
    y_position SMALLINT NOT NULL
);

CREATE OR REPLACE VIEW patterns AS
SELECT corpus, kind, fixed AS x, r, word AS y, sum(frequency)::BIGINT AS frequency, family, x_pos, y_pos
FROM _slots JOIN pattern_kinds USING (kind_id) WHERE NOT x_open GROUP BY ALL;
COMMENT ON VIEW patterns IS 'An X-R-Y pattern and its frequency in a corpus. r is empty where there is none.';

CREATE OR REPLACE VIEW pattern_slots AS
SELECT corpus, kind, fixed, r, CASE WHEN x_open THEN 'x' ELSE 'y' END AS open, word, sum(frequency)::BIGINT AS frequency, family,
       CASE WHEN x_open THEN y_pos ELSE x_pos END AS fixed_pos, CASE WHEN x_open THEN x_pos ELSE y_pos END AS word_pos
FROM _slots JOIN pattern_kinds USING (kind_id) GROUP BY ALL;
COMMENT ON VIEW pattern_slots IS 'A pattern seen from one of its words, `fixed`, with `word` in the open slot. Filtering on `fixed` is quick for either slot.';

CREATE OR REPLACE VIEW pattern_occurrences AS
SELECT corpus, kind, fixed AS x, r, word AS y, sentence_id, x_position, y_position, family, x_pos, y_pos
FROM _slots JOIN _occurrences USING (kind_id, x_id, r_id, y_id) JOIN pattern_kinds USING (kind_id) WHERE NOT x_open;
COMMENT ON VIEW pattern_occurrences IS 'One occurrence of a pattern, with its sentence and the positions of X and Y in it.';

-- The stored rows that fit a pattern whose slots may be '_'. Families describe the same text in different
-- ways, so only the first family that fits is kept. Columns are renamed where DuckDB would take them for a
-- calling macro's parameters.
CREATE OR REPLACE MACRO _fitting(x_, r_, y_, corpus_, lang_, pos_, kind_) AS TABLE
SELECT word, frequency, kind_id, x_id, r_id, y_id
FROM _slots s(s_corpus, fixed, s_r) JOIN pattern_kinds k(kind_id, k_kind) USING (kind_id)
WHERE fixed = CASE WHEN x_ = '_' THEN y_ ELSE x_ END AND s_r = coalesce(r_, '') AND x_open = (x_ = '_')
  AND (x_ = '_' OR y_ = '_' OR word = y_)
  AND (pos_ IS NULL OR pos_ = CASE WHEN x_open THEN x_pos ELSE y_pos END)
  AND (kind_ IS NULL OR kind_ IN (k_kind, family))
  AND s_corpus IN (SELECT name FROM search_corpora(corpus := corpus_, lang := lang_) c(name))
QUALIFY rank() OVER (ORDER BY list_position(['basic', 'verb', 'user', 'dependency'], family)) = 1;

CREATE OR REPLACE MACRO _headword(word) AS replace(nfc_normalize(lower(trim(word))), ' ', '_');

CREATE OR REPLACE MACRO substitutes(x, r, y, corpus := NULL, lang := NULL, pos := NULL, kind := NULL) AS TABLE
SELECT word, sum(frequency)::BIGINT AS frequency
FROM _fitting(_headword(x), _headword(r), _headword(y), corpus, lang, pos, kind)
GROUP BY word ORDER BY frequency DESC, word;
COMMENT ON MACRO TABLE substitutes IS 'The set S1: the words that fill the slot marked ''_'', most frequent first, ties by word. pos is that of the open slot; kind is a kind or a family.';

CREATE OR REPLACE MACRO cooccurrents(x, r, y, corpus := NULL, lang := NULL, pos := 'NOUN', kind := NULL) AS TABLE
-- Aggregates keep the steps in order, so that the scan skips the tokens of other sentences. They are joins, because
-- a subquery would pair every token with every pattern where the arguments come from a table.
WITH holding AS (
    SELECT DISTINCT sentence_id
    FROM _fitting(_headword(x), _headword(r), _headword(y), corpus, lang, NULL, kind)
    JOIN _occurrences USING (kind_id, x_id, r_id, y_id)
), nearby AS (  -- through a list, which the planner takes to be short: it then looks up only these types
    SELECT unnest(list(struct_pack(sentence_id, type_id)), recursive := true)
    FROM holding JOIN _tokens USING (sentence_id)
)
SELECT word, count(DISTINCT sentence_id) AS frequency
FROM nearby JOIN (SELECT n.type_id, n.headword AS word, n.pos AS tag FROM _types n) USING (type_id)
WHERE tag IN (pos, CASE WHEN pos = 'NOUN' THEN 'PROPN' ELSE pos END) AND word NOT IN (_headword(x), _headword(y))
GROUP BY word ORDER BY frequency DESC, word;
COMMENT ON MACRO TABLE cooccurrents IS 'The set S2: the other nouns (or words of pos) in the sentences that hold the pattern, with the number of those sentences; most frequent first, ties by word.';
