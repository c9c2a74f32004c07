-- (is_word, name, domains, weights): the domain vector of each synset of `wanted_synsets`, and of each word of
-- `wanted_words` in $lang, which is the mean over its synsets. A synset's domains are its lexicographer file and
-- the topics of itself and its ancestors, each weighted by its rarity.
WITH labels AS MATERIALIZED (
    SELECT synset, lexname AS domain FROM synsets WHERE lexname IS NOT NULL
    UNION
    SELECT synset, target FROM ancestors JOIN relations ON source = ancestor WHERE relation = 'domain_topic'
    UNION
    SELECT synset, ancestor FROM ancestors WHERE ancestor IN (SELECT target FROM relations WHERE relation = 'domain_topic')
), rarity AS (
    SELECT domain, ln(1 + (SELECT count(*) FROM synsets) / count(*)) AS weight FROM labels GROUP BY domain
), members AS (
    SELECT false AS is_word, name, name AS synset, 1 AS senses FROM wanted_synsets
    UNION ALL
    SELECT true, lemma, synset, count(*) OVER (PARTITION BY lemma)
    FROM synset_words JOIN wanted_words ON lemma = name WHERE lang = $lang
), vectors AS (
    SELECT is_word, name, domain, count(*) * weight / senses AS weight
    FROM members JOIN labels USING (synset) JOIN rarity USING (domain) GROUP BY is_word, name, domain, weight, senses
)
SELECT is_word, name, list(domain ORDER BY domain), list(weight ORDER BY domain) FROM vectors GROUP BY ALL
