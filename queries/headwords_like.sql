-- The commonest headwords that $word may stand for: those it is a form of, accents aside.
SELECT headword FROM _types
WHERE corpus IN (FROM search_corpora(corpus := $corpus, lang := $lang))
  AND strip_accents(_headword($word)) IN (strip_accents(lower(form)), strip_accents(headword))
GROUP BY headword ORDER BY sum(frequency) DESC, headword LIMIT 3
