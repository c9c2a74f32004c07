-- Adds the links that the tokens in `parse` need: their new relation, with what else their old link held.
INSERT INTO _links
SELECT $corpus, (SELECT max(link_id) FROM _links) + row_number() OVER (ORDER BY deprel, deps, misc), deprel, deps, misc
FROM (
    SELECT DISTINCT parse.deprel, deps, misc
    FROM parse JOIN _tokens USING (sentence_id, position) JOIN _links USING (link_id)
)
