-- A database of format 1, as the first release wrote it. Every later release must open it: never edit this file.

-- Corpora and their text. Names that start with an underscore are internal.
-- Every table derived from a corpus has a `corpus` column, by which `vsdb drop` finds its rows.
-- Token-sized tables have no keys or indexes, so that a load runs in bounded memory.

CREATE TABLE IF NOT EXISTS _format AS SELECT 1 AS version;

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
    digest VARCHAR NOT NULL
);
COMMENT ON TABLE sources IS 'A file that was loaded into a corpus. A file with the same digest is not loaded into it again.';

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

CREATE OR REPLACE VIEW sentences AS
SELECT corpus, document_id, sentence_id, name, length, coalesce(text, joined) AS text
FROM _sentences LEFT JOIN (
    SELECT sentence_id, rtrim(string_agg(_spaced(form, misc), '' ORDER BY position)) AS joined
    FROM tokens GROUP BY sentence_id
) USING (sentence_id);
COMMENT ON VIEW sentences IS 'A sentence, with its text as the source gave it, or else joined from its tokens.';

CREATE OR REPLACE MACRO search_corpora(corpus := NULL, lang := NULL) AS TABLE
SELECT name AS corpus FROM corpora c(name, language)
WHERE CASE WHEN corpus IS NOT NULL THEN name = corpus
           ELSE role = 'search' AND language = coalesce(
               lang, (SELECT arg_max(s.language, s.tokens) FROM corpora s(name, language) WHERE s.role = 'search')) END;
COMMENT ON MACRO TABLE search_corpora IS 'The corpora that a macro draws on: the one named, else the search corpora of lang, which defaults to the language of the largest.';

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

-- What the voter of Nica et al. derives from the lexicon and the corpus.

CREATE TABLE IF NOT EXISTS sense_discriminators (
    lexicon VARCHAR NOT NULL,
    lang VARCHAR NOT NULL,
    lemma VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    sense VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    relation VARCHAR NOT NULL,
    distance SMALLINT NOT NULL
);
COMMENT ON TABLE sense_discriminators IS 'A word that the wordnet relates to one sense of an ambiguous lemma and to none of its others.';
COMMENT ON COLUMN sense_discriminators.relation IS 'The nearest relation that leads from the sense to the word, or ''synonym''.';
COMMENT ON COLUMN sense_discriminators.distance IS 'How many steps of that relation; 0 for a synonym. `vsdb senses --depth` goes further than the table.';

CREATE TABLE IF NOT EXISTS heuristic_order (
    rank INTEGER NOT NULL,
    heuristic VARCHAR NOT NULL,
    precision DOUBLE,
    measured_on VARCHAR
);
COMMENT ON TABLE heuristic_order IS 'The voter''s heuristics, most precise first, as `vsdb voter order` stored them. While it is empty, the order is that of Table 2 of Nica et al.';
COMMENT ON COLUMN heuristic_order.measured_on IS 'The labelled corpus that gave the order. An evaluation on that corpus does not use it.';

CREATE TABLE IF NOT EXISTS tagged_patterns (
    corpus VARCHAR NOT NULL,
    lang VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    x VARCHAR NOT NULL,
    r VARCHAR NOT NULL,
    y VARCHAR NOT NULL,
    open VARCHAR NOT NULL,
    pos VARCHAR NOT NULL,
    sense VARCHAR NOT NULL,
    synsets VARCHAR[] NOT NULL,
    sentence_ids INTEGER[] NOT NULL,
    settings JSON
);
COMMENT ON TABLE tagged_patterns IS 'The sense that a word has in a pattern, as `vsdb voter tag` stored it.';
COMMENT ON COLUMN tagged_patterns.origin IS '''voter'' if the heuristics decided it, or ''labels'' if the labels of the corpus did; those can give a pattern several rows.';
COMMENT ON COLUMN tagged_patterns.open IS 'The slot of the word that has the sense: ''x'' or ''y''.';
COMMENT ON COLUMN tagged_patterns.sentence_ids IS 'The sentence of each labelled occurrence that has this sense.';
COMMENT ON COLUMN tagged_patterns.settings IS 'The voter''s settings and lexicon, where it decided.';

CREATE OR REPLACE VIEW tagged_occurrences AS
SELECT o.corpus, sentence_id, CASE WHEN open = 'x' THEN x_position ELSE y_position END AS position, CASE WHEN open = 'x' THEN x ELSE y END AS lemma,
       pos, sense, synsets, kind, x, r, y, origin, t.corpus AS tagged_in, len(sentence_ids) AS labels
FROM tagged_patterns t JOIN pattern_occurrences o USING (kind, x, r, y)
JOIN corpora c ON c.corpus = o.corpus AND c.lang = t.lang;
COMMENT ON VIEW tagged_occurrences IS 'An occurrence, in any corpus of the language, that a sense-tagged pattern pre-disambiguates.';

-- The one-word occurrences of a corpus that have one sense. Here and below, columns are renamed where DuckDB
-- would take them for a calling macro's parameters.
CREATE OR REPLACE MACRO _labelled(corpus_) AS TABLE
SELECT sentence_id, position, lemma, tag, senses, synsets
FROM instances i(home, instance_id, name, item, sentence_id, position, length, lemma, tag)
WHERE home = corpus_ AND length = 1 AND len(senses) = 1;

-- Those occurrences, once for each pattern that they stand in.
CREATE OR REPLACE MACRO _labelled_patterns(corpus_) AS TABLE
FROM _labelled(corpus_) JOIN (
    SELECT DISTINCT kind, kin, x, r, y, sentence_id, unnest(['x', 'y']) AS open,
           unnest([x_position, y_position]) AS position, unnest([x_pos, y_pos]) AS tag
    FROM _slots s(home, x, r, x_open, y) JOIN _occurrences USING (kind_id, x_id, r_id, y_id)
    JOIN pattern_kinds k(kind_id, kind, kin) USING (kind_id) WHERE home = corpus_ AND NOT x_open
) USING (sentence_id, position, tag);

-- The logarithm of n! / (n - k)!
CREATE OR REPLACE MACRO _log_falling(n, k) AS lgamma(n + 1) - lgamma(greatest(n - k, 0) + 1);

CREATE OR REPLACE MACRO one_sense_per_pattern(corpus, pos := 'NOUN', family := 'basic') AS TABLE
WITH counts AS (
    SELECT lemma, count(*) AS n FROM _labelled(corpus)
    WHERE tag = pos GROUP BY lemma, senses
), ambiguous AS (
    SELECT lemma, list(n) AS ns, sum(n) AS total FROM counts GROUP BY lemma HAVING count(*) > 1
), repeated AS (
    SELECT kind, lemma, count(*) AS k, count(DISTINCT senses) AS different
    FROM _labelled_patterns(corpus)
    WHERE tag = pos AND (family IS NULL OR kin = family)
    GROUP BY kind, x, r, y, open, lemma HAVING k > 1
), banded AS (
    SELECT kind, k, different,
           CASE WHEN k = 2 THEN '2' WHEN k < 5 THEN '3-4' WHEN k < 10 THEN '5-9' ELSE '10+' END AS band,
           list_sum([CASE WHEN n < k THEN 0 ELSE exp(_log_falling(n, k) - _log_falling(total, k)) END FOR n IN ns]) AS by_chance
    FROM repeated JOIN ambiguous USING (lemma)
)
SELECT coalesce(kind, 'all') AS kind, coalesce(band, 'all') AS frequency, count(*) AS patterns,
       count(*) FILTER (different = 1) AS one_sense, count(*) FILTER (different = 2) AS two_senses,
       avg((different = 1)::INTEGER) AS rate, avg(by_chance) AS chance
FROM banded GROUP BY CUBE (banded.kind, band) HAVING count(*) > 0
ORDER BY banded.kind NULLS FIRST, band IS NOT NULL, min(k);
COMMENT ON MACRO TABLE one_sense_per_pattern IS 'The test of "almost one sense per syntactic pattern" on a labelled corpus, by kind and frequency: of the repeated patterns of lemmas labelled with several senses, the share that keeps one sense (rate), and the share that would if each lemma''s labels were shuffled (chance). family := NULL takes every family.';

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
    fingerprint VARCHAR
);
COMMENT ON TABLE runs IS 'One method run on one corpus, with all that is needed to run it again.';
COMMENT ON COLUMN runs.kind IS '''evaluation'' or ''tagging''.';
COMMENT ON COLUMN runs.variant IS 'The settings that the user gave, as name=value.';
COMMENT ON COLUMN runs.settings IS 'All the settings of the method, defaults included.';
COMMENT ON COLUMN runs.protocol IS 'How the occurrences were chosen, and split into folds.';
COMMENT ON COLUMN runs.used IS 'What the method drew on: corpora, labels, vectors.';
COMMENT ON COLUMN runs.versions IS 'The versions of vsdb and its main libraries.';
COMMENT ON COLUMN runs.started IS 'In UTC.';
COMMENT ON COLUMN runs.finished IS 'In UTC; NULL while a tagging run is under way or interrupted.';
COMMENT ON COLUMN runs.fingerprint IS 'A digest of all that a tagging run''s answers depend on. Later calls add to the run only while that stays the same.';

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
COMMENT ON COLUMN predictions.fallback IS 'What answered, if not the method itself.';
COMMENT ON COLUMN predictions.probabilities IS 'Of each sense, in evaluations of methods that give them.';
COMMENT ON COLUMN predictions.fold IS 'The fold that it was tested in, from 1; NULL without folds or a split.';
COMMENT ON COLUMN predictions.gold IS 'In an evaluation, the correct senses.';
COMMENT ON COLUMN predictions.credit IS 'In an evaluation, its Senseval score: the share of `senses` that are correct, and 0 for an abstention.';

