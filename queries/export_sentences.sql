-- A row for each sentence of $corpus from $first to $last, in order, with its token lines. With $conllu they
-- are numbered and have the multiword tokens and empty nodes among them; without, they are escaped for VRT.
WITH words AS (
    SELECT sentence_id, position, _spaced(form, misc) AS spaced,
           _written(w.tokens, covered, position, form, misc) AS written, array_to_string(list_transform(
        [form, lemma, upos, xpos, feats, head::VARCHAR, deprel, deps, misc],
        lambda cell: coalesce(nullif(regexp_replace(cell, '[\t\n\r]', ' ', 'g'), ''), '_')
    ), chr(9)) AS cells
    FROM tokens t LEFT JOIN (FROM _multiword_lists() WHERE sentence_id BETWEEN $first AND $last) w USING (sentence_id)
    WHERE corpus = $corpus AND sentence_id BETWEEN $first AND $last
), lines AS (
    SELECT sentence_id, position, NULL AS turn, spaced, written, if(
        $conllu,
        position || chr(9) || cells,
        replace(replace(replace(cells, '&', '&amp;'), '<', '&lt;'), '>', '&gt;')
    ) AS line
    FROM words
    UNION ALL
    SELECT sentence_id, position, rowid, NULL, NULL, line
    FROM _nonwords WHERE $conllu AND corpus = $corpus AND sentence_id BETWEEN $first AND $last
), blocks AS (
    SELECT sentence_id, string_agg(line, chr(10) ORDER BY position, turn NULLS LAST) AS lines,
           rtrim(string_agg(spaced, '' ORDER BY position)) AS joined, rtrim(string_agg(written, '' ORDER BY position)) AS written
    FROM lines GROUP BY sentence_id
)
SELECT document_id, sentence_id, name, coalesce(text, written), coalesce(text, written) != joined, comments, lines
FROM blocks JOIN _sentences USING (sentence_id)
ORDER BY sentence_id
