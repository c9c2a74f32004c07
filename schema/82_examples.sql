-- A word's sentences: all of them, and the best for a dictionary, ranked in the manner of GDEX.

-- A word's position, counted in written tokens.
CREATE OR REPLACE MACRO _written_position(covered_, position_) AS
    CASE WHEN covered_ IS NULL THEN position_ ELSE position_ - len(list_filter(covered_, lambda p: p <= position_)) END;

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
    SELECT t.sentence_id,
           rtrim(string_agg(_written(w.tokens, w.covered, t.position, t.form, t.misc), '' ORDER BY t.position)) AS joined,
           count_if(t.pos != 'PUNCT') AS words,
           count_if(t.pos != 'PUNCT' AND f.headword IS NULL) AS rare,
           count_if(coalesce(t.upos, t.pos) IN ('PROPN', 'NUM', 'SYM', 'X')) AS names,
           count_if(t.pos = 'PRON' OR contains(coalesce(t.feats, ''), 'PronType=Dem')) AS pronouns,
           count_if(t.form = ',') AS commas,
           bool_or(t.pos IN ('VERB', 'AUX') AND NOT regexp_matches(coalesce(t.feats, ''), 'VerbForm=(Inf|Ger|Part)')) AS finite,
           arg_min(t.pos, t.position) IN ('CCONJ', 'SCONJ', 'ADV', 'PRON', 'PUNCT') AS leans
    FROM tokens t LEFT JOIN familiar f ON f.corpus = t.corpus AND f.headword = t.headword
    LEFT JOIN _multiword_lists() w ON w.sentence_id = t.sentence_id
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

-- Where the word is: as a headword, or as the form of a multiword token that has a word of that part of speech.
CREATE OR REPLACE MACRO _written_nodes(word_, pos_, corpus_, lang_) AS TABLE
FROM _node_tokens(word_, pos_, corpus_, lang_)
UNION
SELECT m.sentence_id, m.position FROM _multiwords() m
WHERE lower(m.form) = _headword(word_) AND m.corpus IN (FROM search_corpora(corpus := corpus_, lang := lang_))
  AND (pos_ IS NULL OR EXISTS (
      FROM _tokens k JOIN _types y USING (type_id)
      WHERE k.sentence_id = m.sentence_id AND k.position BETWEEN m.position AND m.last AND y.pos = upper(pos_)));

CREATE OR REPLACE MACRO concordance(word, context := 8, corpus := NULL, lang := NULL, pos := NULL) AS TABLE
WITH nodes AS (  -- `extra` is how many more words than tokens the sentence has
    SELECT n.sentence_id, n.position, w.tokens, w.covered, coalesce(len(w.covered), 0) AS extra
    FROM _written_nodes(word, pos, corpus, lang) n LEFT JOIN _multiword_lists() w USING (sentence_id)
), nearby AS (
    SELECT t.corpus, n.sentence_id, n.position,
           CASE WHEN n.tokens IS NULL THEN t.form ELSE coalesce(_multiword_at(n.tokens, t.position)['form'], t.form) END AS form,
           _written_position(n.covered, t.position) - _written_position(n.covered, n.position) AS distance
    FROM nodes n JOIN tokens t ON t.sentence_id = n.sentence_id AND abs(t.position - n.position) - n.extra <= context
    WHERE n.covered IS NULL OR NOT list_contains(n.covered, t.position)
)
SELECT b.corpus, b.sentence_id, b.position,
       coalesce(string_agg(b.form, ' ' ORDER BY b.distance) FILTER (b.distance < 0), '') AS "left",
       min(b.form) FILTER (b.distance = 0) AS "match",
       coalesce(string_agg(b.form, ' ' ORDER BY b.distance) FILTER (b.distance > 0), '') AS "right"
FROM nearby b WHERE abs(b.distance) <= context
GROUP BY b.corpus, b.sentence_id, b.position ORDER BY b.sentence_id, b.position;
COMMENT ON MACRO TABLE concordance IS 'Each occurrence of a headword, or of a multiword token such as del, with so many tokens of its sentence on either side, as they were written. pos defaults to the headword''s commonest.';