-- The sentences that a tagging run has done: for one word, or for all where `word` is NULL.
CREATE TABLE IF NOT EXISTS _tagged (run_id INTEGER NOT NULL, corpus VARCHAR NOT NULL, sentence_id INTEGER NOT NULL, word VARCHAR);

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

CREATE OR REPLACE VIEW run_scores AS
WITH totals AS (
    SELECT run_id, count(*) AS instances, coalesce(sum(credit) / nullif(count(sense), 0), 0) AS precision,
           avg(credit) AS recall, count(sense) / count(*) AS coverage, 2 * sum(credit) / (count(*) + count(sense)) AS f1,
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
SELECT run_id, corpus, method, variant, totals.* EXCLUDE (run_id, centre, margin),
       greatest(centre - margin, 0) AS recall_low, least(centre + margin, 1) AS recall_high,
       calibration_error, means.* EXCLUDE (run_id)
FROM runs JOIN totals USING (run_id) JOIN means USING (run_id) LEFT JOIN errors USING (run_id);
COMMENT ON VIEW run_scores IS 'An evaluation''s Senseval scores, the 95% interval of its recall, its expected calibration error, and the means over lemmas of the five metrics.';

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

-- Word vectors. A set stays when the corpus that it was trained on is dropped, so it has no `corpus` column.

CREATE TABLE IF NOT EXISTS embedding_sets (
    name VARCHAR NOT NULL,
    lang VARCHAR NOT NULL,
    words BIGINT NOT NULL,
    dimensions INTEGER NOT NULL,
    source VARCHAR NOT NULL,
    settings JSON NOT NULL,
    revision VARCHAR NOT NULL
);
COMMENT ON TABLE embedding_sets IS 'A named set of word vectors, with the file, model or corpus that it came from.';
COMMENT ON COLUMN embedding_sets.revision IS 'Changes when the set is replaced.';

-- In the order of vector_id, which is the source's order: as a rule, most frequent first.
CREATE TABLE IF NOT EXISTS _vectors (
    name VARCHAR NOT NULL,
    vector_id INTEGER NOT NULL,
    word VARCHAR NOT NULL,
    vector FLOAT[] NOT NULL
);

-- spaCy's models give many words the same vector; `_vectors` holds it once, under the first of them.
CREATE TABLE IF NOT EXISTS _vector_words (name VARCHAR NOT NULL, word VARCHAR NOT NULL, vector_id INTEGER NOT NULL);

CREATE TABLE IF NOT EXISTS rejected_vectors (name VARCHAR NOT NULL, line BIGINT, reason VARCHAR NOT NULL, record VARCHAR);
COMMENT ON TABLE rejected_vectors IS 'A record of a vector file that was set aside, with the reason.';

CREATE OR REPLACE VIEW embeddings AS
SELECT name, w.word, vector_id + 1 AS rank, vector FROM _vector_words w JOIN _vectors USING (name, vector_id);
COMMENT ON VIEW embeddings IS 'A word''s vector in a named set. rank is the vector''s place in its source: as a rule, by frequency.';

-- The paper's case fallback: the form as it is, else in lower case, else capitalised.
CREATE OR REPLACE MACRO _spellings(form) AS [form, lower(form), upper(form[1]) || lower(form[2:])];

CREATE OR REPLACE MACRO _vector_ids(forms_, name_) AS TABLE
SELECT form, arg_min(vector_id, choice) AS vector_id
FROM (SELECT form, unnest(_spellings(nfc_normalize(form))) AS spelling, unnest([1, 2, 3]) AS choice
      FROM (SELECT DISTINCT unnest(forms_) AS form))
JOIN _vector_words w(set_name, spelling) USING (spelling)
WHERE set_name = name_ GROUP BY form;

CREATE OR REPLACE MACRO _embedding_set(name_) AS
    coalesce(name_, (SELECT CASE WHEN count(*) = 1 THEN min(s.set_name) ELSE error('Say which set of embeddings with name := ...') END
                     FROM embedding_sets s(set_name) WHERE name_ IS NULL HAVING name_ IS NULL));

CREATE OR REPLACE MACRO neighbours(word, name := NULL, n := 10) AS TABLE
WITH chosen AS NOT MATERIALIZED (FROM _vectors v(set_name, vector_id, form, vector) WHERE set_name = _embedding_set(name))
SELECT form AS word, list_cosine_similarity(vector, own) AS similarity
FROM chosen, (SELECT vector_id AS own_id, vector AS own FROM chosen
              WHERE vector_id = (SELECT vector_id FROM _vector_ids([word], _embedding_set(name))))
WHERE vector_id <> own_id AND list_dot_product(vector, vector) > 0
ORDER BY similarity DESC, form LIMIT n;
COMMENT ON MACRO TABLE neighbours IS 'The n words nearest to a word by cosine, in the set of embeddings called name, which may be left out where there is one.';

CREATE OR REPLACE MACRO window_vectors(name := NULL) AS TABLE
WITH slots AS (
    SELECT corpus, instance_id, lemma, pos, senses, unnest(range(-5, 6)) AS place, unnest(words) AS form
    FROM _instance_features)
SELECT corpus, instance_id, lemma, pos, senses, place, form, coalesce(vector, zeros) AS vector
FROM slots
LEFT JOIN _vector_ids((SELECT list(DISTINCT form) FROM slots), _embedding_set(name)) USING (form)
LEFT JOIN (SELECT vector_id, vector FROM _vectors v(set_name) WHERE set_name = _embedding_set(name)) USING (vector_id),
     (SELECT repeat([0::FLOAT], dimensions) AS zeros FROM embedding_sets s(set_name) WHERE set_name = _embedding_set(name));
COMMENT ON MACRO TABLE window_vectors IS 'The 11 vectors of each instance whose features are stored, by place from -5 to 5. They are zeros past the end of the sentence, and for a form that the set lacks as it is, in lower case and capitalised.';

-- A classifier a lemma. `parameters` are arrays in the safetensors format, which holds no code.
-- `labels` index `senses`, from 0, for each of `instance_ids`. `stamp` names the feature definition and the
-- vectors that it was fitted with, and `model_id` rises with time.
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
    parameters BLOB NOT NULL
);

