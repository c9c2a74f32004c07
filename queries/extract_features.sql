-- A row for each of `targets`, in order: the handcrafted features of section IV-B of Cardellino and Alonso i
-- Alemany, written kind=value, and the 11 forms of its window, NULL past the ends of the sentence.
-- `targets` holds each occurrence with its sentence as lists, so stored and new text share this definition.
WITH spans AS (
    SELECT *, position + length - 1 AS last,
           list_transform(forms, lambda form: nfc_normalize(lower(form))) AS lowered,
           array_to_string(headwords[position:position + length - 1], '_') AS lemma,
           list_transform([-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5],
                          lambda place: position + place + if(place > 0, length - 1, 0)) AS positions
    FROM targets
), context AS (
    SELECT *, list_filter(
               list_transform(positions, lambda p, i: {'p': p, 'place': if(i > 6, '+', '') || (i - 6)::VARCHAR}),
               lambda near: near.p BETWEEN 1 AND len(forms) AND near.p <> position) AS nearby,
           -- the word by which a multiword hangs from the rest of the sentence
           coalesce(list_filter(range(position, last + 1), lambda p: heads[p] NOT BETWEEN position AND last)[1],
                    position) AS main
    FROM spans
)
SELECT list_filter(flatten([
    ['word=' || array_to_string(lowered[position:last], '_'), 'lemma=' || lemma, 'tag=' || tags[position]],
    -- Without UD features, the letters of a positional tag such as vmis3s0 stand for them.
    CASE WHEN feats IS NOT NULL THEN list_transform(string_split(feats, '|'), lambda trait: 'morphology=' || trait)
         WHEN xpos <> tags[position] THEN list_transform(
             string_split(lower(xpos), '')[2:], lambda letter, i: 'morphology=' || (i + 1) || ':' || nullif(letter, '0'))
    END,
    flatten(list_transform(nearby, lambda near: [
        'bag=' || lowered[near.p],
        'word' || near.place || '=' || lowered[near.p],
        'lemma' || near.place || '=' || headwords[near.p],
        'tag' || near.place || '=' || tags[near.p]])),
    [if(position > 2, 'bigram-before=' || array_to_string(lowered[position - 2:position - 1], ' '), NULL),
     if(position > 3, 'trigram-before=' || array_to_string(lowered[position - 3:position - 1], ' '), NULL),
     'bigram-after=' || lowered[last + 1] || ' ' || lowered[last + 2],
     'trigram-after=' || lowered[last + 1] || ' ' || lowered[last + 2] || ' ' || lowered[last + 3]],
    list_transform(heads, lambda head, p: if(
        head BETWEEN position AND last AND p NOT BETWEEN position AND last,
        'inbound=' || concat_ws(' ', lemma, deprels[p], headwords[p]), NULL)),
    [CASE WHEN heads[main] = 0 THEN 'outbound=root ' || lemma
          WHEN heads[main] > 0 THEN 'outbound=' || concat_ws(' ', headwords[heads[main]], deprels[main], lemma) END]
]), lambda feature: feature IS NOT NULL) AS features,
list_transform(positions, lambda p: if(p >= 1, forms[p], NULL)) AS words
FROM context
