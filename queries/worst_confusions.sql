-- The ten commonest mistakes of a run: a lemma's correct sense, the answer that it got, and how often.
SELECT lemma, gold, answer, instances FROM confusions
WHERE run_id = ? AND answer <> gold
ORDER BY instances DESC, lemma, gold, answer LIMIT 10