CREATE OR REPLACE VIEW models AS
SELECT corpus, model, lang, method, lemma, pos, senses, len(instance_ids) AS examples, settings, seed, columns
FROM _models;
COMMENT ON VIEW models IS 'The classifier of one lemma in a model that `vsdb train` stored. columns are the handcrafted features that it reads, after any hashing or selection.';

-- What SQL and CQL share: the words, tags and senses that a query can name. CQL itself is compiled in Python.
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

CREATE OR REPLACE MACRO _sense_answers(runs_) AS TABLE
SELECT p.corpus, p.sentence_id, p.position, p.length, p.sense, p.gloss, p.synsets, p.confidence, p.run_id, r.predicted_by
FROM predictions p
JOIN (SELECT u.run_id, u.kind, printf('run %d (%s)', u.run_id, u.method) AS predicted_by FROM runs u) r USING (run_id)
WHERE p.sense IS NOT NULL AND coalesce(list_contains(runs_::INTEGER[], p.run_id), r.kind = 'tagging');

CREATE OR REPLACE MACRO predicted_senses(runs := NULL) AS TABLE
FROM _sense_answers(runs) a
QUALIFY row_number() OVER (PARTITION BY a.sentence_id, a.position ORDER BY a.run_id DESC, a.length, a.sense) = 1;
COMMENT ON MACRO TABLE predicted_senses IS 'The predicted sense of each tagged token: that of the latest tagging run that gave it one, or of the latest in the list `runs`. A multiword''s sense is on its first token.';

-- Word sketches, collocations, the thesaurus and keywords. 80_search.sql explains `query` and the qualified columns.

CREATE OR REPLACE MACRO logdice(fxy, fx, fy) AS 14 + log2(2 * fxy::DOUBLE / (fx + fy));
COMMENT ON MACRO logdice IS 'Rychlý''s logDice of two words that occur together fxy times, and fx and fy times in all.';

CREATE OR REPLACE MACRO mutual_information(fxy, fx, fy, n) AS log2(fxy::DOUBLE * n / (fx::DOUBLE * fy));
COMMENT ON MACRO mutual_information IS 'Pointwise mutual information, in bits, in a corpus of n tokens.';

CREATE OR REPLACE MACRO t_score(fxy, fx, fy, n) AS (fxy - fx::DOUBLE * fy / n) / sqrt(fxy);
COMMENT ON MACRO t_score IS 'The t-score of a collocation in a corpus of n tokens.';

CREATE OR REPLACE MACRO _deviance(observed, row_total, column_total, n) AS
    CASE WHEN least(observed, row_total, column_total) > 0
         THEN 2 * observed * ln(observed::DOUBLE * n / (row_total::DOUBLE * column_total)) ELSE 0 END;

CREATE OR REPLACE MACRO log_likelihood(fxy, fx, fy, n) AS
    _deviance(fxy, fx, fy, n) + _deviance(fx - fxy, fx, n - fy, n)
    + _deviance(fy - fxy, n - fx, fy, n) + _deviance(n - fx - fy + fxy, n - fx, n - fy, n);
COMMENT ON MACRO log_likelihood IS 'Dunning''s log-likelihood ratio, G², of a collocation in a corpus of n tokens.';

-- The word in the part of speech given, else in its commonest, with its frequency and types.
CREATE OR REPLACE MACRO _node(word_, pos_, corpus_, lang_) AS TABLE
SELECT w.word, w.pos, sum(w.frequency)::BIGINT AS frequency, list(w.type_id) AS type_ids
FROM _words(corpus_, lang_) w
WHERE w.word = _headword(word_) AND w.pos = coalesce(replace(upper(pos_), 'PROPN', 'NOUN'), w.pos)
GROUP BY w.word, w.pos ORDER BY 3 DESC, 2 LIMIT 1;

-- The tokens of the word.
CREATE OR REPLACE MACRO _node_tokens(word_, pos_, corpus_, lang_) AS TABLE
SELECT sentence_id, position FROM _tokens WHERE type_id IN (SELECT unnest(type_ids) FROM _node(word_, pos_, corpus_, lang_));

-- The kinds of pattern that sketch each corpus. The order of an `unordered` kind's words does not matter.
-- Where a kind serves only some of the corpora, `only_in` is the CQL that keeps to those.
CREATE OR REPLACE MACRO _grammar(corpus_, lang_, family_) AS TABLE
SELECT c.corpus, k.kind_id, k.kind, k.family, k.x_pos, k.y_pos, k.x_symbol, k.y_symbol,
       k.kind IN ('noun coordination', 'adjective coordination', 'N CONJ N', 'N , N') AS unordered,
       CASE WHEN count(*) OVER kinds = c.corpora THEN '' ELSE
          ' :: ' || array_to_string(list_sort(list('corpus=' || _cql(c.corpus)) OVER kinds), ' | ') END AS only_in
FROM (SELECT a.corpus, a.parsed, count(*) OVER () AS corpora FROM corpora a
      WHERE a.corpus IN (FROM search_corpora(corpus := corpus_, lang := lang_))) c, pattern_kinds k
WHERE k.family = 'user' OR (k.family = 'dependency') = coalesce(family_ = 'dependency', c.parsed)
WINDOW kinds AS (PARTITION BY k.kind_id);

-- The stored patterns of the word, seen from it. `side` is the slot that it fills: x, y, or xy for either.
CREATE OR REPLACE MACRO _sketch_slots(word_, pos_, corpus_, lang_, family_) AS TABLE
SELECT s.kind_id, s.x_id, s.r_id, s.y_id, s.x_open, s.r, s.frequency, g.kind, g.only_in, s.word AS collocate,
       CASE WHEN s.x_open THEN g.x_pos ELSE g.y_pos END AS collocate_pos,
       CASE WHEN g.unordered THEN 'xy' WHEN s.x_open THEN 'y' ELSE 'x' END AS side,
       CASE WHEN g.family = 'dependency' AND g.unordered THEN 'and/or'
            WHEN g.family = 'dependency' AND NOT ends_with(g.kind, 'complement')
                THEN g.kind || CASE WHEN s.x_open != (g.kind = 'predicate') THEN ' of' ELSE '' END
            ELSE CASE WHEN g.family = 'user' THEN g.kind || ': ' ELSE '' END
                || CASE WHEN s.x_open AND NOT g.unordered THEN concat_ws(' ', g.x_symbol, nullif(s.r, ''), '~') ELSE
                      concat_ws(' ', '~', nullif(s.r, ''), g.y_symbol) END
                || CASE WHEN g.only_in != '' AND g.family != 'dependency' THEN ' (unparsed)' ELSE '' END END AS relation
FROM _slots s JOIN _grammar(corpus_, lang_, family_) g ON g.corpus = s.corpus AND g.kind_id = s.kind_id
WHERE s.fixed = _headword(word_)
  AND CASE WHEN s.x_open THEN g.y_pos ELSE g.x_pos END = (SELECT n.pos FROM _node(word_, pos_, corpus_, lang_) n)
  AND NOT (g.unordered AND s.x_open AND s.word = s.fixed);

CREATE OR REPLACE MACRO _cql_pattern(word_, r_, collocate_, kind_, side_) AS
    printf('pattern(%s, %s, %s, kind=%s%s)', _cql(CASE WHEN side_ = 'y' THEN collocate_ ELSE word_ END), _cql(r_),
           _cql(CASE WHEN side_ = 'y' THEN word_ ELSE collocate_ END), _cql(kind_), CASE WHEN side_ = 'xy' THEN ', order="any"' ELSE '' END);

CREATE OR REPLACE MACRO sketch(word, corpus := NULL, lang := NULL, pos := NULL, family := NULL) AS TABLE
WITH pairs AS (
    SELECT s.relation, s.kind, s.r, s.side, s.only_in, s.collocate, s.collocate_pos, sum(s.frequency)::BIGINT AS frequency
    FROM _sketch_slots(word, pos, corpus, lang, family) s GROUP BY ALL
)
SELECT p.relation, p.collocate, p.frequency, logdice(p.frequency, n.frequency, w.frequency) AS logdice,
       mutual_information(p.frequency, n.frequency, w.frequency, c.size) AS mi,
       t_score(p.frequency, n.frequency, w.frequency, c.size) AS t_score,
       log_likelihood(p.frequency, n.frequency, w.frequency, c.size) AS log_likelihood,
       p.collocate_pos, n.frequency AS word_frequency, w.frequency AS collocate_frequency,
       sum(p.frequency) OVER (PARTITION BY p.relation)::BIGINT AS relation_frequency,
       _cql_pattern(n.word, p.r, p.collocate, p.kind, p.side) || p.only_in AS query
