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
