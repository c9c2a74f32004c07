-- Whether any of the runs in a list has folds or a split, and whether any has a variant.
SELECT bool_or((protocol ->> 'design') <> 'none'), bool_or(variant <> '')
FROM runs WHERE run_id IN (SELECT unnest(?::INTEGER[]))