FROM pairs p JOIN word_frequencies(corpus := corpus, lang := lang) w ON w.word = p.collocate AND w.pos = p.collocate_pos,
     _node(word, pos, corpus, lang) n, (SELECT _size(corpus, lang) AS size) c
ORDER BY relation_frequency DESC, p.relation, logdice DESC, p.collocate;
COMMENT ON MACRO TABLE sketch IS 'A word''s collocates by grammatical relation, in which ~ stands for the word. pos defaults to its commonest. family is ''dependency'' or ''sequence''; by default, dependencies for parsed corpora.';

CREATE OR REPLACE MACRO sketch_diff(word, other := NULL, corpus := NULL, other_corpus := NULL, lang := NULL, pos := NULL, family := NULL) AS TABLE
WITH alike AS (  -- so that both sides have the same relations
    SELECT (SELECT n.pos FROM _node(word, pos, corpus, lang) n) AS tag,
           coalesce(family, CASE WHEN bool_and(c.parsed) THEN 'dependency' ELSE 'sequence' END) AS grammar
    FROM corpora c
    WHERE c.corpus = other_corpus OR c.corpus IN (FROM search_corpora(corpus := corpus, lang := lang))
)
SELECT relation, collocate, coalesce(a.frequency, 0) AS frequency_a, coalesce(b.frequency, 0) AS frequency_b,
       a.logdice AS logdice_a, b.logdice AS logdice_b,
       greatest(a.logdice, 0) - greatest(b.logdice, 0) AS difference, a.query AS query_a, b.query AS query_b
FROM sketch(word, corpus := corpus, lang := lang, pos := pos, family := (SELECT grammar FROM alike)) a
FULL JOIN sketch(coalesce(other, word), corpus := coalesce(other_corpus, corpus), lang := lang,
                 pos := (SELECT tag FROM alike), family := (SELECT grammar FROM alike)) b USING (relation, collocate)
ORDER BY sum(frequency_a + frequency_b) OVER (PARTITION BY relation) DESC, relation, difference DESC, collocate;
COMMENT ON MACRO TABLE sketch_diff IS 'The sketches of two words (a and b), or of one word in two corpora, side by side. difference is of logDice, with a missing or negative one as 0.';

CREATE OR REPLACE MACRO collocations(word, before := 5, after := 5, corpus := NULL, lang := NULL, pos := NULL) AS TABLE
WITH nodes AS (FROM _node_tokens(word, pos, corpus, lang)),
pairs AS (
    SELECT w.word AS collocate, w.pos AS collocate_pos, count(DISTINCT n.sentence_id::BIGINT << 16 | n.position) AS frequency
    FROM nodes n JOIN _tokens t USING (sentence_id) JOIN _words(corpus, lang) w USING (type_id)
    WHERE t.position - n.position BETWEEN -before AND after AND t.position != n.position AND w.pos != 'PUNCT'
    GROUP BY ALL
)
SELECT p.collocate, p.collocate_pos, p.frequency, logdice(p.frequency, n.frequency, w.frequency) AS logdice,
       mutual_information(p.frequency, n.frequency, w.frequency, c.size) AS mi,
       t_score(p.frequency, n.frequency, w.frequency, c.size) AS t_score,
       log_likelihood(p.frequency, n.frequency, w.frequency, c.size) AS log_likelihood,
       n.frequency AS word_frequency, w.frequency AS collocate_frequency,
       printf('[%s & near(%s, %d, %d)]', _cql_word(n.word, n.pos), _cql_word(w.word, w.pos), -before, after) AS query
FROM pairs p JOIN word_frequencies(corpus := corpus, lang := lang) w ON w.word = p.collocate AND w.pos = p.collocate_pos,
     _node(word, pos, corpus, lang) n, (SELECT _size(corpus, lang) AS size) c
ORDER BY logdice DESC, p.collocate, p.collocate_pos;
COMMENT ON MACRO TABLE collocations IS 'The words in a window around a word, inside its sentence. frequency counts the occurrences of the word that have the collocate in their window.';

CREATE OR REPLACE MACRO similar_words(word, corpus := NULL, lang := NULL, pos := NULL, family := NULL, contexts := 100) AS TABLE
WITH words AS (
    SELECT w.word, w.pos, w.frequency FROM word_frequencies(corpus := corpus, lang := lang) w
), node AS (FROM _node(word, pos, corpus, lang)),
salient AS (  -- the word's best contexts, weighed by their logDice
    SELECT s.kind_id, s.r, s.x_open, s.collocate, w.frequency, logdice(sum(s.frequency), n.frequency, w.frequency) AS weight
    FROM _sketch_slots(word, pos, corpus, lang, family) s JOIN words w ON w.word = s.collocate AND w.pos = s.collocate_pos, node n
    GROUP BY s.kind_id, s.r, s.x_open, s.collocate, w.frequency, n.frequency
    HAVING weight > 0 ORDER BY sum(s.frequency) > 1 DESC, weight DESC, 1, 2, 3, 4 LIMIT contexts
), sharing AS (
    SELECT s.word AS other, c.weight, c.frequency AS context_frequency, sum(s.frequency) AS frequency
    FROM _slots s JOIN salient c ON s.fixed = c.collocate AND s.kind_id = c.kind_id AND s.r = c.r AND s.x_open = (NOT c.x_open)
    WHERE s.corpus IN (FROM search_corpora(corpus := corpus, lang := lang))
    GROUP BY s.word, c.kind_id, c.r, c.x_open, c.collocate, c.weight, c.frequency
)
SELECT s.other AS word,
       round(sum(least(s.weight, greatest(logdice(s.frequency, w.frequency, s.context_frequency), 0)))
             / (SELECT sum(weight) FROM salient), 9) AS similarity,
       count(*) AS shared, w.frequency, '[' || _cql_word(w.word, w.pos) || ']' AS query
FROM sharing s JOIN words w ON w.word = s.other JOIN node n ON n.pos = w.pos AND n.word != w.word
GROUP BY s.other, w.word, w.pos, w.frequency ORDER BY similarity DESC, s.other;
COMMENT ON MACRO TABLE similar_words IS 'A distributional thesaurus: the words that share a word''s most salient contexts. similarity, from 0 to 1, is the part of those contexts'' logDice that the other word reaches in them; shared counts them.';

CREATE OR REPLACE MACRO keywords(corpus, reference, pos := NULL, smoothing := 1) AS TABLE
WITH counts AS (
    SELECT a.*, coalesce(b.frequency, 0) AS reference_frequency, _size(corpus, NULL) AS size, _size(reference, NULL) AS reference_size
    FROM word_frequencies(corpus := corpus) a LEFT JOIN word_frequencies(corpus := reference) b ON a.word = b.word AND a.pos = b.pos
    WHERE coalesce(a.pos = replace(upper(pos), 'PROPN', 'NOUN'), a.pos IN ('NOUN', 'VERB', 'ADJ', 'ADV'))
)
SELECT c.word, c.pos, frequency, reference_frequency,
       frequency * 1e6 / size AS per_million, reference_frequency * 1e6 / reference_size AS reference_per_million,
       (per_million + smoothing) / (reference_per_million + smoothing) AS keyness,
       sign(per_million - reference_per_million)
           * log_likelihood(frequency, frequency + reference_frequency, size, size + reference_size) AS log_likelihood,
       query
FROM counts c ORDER BY keyness DESC, c.word, c.pos;
COMMENT ON MACRO TABLE keywords IS 'The content words (or words of pos) of a corpus against a reference corpus. keyness is Kilgarriff''s simple maths: the ratio of frequencies per million, with smoothing added to both. log_likelihood is negative for a word that is rarer than in the reference.';

