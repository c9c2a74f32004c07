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
