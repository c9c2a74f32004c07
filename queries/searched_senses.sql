-- The distinct answers of some runs, numbered as sense_id. A template: `runs` is a list or NULL, and `corpora` a condition.
SELECT row_number() OVER (ORDER BY run_id, sense, synsets, gloss) AS sense_id, * FROM (
    SELECT DISTINCT corpus, run_id, predicted_by, sense, synsets, gloss
    FROM _sense_answers({runs}, ['tagging', 'search']) WHERE {corpora})