-- A word's sentences: all of them, and the best for a dictionary, ranked in the manner of GDEX.

CREATE OR REPLACE MACRO example_scores(sentence_ids) AS TABLE
WITH candidates AS (  -- of very many, those of a fitting length, drawn evenly
    SELECT s.corpus, s.document_id, s.sentence_id, s.text FROM _sentences s
    WHERE s.sentence_id IN (SELECT unnest(sentence_ids::INTEGER[]))
    ORDER BY s.length NOT BETWEEN 8 AND 30, md5_number(s.sentence_id::VARCHAR) LIMIT 3000
), familiar AS (  -- the headwords that a corpus has at least five times in a million tokens
    SELECT t.corpus, t.headword FROM _types t JOIN corpora c ON c.corpus = t.corpus
    WHERE t.corpus IN (SELECT k.corpus FROM candidates k)
    GROUP BY t.corpus, t.headword, c.tokens HAVING sum(t.frequency) * 1e6 >= 5 * c.tokens
), measures AS (
    SELECT t.sentence_id, rtrim(string_agg(_spaced(t.form, t.misc), '' ORDER BY t.position)) AS joined,
           count_if(t.pos != 'PUNCT') AS words,
           count_if(t.pos != 'PUNCT' AND f.headword IS NULL) AS rare,
           count_if(coalesce(t.upos, t.pos) IN ('PROPN', 'NUM', 'SYM', 'X')) AS names,
           count_if(t.pos = 'PRON' OR contains(coalesce(t.feats, ''), 'PronType=Dem')) AS pronouns,
           count_if(t.form = ',') AS commas,
           bool_or(t.pos IN ('VERB', 'AUX') AND NOT regexp_matches(coalesce(t.feats, ''), 'VerbForm=(Inf|Ger|Part)')) AS finite,
           arg_min(t.pos, t.position) IN ('CCONJ', 'SCONJ', 'ADV', 'PRON', 'PUNCT') AS leans
    FROM tokens t LEFT JOIN familiar f ON f.corpus = t.corpus AND f.headword = t.headword
    WHERE t.sentence_id IN (SELECT k.sentence_id FROM candidates k) GROUP BY t.sentence_id
)
SELECT coalesce(k.text, m.joined) AS example,
       CASE WHEN regexp_full_match(example, '[¿¡]?\p{Lu}.*[.!?]') THEN 1 ELSE 0.2 END::DOUBLE  -- a whole sentence
           * CASE WHEN m.finite THEN 1 ELSE 0.3 END * CASE WHEN m.leans THEN 0.8 ELSE 1 END
           * CASE WHEN regexp_matches(example, '[][(){}<>|\\/@#*=_;:«»"“”—…]|\.\.|\p{Lu}{3}') THEN 0.6 ELSE 1 END
           * 0.9 ** greatest(10 - m.words, 0) * 0.96 ** greatest(m.words - 20, 0)
           * 0.85 ** m.rare * 0.9 ** m.names * 0.93 ** m.pronouns * 0.95 ** m.commas AS score,
       k.corpus, d.name AS document, k.sentence_id
FROM candidates k JOIN measures m USING (sentence_id) JOIN documents d USING (document_id)
QUALIFY row_number() OVER (PARTITION BY lower(example) ORDER BY score DESC, k.sentence_id) = 1
ORDER BY score DESC, md5_number(k.sentence_id::VARCHAR);
COMMENT ON MACRO TABLE example_scores IS 'A list of sentences, ranked from 1 to 0 as dictionary examples: whole, of 10 to 20 words, with few rare words, names, pronouns or signs. At most 3,000 are scored, and a repeated one is given once.';

CREATE OR REPLACE MACRO good_examples(word, corpus := NULL, lang := NULL, pos := NULL) AS TABLE
FROM example_scores((SELECT list(DISTINCT n.sentence_id) FROM _node_tokens(word, pos, corpus, lang) n));
COMMENT ON MACRO TABLE good_examples IS 'The sentences of a word, ranked by example_scores.';

CREATE OR REPLACE MACRO concordance(word, context := 8, corpus := NULL, lang := NULL, pos := NULL) AS TABLE
SELECT t.corpus, n.sentence_id, n.position,
       coalesce(string_agg(t.form, ' ' ORDER BY t.position) FILTER (t.position < n.position), '') AS "left",
       min(t.form) FILTER (t.position = n.position) AS "match",
       coalesce(string_agg(t.form, ' ' ORDER BY t.position) FILTER (t.position > n.position), '') AS "right"
FROM _node_tokens(word, pos, corpus, lang) n JOIN tokens t ON t.sentence_id = n.sentence_id
WHERE abs(t.position - n.position) <= context
GROUP BY t.corpus, n.sentence_id, n.position ORDER BY n.sentence_id, n.position;
COMMENT ON MACRO TABLE concordance IS 'Each occurrence of a headword, with so many words of its sentence on either side. pos defaults to its commonest.';

-- Sketches by predicted sense. They read stored predictions: `vsdb sketch WORD --by-sense` makes those.

CREATE OR REPLACE MACRO _sensed(word_, pos_, corpus_, lang_, runs_) AS TABLE
FROM predicted_senses(runs := runs_) SEMI JOIN _node_tokens(word_, pos_, corpus_, lang_) USING (sentence_id, position);

CREATE OR REPLACE MACRO _cql_runs(runs_) AS ' by run ' || array_to_string(list_sort(list_distinct(runs_)), ', ');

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

