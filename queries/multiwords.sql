-- The multiword tokens, each with its form and an id that the form has in every corpus.
WITH spans AS NOT MATERIALIZED (
    SELECT corpus, sentence_id, position, last, split_part(line, chr(9), 2) AS written FROM _nonwords WHERE last > position
), forms AS (
    SELECT written, nfc_normalize(written) AS form, row_number() OVER (ORDER BY written) AS multiword_id
    FROM spans GROUP BY written
)
SELECT corpus, sentence_id, position, last, form, multiword_id FROM spans JOIN forms USING (written)
