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
