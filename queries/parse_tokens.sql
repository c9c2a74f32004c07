-- Gives the tokens in `parse` their heads, and the links that parse_links.sql added.
UPDATE _tokens SET head = parse.head, link_id = new.link_id
FROM parse, _links old, (SELECT max(link_id) AS link_id, deprel, deps, misc FROM _links WHERE corpus = $corpus GROUP BY ALL) new
WHERE (parse.sentence_id, parse.position) = (_tokens.sentence_id, _tokens.position) AND old.link_id = _tokens.link_id
  AND new.deprel = parse.deprel AND new.deps IS NOT DISTINCT FROM old.deps AND new.misc IS NOT DISTINCT FROM old.misc
