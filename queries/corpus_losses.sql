-- How many labels and how many models a corpus has.
SELECT 'labels', count(*) FROM instances WHERE corpus = $1 AND senses != []
UNION ALL SELECT 'models', count(*) FROM models WHERE corpus = $1
