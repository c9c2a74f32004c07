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