-- Its rows.
DELETE FROM _links;
INSERT INTO _features VALUES
('labels', '606f0dada11a495db7de11680efe10f9', '9792ab817d20003b', 2, 4, 1, '[''word=banco'', ''lemma=banco'', ''tag=NOUN'', ''morphology=Gender=Masc'', ''morphology=Number=Sing'', ''bag=duerme'', ''word-3=duerme'', ''lemma-3=dormir'', ''tag-3=VERB'', ''bag=en'', ''word-2=en'', ''lemma-2=en'', ''tag-2=ADP'', ''bag=un'', ''word-1=un'', ''lemma-1=uno'', ''tag-1=DET'', ''bag=.'', ''word+1=.'', ''lemma+1=.'', ''tag+1=PUNCT'', ''bigram-before=en un'', ''trigram-before=duerme en un'', ''inbound=banco case en'', ''inbound=banco det uno'', ''outbound=dormir obl banco'']', '[NULL, NULL, Duerme, en, un, banco, ., NULL, NULL, NULL, NULL]'),
('labels', '606f0dada11a495db7de11680efe10f9', '9792ab817d20003b', 3, 3, 1, '[''word=banco'', ''lemma=banco'', ''tag=NOUN'', ''morphology=Gender=Masc'', ''morphology=Number=Sing'', ''bag=pinta'', ''word-2=pinta'', ''lemma-2=pintar'', ''tag-2=VERB'', ''bag=un'', ''word-1=un'', ''lemma-1=uno'', ''tag-1=DET'', ''bag=.'', ''word+1=.'', ''lemma+1=.'', ''tag+1=PUNCT'', ''bigram-before=pinta un'', ''inbound=banco det uno'', ''outbound=pintar nsubj banco'']', '[NULL, NULL, NULL, Pinta, un, banco, ., NULL, NULL, NULL, NULL]'),
('labels', '606f0dada11a495db7de11680efe10f9', '9792ab817d20003b', 4, 2, 1, '[''word=banco'', ''lemma=banco'', ''tag=NOUN'', ''morphology=Gender=Masc'', ''morphology=Number=Sing'', ''bag=el'', ''word-1=el'', ''lemma-1=el'', ''tag-1=DET'', ''bag=presta'', ''word+1=presta'', ''lemma+1=prestar'', ''tag+1=VERB'', ''bag=dinero'', ''word+2=dinero'', ''lemma+2=dinero'', ''tag+2=NOUN'', ''bag=.'', ''word+3=.'', ''lemma+3=.'', ''tag+3=PUNCT'', ''bigram-after=presta dinero'', ''trigram-after=presta dinero .'', ''inbound=banco det el'', ''outbound=prestar nsubj banco'']', '[NULL, NULL, NULL, NULL, El, banco, presta, dinero, ., NULL, NULL]'),
('labels', '606f0dada11a495db7de11680efe10f9', '9792ab817d20003b', 5, 2, 1, '[''word=banco'', ''lemma=banco'', ''tag=NOUN'', ''morphology=Gender=Masc'', ''morphology=Number=Sing'', ''bag=el'', ''word-1=el'', ''lemma-1=el'', ''tag-1=DET'', ''bag=cobra'', ''word+1=cobra'', ''lemma+1=cobrar'', ''tag+1=VERB'', ''bag=.'', ''word+2=.'', ''lemma+2=.'', ''tag+2=PUNCT'', ''bigram-after=cobra .'', ''inbound=banco det el'', ''outbound=cobrar nsubj banco'']', '[NULL, NULL, NULL, NULL, El, banco, cobra, ., NULL, NULL, NULL]');
INSERT INTO _lexicon_files VALUES
('dictionary', 'dictionary.csv', 'd3e019669413fc0a:d3e019669413fc0a15f4d390805d802e66733308');
INSERT INTO _links VALUES
(NULL, 0, NULL, NULL, NULL),
('text', 1, 'root', NULL, NULL),
('text', 2, 'case', NULL, NULL),
('text', 3, 'det', NULL, NULL),
('text', 4, 'nmod', NULL, 'SpaceAfter=No'),
('text', 5, 'punct', NULL, NULL),
('labels', 6, 'root', NULL, NULL),
('labels', 7, 'case', NULL, NULL),
('labels', 8, 'det', NULL, NULL),
('labels', 9, 'obl', NULL, 'SpaceAfter=No'),
('labels', 10, 'punct', NULL, NULL),
('labels', 11, 'nsubj', NULL, 'SpaceAfter=No'),
('labels', 12, 'nsubj', NULL, NULL),
('labels', 13, 'obj', NULL, 'SpaceAfter=No'),
('labels', 14, 'root', NULL, 'SpaceAfter=No');
INSERT INTO _models VALUES
('labels', 1, 'labels-svm-handcrafted', 'es', 'svm', '{"features": "handcrafted", "embeddings": null, "reduction": "none", "columns": 10000, "model": null, "c": 1.0}', 0, 'banco', 'NOUN', '[asiento, entidad]', '[1, 2, 3, 4]', '[0, 0, 1, 1]', '[''bag=.'', ''bag=cobra'', ''bag=dinero'', ''bag=duerme'', ''bag=el'', ''bag=en'', ''bag=pinta'', ''bag=presta'', ''bag=un'', ''bigram-after=cobra .'', ''bigram-after=presta dinero'', ''bigram-before=en un'', ''bigram-before=pinta un'', ''inbound=banco case en'', ''inbound=banco det el'', ''inbound=banco det uno'', ''lemma+1=.'', ''lemma+1=cobrar'', ''lemma+1=prestar'', ''lemma+2=.'', ''lemma+2=dinero'', ''lemma+3=.'', ''lemma-1=el'', ''lemma-1=uno'', ''lemma-2=en'', ''lemma-2=pintar'', ''lemma-3=dormir'', ''lemma=banco'', ''morphology=Gender=Masc'', ''morphology=Number=Sing'', ''outbound=cobrar nsubj banco'', ''outbound=dormir obl banco'', ''outbound=pintar nsubj banco'', ''outbound=prestar nsubj banco'', ''tag+1=PUNCT'', ''tag+1=VERB'', ''tag+2=NOUN'', ''tag+2=PUNCT'', ''tag+3=PUNCT'', ''tag-1=DET'', ''tag-2=ADP'', ''tag-2=VERB'', ''tag-3=VERB'', ''tag=NOUN'', ''trigram-after=presta dinero .'', ''trigram-before=duerme en un'', ''word+1=.'', ''word+1=cobra'', ''word+1=presta'', ''word+2=.'', ''word+2=dinero'', ''word+3=.'', ''word-1=el'', ''word-1=un'', ''word-2=en'', ''word-2=pinta'', ''word-3=duerme'', ''word=banco'']', '9792ab817d20003b', '\x80\x00\x00\x00\x00\x00\x00\x00{\x22bias\x22:{\x22dtype\x22:\x22F64\x22,\x22shape\x22:[1],\x22data_offsets\x22:[0,8]},\x22weights\x22:{\x22dtype\x22:\x22F32\x22,\x22shape\x22:[58,1],\x22data_offsets\x22:[8,240]}}       (\xBBFu~\xA7\xA9?\x00\x00\x00#*Br=\xAE\xC6\x14=Au\x02\xBDl\x84\xC3=Au\x02\xBD\xCBI\x82\xBD\xAE\xC6\x14=l\x84\xC3\xBD*Br=\xAE\xC6\x14=Au\x02\xBD\xCBI\x82\xBDAu\x02\xBDl\x84\xC3=l\x84\xC3\xBDl\x84\xC3\xBD*Br=\xAE\xC6\x14=*Br=\xAE\xC6\x14=\xAE\xC6\x14=l\x84\xC3=l\x84\xC3\xBDAu\x02\xBD\xCBI\x82\xBDAu\x02\xBD\x00\x00\x00#\x00\x00\x00#\x00\x00\x00#*Br=Au\x02\xBD\xCBI\x82\xBD\xAE\xC6\x14=l\x84\xC3\xBDl\x84\xC3=\xAE\xC6\x14=*Br=\xAE\xC6\x14=\x00\x00\x00#Au\x02\xBD\xCBI\x82\xBDAu\x02\xBD\x00\x00\x00#\xAE\xC6\x14=Au\x02\xBDl\x84\xC3\xBD*Br=\xAE\xC6\x14=*Br=\xAE\xC6\x14=\xAE\xC6\x14=l\x84\xC3=l\x84\xC3\xBDAu\x02\xBD\xCBI\x82\xBDAu\x02\xBD\x00\x00\x00#');
INSERT INTO _nonwords VALUES
('text', 1, 2, 3, '2-3	del	_	_	_	_	_	_	_	_');
INSERT INTO _occurrences VALUES
(6, 9, 10, 12, 1, 1, 4),
(14, 9, 10, 12, 1, 1, 4),
(8, 25, 10, 26, 4, 3, 4),
(10, 21, 10, 27, 5, 2, 3),
(10, 21, 10, 25, 4, 2, 3),
(8, 23, 10, 21, 3, 1, 3),
(9, 18, 19, 21, 2, 1, 4),
(11, 27, 11, 21, 5, 3, 2),
(12, 25, 12, 26, 4, 3, 4),
(13, 18, 19, 21, 2, 1, 4),
(11, 25, 11, 21, 4, 3, 2),
(11, 23, 11, 21, 3, 1, 3);
INSERT INTO _sentences VALUES
('text', 1, 1, 5, '1', 'Informe del banco.', '# newdoc id = acta
# year = 2020
# sent_id = 1
# text = Informe del banco.'),
('labels', 2, 2, 5, NULL, NULL, NULL),
('labels', 3, 3, 4, NULL, NULL, NULL),
('labels', 4, 4, 5, NULL, NULL, NULL),
('labels', 5, 5, 4, NULL, NULL, NULL);
INSERT INTO _slots VALUES
('text', 'banco', 'de', true, 'informe', 14, 1, 9, 10, 12),
('text', 'banco', 'de', true, 'informe', 6, 1, 9, 10, 12),
('text', 'informe', 'de', false, 'banco', 14, 1, 9, 10, 12),
('text', 'informe', 'de', false, 'banco', 6, 1, 9, 10, 12),
('labels', 'banco', 'nsubj', true, 'pintar', 11, 1, 23, 11, 21),
('labels', 'banco', 'nsubj', true, 'prestar', 11, 1, 25, 11, 21),
('labels', 'banco', 'en', true, 'dormir', 13, 1, 18, 19, 21),
('labels', 'banco', 'nsubj', true, 'cobrar', 11, 1, 27, 11, 21),
('labels', 'banco', 'en', true, 'dormir', 9, 1, 18, 19, 21),
('labels', 'banco', '', true, 'pintar', 8, 1, 23, 10, 21),
('labels', 'banco', '', false, 'prestar', 10, 1, 21, 10, 25),
('labels', 'banco', '', false, 'cobrar', 10, 1, 21, 10, 27),
('labels', 'cobrar', '', true, 'banco', 10, 1, 21, 10, 27),
('labels', 'cobrar', 'nsubj', false, 'banco', 11, 1, 27, 11, 21),
('labels', 'dinero', 'obj', true, 'prestar', 12, 1, 25, 12, 26),
('labels', 'dinero', '', true, 'prestar', 8, 1, 25, 10, 26),
('labels', 'dormir', 'en', false, 'banco', 13, 1, 18, 19, 21),
('labels', 'dormir', 'en', false, 'banco', 9, 1, 18, 19, 21),
('labels', 'pintar', 'nsubj', false, 'banco', 11, 1, 23, 11, 21),
('labels', 'pintar', '', false, 'banco', 8, 1, 23, 10, 21),
('labels', 'prestar', '', true, 'banco', 10, 1, 21, 10, 25),
('labels', 'prestar', 'nsubj', false, 'banco', 11, 1, 25, 11, 21),
('labels', 'prestar', 'obj', false, 'dinero', 12, 1, 25, 12, 26),
('labels', 'prestar', '', false, 'dinero', 8, 1, 25, 10, 26);
INSERT INTO _tagged VALUES
(3, 'text', 1, NULL);
INSERT INTO _tokens VALUES
(1, 1, 1, 0, 1),
(1, 2, 2, 4, 2),
(1, 3, 3, 4, 3),
(1, 4, 4, 1, 4),
(1, 5, 5, 1, 5),
(2, 1, 6, 0, 6),
(2, 2, 7, 4, 7),
(2, 3, 8, 4, 8),
(2, 4, 9, 1, 9),
(2, 5, 10, 1, 10),
(3, 1, 11, 0, 6),
(3, 2, 8, 3, 8),
(3, 3, 9, 1, 11),
(3, 4, 10, 1, 10),
(4, 1, 12, 2, 8),
(4, 2, 9, 3, 12),
(4, 3, 13, 0, 6),
(4, 4, 14, 3, 13),
(4, 5, 10, 3, 10),
(5, 1, 12, 2, 8),
(5, 2, 9, 3, 12),
(5, 3, 15, 0, 14),
(5, 4, 10, 3, 10);
INSERT INTO _types VALUES
('text', 1, 'Informe', 'informe', 'NOUN', NULL, 'Number=Sing', 'informe', 'NOUN', NULL, 1),
('text', 2, 'de', 'de', 'ADP', NULL, NULL, 'de', 'ADP', NULL, 1),
('text', 3, 'el', 'el', 'DET', NULL, NULL, 'el', 'DET', NULL, 1),
('text', 4, 'banco', 'banco', 'NOUN', NULL, NULL, 'banco', 'NOUN', NULL, 1),
('text', 5, '.', '.', 'PUNCT', NULL, NULL, '.', 'PUNCT', NULL, 1),
('labels', 6, 'Duerme', 'dormir', 'VERB', NULL, 'Case=Acc|Number=Sing|Person=1|PrepCase=Npr|PronType=Prs|Reflex=Yes|VerbForm=Inf', 'dormir', 'VERB', NULL, 1),
('labels', 7, 'en', 'en', 'ADP', NULL, NULL, 'en', 'ADP', NULL, 1),
('labels', 8, 'un', 'uno', 'DET', NULL, 'Definite=Ind|Gender=Masc|Number=Sing|PronType=Art', 'uno', 'DET', NULL, 2),
('labels', 9, 'banco', 'banco', 'NOUN', NULL, 'Gender=Masc|Number=Sing', 'banco', 'NOUN', NULL, 4),
('labels', 10, '.', '.', 'PUNCT', NULL, 'PunctType=Peri', '.', 'PUNCT', NULL, 4),
('labels', 11, 'Pinta', 'pintar', 'VERB', NULL, 'Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin', 'pintar', 'VERB', NULL, 1),
('labels', 12, 'El', 'el', 'DET', NULL, 'Definite=Def|Gender=Masc|Number=Sing|PronType=Art', 'el', 'DET', NULL, 2),
('labels', 13, 'presta', 'prestar', 'VERB', NULL, 'Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin', 'prestar', 'VERB', NULL, 1),
('labels', 14, 'dinero', 'dinero', 'NOUN', NULL, 'Gender=Masc|Number=Sing', 'dinero', 'NOUN', NULL, 1),
('labels', 15, 'cobra', 'cobrar', 'VERB', NULL, 'Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin', 'cobrar', 'VERB', NULL, 1);
INSERT INTO _vector_words VALUES
('tiny', 'banco', 0),
('tiny', 'dinero', 1);
INSERT INTO _vectors VALUES
('tiny', 0, 'banco', '[1.0, 0.0]'),
('tiny', 1, 'dinero', '[0.5, 0.5]');
INSERT INTO corpora VALUES
('text', 'es', 'search', 1, 1, 5, true, '2cb9e553b63c4f949bf90a0db5c9f9f2'),
('labels', 'es', 'evaluation', 4, 4, 18, true, '606f0dada11a495db7de11680efe10f9');
INSERT INTO documents VALUES
('text', 1, 'acta', 'text.conllu', '{year=2020}'),
('labels', 2, 'labels.1', 'labels.csv', '{}'),
('labels', 3, 'labels.2', 'labels.csv', '{}'),
('labels', 4, 'labels.3', 'labels.csv', '{}'),
('labels', 5, 'labels.4', 'labels.csv', '{}');
INSERT INTO embedding_sets VALUES
('tiny', 'es', 2, 2, 'v.vec', '{}', '0cabafc8e74649f180faa89595fcaefe');
INSERT INTO instances VALUES
('labels', 1, 'labels.1', NULL, 2, 4, 1, 'banco', 'NOUN', '[asiento]', '[]', NULL, 'file'),
('labels', 2, 'labels.2', NULL, 3, 3, 1, 'banco', 'NOUN', '[asiento]', '[]', NULL, 'file'),
('labels', 3, 'labels.3', NULL, 4, 2, 1, 'banco', 'NOUN', '[entidad]', '[]', NULL, 'file'),
('labels', 4, 'labels.4', NULL, 5, 2, 1, 'banco', 'NOUN', '[entidad]', '[]', NULL, 'file');
INSERT INTO lexicons VALUES
('dictionary', 'es', 'dictionary');
INSERT INTO pattern_kinds VALUES
(1, 'N ADJ', 'basic', 'NOUN', 'ADJ', 'NOUN', 'ADJ', '[''X ADV{0,2} Y'', ''X ADV? MODIFIER{1,2} ADV? Y'', ''X ADV? MODIFIER{1,2} CCONJ|COMMA ADV? Y'', X MODIFIER COMMA MODIFIER CCONJ|COMMA ADV? Y]'),
(2, 'ADJ N', 'basic', 'ADJ', 'NOUN', 'ADJ', 'NOUN', '[X MODIFIER? Y, X CCONJ MODIFIER Y]'),
(3, 'N PART', 'basic', 'NOUN', 'ADJ', 'NOUN', 'PARTICIPLE', '[''X ADV{0,2} Y'', ''X ADV? MODIFIER{1,2} ADV? Y'', ''X ADV? MODIFIER{1,2} CCONJ|COMMA ADV? Y'', X MODIFIER COMMA MODIFIER CCONJ|COMMA ADV? Y]'),
(4, 'PART N', 'basic', 'ADJ', 'NOUN', 'PARTICIPLE', 'NOUN', '[X MODIFIER? Y, X CCONJ MODIFIER Y]'),
(5, 'N CONJ N', 'basic', 'NOUN', 'NOUN', 'NOUN', 'NOUN', '[''X ADV? MODIFIER{0,2} R:CCONJ DET{0,2} NUM? ADJ? Y'']'),
(6, 'N PREP N', 'basic', 'NOUN', 'NOUN', 'NOUN', 'NOUN', '[''X ADV? MODIFIER{0,2} R:ADP DET{0,2} NUM? ADV? MODIFIER{0,2} Y'', ''X MODIFIER CCONJ MODIFIER R:ADP DET? ADJ? Y'', ''X MODIFIER? R:ADP DET? NOUN MODIFIER? CCONJ DET? Y'', ''X CCONJ DET? NOUN R:ADP DET? ADJ? Y'']'),
(7, 'N , N', 'basic', 'NOUN', 'NOUN', 'NOUN', 'NOUN', '[''X ADV? MODIFIER{0,2} R:COMMA DET{0,2} NUM? ADJ? Y'']'),
(8, 'V N', 'verb', 'VERB', 'NOUN', 'VERB', 'NOUN', '[''X ADV? DET{0,2} NUM? ADJ? Y'']'),
(9, 'V PREP N', 'verb', 'VERB', 'NOUN', 'VERB', 'NOUN', '[''X ADV? R:ADP DET{0,2} NUM? ADJ? Y'']'),
(10, 'N V', 'verb', 'NOUN', 'VERB', 'NOUN', 'VERB', '[X MODIFIER? ADV? AUX? Y]'),
(11, 'subject', 'dependency', 'VERB', 'NOUN', 'VERB', 'NOUN', '[nsubj]'),
(12, 'object', 'dependency', 'VERB', 'NOUN', 'VERB', 'NOUN', '[obj, dobj, ''nsubj:pass'', nsubjpass]'),
(13, 'verb complement', 'dependency', 'VERB', 'NOUN', 'VERB', 'NOUN', '[obl+case, iobj+case]'),
(14, 'noun complement', 'dependency', 'NOUN', 'NOUN', 'NOUN', 'NOUN', '[nmod+case]'),
(15, 'adjective complement', 'dependency', 'ADJ', 'NOUN', 'ADJ', 'NOUN', '[nmod+case, obl+case, obj+case]'),
(16, 'modifier', 'dependency', 'NOUN', 'ADJ', 'NOUN', 'ADJ', '[amod]'),
(17, 'predicate', 'dependency', 'ADJ', 'NOUN', 'ADJ', 'NOUN', '[nsubj]'),
(18, 'adverb', 'dependency', 'VERB', 'ADV', 'VERB', 'ADV', '[advmod]'),
(19, 'noun coordination', 'dependency', 'NOUN', 'NOUN', 'NOUN', 'NOUN', '[conj]'),
(20, 'adjective coordination', 'dependency', 'ADJ', 'ADJ', 'ADJ', 'ADJ', '[conj]');
INSERT INTO predictions VALUES
(1, 'labels', 2, 4, 1, 1, 'banco', 'NOUN', 'asiento', '[asiento]', '[]', 'Asiento largo', '0.5', NULL, '{asiento=0.5, entidad=0.5}', 1, '[asiento]', '1.0'),
(1, 'labels', 5, 2, 1, 4, 'banco', 'NOUN', 'asiento', '[asiento]', '[]', 'Asiento largo', '0.5', NULL, '{asiento=0.5, entidad=0.5}', 1, '[entidad]', '0.0'),
(1, 'labels', 3, 3, 1, 2, 'banco', 'NOUN', 'asiento', '[asiento]', '[]', 'Asiento largo', '0.5', NULL, '{asiento=0.5, entidad=0.5}', 2, '[asiento]', '1.0'),
(1, 'labels', 4, 2, 1, 3, 'banco', 'NOUN', 'asiento', '[asiento]', '[]', 'Asiento largo', '0.5', NULL, '{asiento=0.5, entidad=0.5}', 2, '[entidad]', '0.0'),
(2, 'labels', 2, 4, 1, 1, 'banco', 'NOUN', 'asiento', '[asiento]', '[]', 'Asiento largo', '0.8223366019085305', NULL, '{asiento=0.8223366, entidad=0.1776634}', 1, '[asiento]', '1.0'),
(2, 'labels', 5, 2, 1, 4, 'banco', 'NOUN', 'entidad', '[entidad]', '[]', 'Empresa que presta dinero', '0.5994626875599028', NULL, '{asiento=0.4005373, entidad=0.5994627}', 1, '[entidad]', '1.0'),
(2, 'labels', 3, 3, 1, 2, 'banco', 'NOUN', 'asiento', '[asiento]', '[]', 'Asiento largo', '0.6513550917576113', NULL, '{asiento=0.6513551, entidad=0.3486449}', 2, '[asiento]', '1.0'),
(2, 'labels', 4, 2, 1, 3, 'banco', 'NOUN', 'entidad', '[entidad]', '[]', 'Empresa que presta dinero', '0.7773000342793435', NULL, '{asiento=0.22269997, entidad=0.77730006}', 2, '[entidad]', '1.0'),
(3, 'text', 1, 4, 1, NULL, 'banco', 'NOUN', 'asiento', '[asiento]', '[]', 'Asiento largo', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO runs VALUES
(1, 'labels', 'evaluation', 'mfs', '', 'dictionary', '{}', '{"by_document": false, "design": "folds", "folds": 2, "keep_rare": false, "lemma_part": null, "lexicon": null, "max_examples": null, "min_confidence": 0.0, "min_examples": null, "pos": null, "seed": 0, "split": null, "withhold_examples": false, "words": []}', 0, '{}', '{"ctranslate2": "4.9.5", "duckdb": "2.0.1", "gensim": "4.4.0", "numpy": "2.4.6", "python": "3.11.7", "scikit-learn": "1.9.1", "spacy": "3.8.21", "vsdb": "1.0.0"}', '2027-01-02 19:28:13.690797', '2027-01-02 19:28:13.738042', NULL),
(2, 'labels', 'evaluation', 'svm', '', 'dictionary', '{"c": 1.0, "columns": 10000, "embeddings": null, "features": "handcrafted", "model": null, "reduction": "none"}', '{"by_document": false, "design": "folds", "folds": 2, "keep_rare": false, "lemma_part": null, "lexicon": null, "max_examples": null, "min_confidence": 0.0, "min_examples": null, "pos": null, "seed": 0, "split": null, "withhold_examples": false, "words": []}', 0, '{}', '{"ctranslate2": "4.9.5", "duckdb": "2.0.1", "gensim": "4.4.0", "numpy": "2.4.6", "python": "3.11.7", "scikit-learn": "1.9.1", "spacy": "3.8.21", "vsdb": "1.0.0"}', '2027-01-02 19:28:13.761869', '2027-01-02 19:28:13.900532', NULL),
(3, 'text', 'tagging', 'first-sense', '', 'dictionary', '{}', '{"min_confidence": 0.0}', 0, '{}', '{"ctranslate2": "4.9.5", "duckdb": "2.0.1", "gensim": "4.4.0", "numpy": "2.4.6", "python": "3.11.7", "scikit-learn": "1.9.1", "spacy": "3.8.21", "vsdb": "1.0.0"}', '2027-01-02 19:28:14.006346', '2027-01-02 19:28:14.275549', '43a3b3b3cdc02a53cbdef8a204c71700363edace5db44ea4e7e67d7b7b759041');
INSERT INTO senses VALUES
('dictionary', 'es', 'banco', NULL, 'asiento', 1, '[]', 'Asiento largo', '[]', '[]', 0, 'Asiento largo', NULL, true, 'dictionary.csv'),
('dictionary', 'es', 'banco', NULL, 'entidad', 2, '[]', 'Empresa que presta dinero', '[]', '[]', 0, 'Empresa que presta dinero', NULL, true, 'dictionary.csv');
INSERT INTO sources VALUES
('text', 'text.conllu', 'conllu', '460fabbbe9850d8c:460fabbbe9850d8c321d80388bb5d6d5aa17e7d1'),
('labels', 'labels.csv', 'labels', 'db273a7f6c1462bd:db273a7f6c1462bd04acc242a096cd3ded9afc02');
