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

-- Below, columns have odd names where DuckDB would take them for a calling macro's parameters or arguments.

CREATE OR REPLACE MACRO _headword(word) AS replace(nfc_normalize(lower(trim(word))), ' ', '_');

CREATE OR REPLACE MACRO _searched(corpus_, lang_) AS
(SELECT list(name) FROM search_corpora(corpus := corpus_, lang := lang_) c(name));

-- The stored rows that fit a pattern, seen from Y if x_open_ and else from X. The other slot may be '_'.
-- Families describe the same text in different ways, so only the first family that fits is kept.
CREATE OR REPLACE MACRO _fitting(x_, r_, y_, x_open_, corpora_, pos_, kind_) AS TABLE
SELECT s_word, frequency, kind_id, x_id, r_id, y_id
FROM _slots s(s_corpus, fixed, s_r, x_open, s_word) JOIN pattern_kinds k(kind_id, k_kind) USING (kind_id)
WHERE fixed = CASE WHEN x_open_ THEN y_ ELSE x_ END AND s_r = coalesce(r_, '') AND x_open = x_open_
  AND (x_open_ OR y_ = '_' OR s_word = y_)
  AND (pos_ IS NULL OR pos_ = CASE WHEN x_open THEN x_pos ELSE y_pos END)
  AND (kind_ IS NULL OR kind_ IN (k_kind, family))
  AND s_corpus IN (SELECT unnest(corpora_))
QUALIFY rank() OVER (ORDER BY list_position(['basic', 'verb', 'user', 'dependency'], family)) = 1;

-- The same, for a pattern as a user writes it.
CREATE OR REPLACE MACRO _matching(x_, r_, y_, corpus_, lang_, pos_, kind_) AS TABLE
FROM _fitting(_headword(x_), _headword(r_), _headword(y_), _headword(x_) = '_', _searched(corpus_, lang_), pos_, kind_);

-- The set S1, in no order. `substitutes` and the methods both read it here.
CREATE OR REPLACE MACRO _substitutes(x_, r_, y_, x_open_, corpora_, pos_, kind_) AS TABLE
SELECT s_word AS word, sum(frequency)::BIGINT AS frequency
FROM _fitting(x_, r_, y_, x_open_, corpora_, pos_, kind_) GROUP BY s_word;

CREATE OR REPLACE MACRO substitutes(x, r, y, corpus := NULL, lang := NULL, pos := NULL, kind := NULL) AS TABLE
FROM _substitutes(_headword(x), _headword(r), _headword(y), _headword(x) = '_', _searched(corpus, lang), pos, kind)
ORDER BY frequency DESC, word;
COMMENT ON MACRO TABLE substitutes IS 'The set S1: the words that fill the slot marked ''_'', most frequent first, ties by word. pos is that of the open slot; kind is a kind or a family.';

-- The set S2 of each pattern, in no order. `cooccurrents` and the methods both read it here. stored_ names a table
-- of the patterns' stored rows: (s_id, x_word, y_word, kind_id, x_id, r_id, y_id). few_ changes only the plan.
-- Aggregates keep the steps in order, so that the scan skips the tokens of other sentences. They are joins, because
-- a subquery would pair every token with every pattern where the arguments come from a table.
CREATE OR REPLACE MACRO _cooccurrents(stored_, pos_, few_) AS TABLE
WITH holding AS (
    SELECT DISTINCT s_id, x_word, y_word, sentence_id FROM query_table(stored_) JOIN _occurrences USING (kind_id, x_id, r_id, y_id)
), held AS NOT MATERIALIZED (
    SELECT sentence_id, type_id FROM (SELECT DISTINCT sentence_id FROM holding) JOIN _tokens USING (sentence_id)
), nearby AS (  -- The planner takes a list to be short, and looks up only its types. But a list must fit in memory.
    SELECT unnest(list(struct_pack(sentence_id, type_id)), recursive := true) FROM held WHERE few_
    UNION ALL
    FROM held WHERE NOT few_
), present AS (
    SELECT DISTINCT sentence_id, word
    FROM nearby JOIN (SELECT n.type_id, n.headword AS word, n.pos AS tag FROM _types n) USING (type_id)
    WHERE tag IN (pos_, CASE WHEN pos_ = 'NOUN' THEN 'PROPN' ELSE pos_ END)
)
SELECT s_id, word, count(*) AS frequency
FROM holding JOIN present USING (sentence_id) WHERE word NOT IN (x_word, y_word) GROUP BY s_id, word;

CREATE OR REPLACE MACRO cooccurrents(x, r, y, corpus := NULL, lang := NULL, pos := 'NOUN', kind := NULL) AS TABLE
WITH _stored AS (
    SELECT 0 AS s_id, _headword(x) AS x_word, _headword(y) AS y_word, kind_id, x_id, r_id, y_id
    FROM _matching(x, r, y, corpus, lang, NULL, kind)
)
SELECT word, frequency FROM _cooccurrents('_stored', pos, true) ORDER BY frequency DESC, word;
COMMENT ON MACRO TABLE cooccurrents IS 'The set S2: the other nouns (or words of pos) in the sentences that hold the pattern, with the number of those sentences; most frequent first, ties by word.';
